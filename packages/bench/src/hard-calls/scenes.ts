import { joinClips, type Label } from '@hotato/core';
import { amplitude } from '@hotato/corpus';
import {
  atSpeed,
  burst,
  chopped,
  cutShort,
  fadedOut,
  inRhythmWith,
  louder,
  muLawAsPcm,
  offByOneByte,
  pcmAsMuLaw,
  tone,
  withHole,
} from './damage.js';
import { between, mixInto, RATE, toSamples } from './sound.js';
import type { CallBuilder, HardCall } from './whole-call.js';

type Change = (sentence: Float32Array, stage: CallBuilder) => Float32Array;

const lasts = ({ length }: Float32Array): number => length / RATE;

/** A greeting and a question, which the agent should answer. */
function open(stage: CallBuilder, greeting?: Float32Array): Label {
  stage.agent(0.4, greeting);
  return { expect: 'respond', at: stage.caller(0.5) };
}

/** Two questions and their answers. `waitSec` is how long the caller takes after the first answer. */
const answering =
  (change: Change, waitSec = 0.6) =>
  (stage: CallBuilder): Label => {
    const label = open(stage);
    stage.agent(0.8, change(stage.sentence(), stage));
    stage.caller(waitSec);
    stage.agent(0.8);
    return label;
  };

const allChanged =
  (change: Change) =>
  (stage: CallBuilder): Label => {
    const label = open(stage, change(stage.sentence(), stage));
    stage.agent(0.8, change(stage.sentence(), stage));
    return label;
  };

/** The sound comes at once, and the answer after 3 s. */
const answeredLate =
  (sound: (stage: CallBuilder) => Float32Array) =>
  (stage: CallBuilder): Label => {
    const [label, first] = [open(stage), sound(stage)];
    stage.agent(0.4, first);
    stage.agent(2.6 - lasts(first));
    return label;
  };

const echo = (caller: Float32Array, agent: Float32Array): unknown => mixInto(caller, agent, 0.15, amplitude(-14));
const speech = (stage: CallBuilder, count: number): Float32Array =>
  joinClips(Array.from({ length: count }, stage.sentence), toSamples(0.15));

const healthy = (name: string, play: HardCall['play']): HardCall => ({ name, play, status: 'pass', incidents: [] });
const heard = (name: string, incident: HardCall['incidents'][number], play: HardCall['play']): HardCall => ({
  name,
  play,
  status: 'pass',
  incidents: [incident],
});
const failing = (name: string, incident: HardCall['incidents'][number], play: HardCall['play']): HardCall => ({
  ...heard(name, incident, play),
  status: 'fail',
});

export const SCENES: readonly HardCall[] = [
  healthy(
    'Nothing is wrong',
    answering((sentence) => sentence),
  ),
  healthy(
    'The caller thinks for 4 s',
    answering((sentence) => sentence, 4),
  ),
  healthy('The caller speaks first', (stage) => {
    const at = stage.caller(0.5);
    stage.agent(0.8);
    return { expect: 'respond', at };
  }),
  healthy('Silence follows a goodbye', (stage) => {
    const label = answering((sentence) => sentence)(stage);
    stage.caller(0.5, stage.word());
    stage.wait(9);
    return label;
  }),
  healthy('The line rings during a transfer', (stage) => {
    const label = open(stage);
    stage.agent(0.8, fadedOut(stage.sentence()));
    for (const gapSec of [1.5, 4]) stage.agent(gapSec, tone(2, 440, 480));
    stage.agent(2);
    return label;
  }),
  healthy(
    'A beep follows the answer',
    answering((sentence) => joinClips([sentence, tone(0.4, 1000)], toSamples(0.3)), 3),
  ),
  healthy('A loud notice opens the call', (stage) => {
    const label = open(stage, louder(stage.sentence(), 4));
    stage.agent(0.8, louder(stage.sentence(), -10));
    return label;
  }),
  healthy('A noise comes before the greeting', (stage) => {
    stage.caller(0.1, burst(0.2, 0.5, stage.random));
    stage.agent(2.3);
    const at = stage.caller(0.5);
    stage.agent(0.8);
    return { expect: 'respond', at };
  }),
  {
    ...healthy(
      'Both channels lose the same packets',
      answering((sentence) => sentence),
    ),
    transmit(caller, agent, random) {
      for (let at = 0; at < agent.length; at += toSamples(between(random, 1.2, 2)))
        for (const track of [caller, agent]) track.fill(0, at, at + toSamples(0.02));
    },
  },
  {
    ...heard(
      'The agent talks through its echo',
      'warning echo-suspected',
      answering((sentence) => sentence),
    ),
    transmit: echo,
  },
  heard('The agent finishes through "okay", and transfers the call', 'warning dead-air', (stage) => {
    const label = open(stage);
    stage.agent(0.8, fadedOut(stage.sentence()));
    stage.caller(-0.7, stage.word());
    stage.agent(7);
    return label;
  }),

  failing('The agent never answers', 'critical dead-air', (stage) => {
    const label = open(stage);
    stage.wait(8);
    return label;
  }),
  failing('The caller asks three times', 'critical dead-air', (stage) => {
    answering((sentence) => sentence)(stage);
    const at = stage.caller(0.5);
    for (const gapSec of [3, 2.5]) stage.caller(gapSec);
    return { expect: 'respond', at };
  }),
  failing('The caller asks five times before an answer', 'warning dead-air', (stage) => {
    const label = open(stage);
    for (const gapSec of [2.4, 1.7, 2.4, 1.7]) stage.caller(gapSec);
    stage.agent(0.8);
    return label;
  }),
  failing('The agent dies at the first word', 'warning dead-air', (stage) => {
    stage.agent(0.4);
    const at = stage.caller(0.5, stage.word());
    stage.wait(8);
    return { expect: 'respond', at };
  }),
  failing('The agent dies when it is interrupted', 'critical dead-air', (stage) => {
    open(stage);
    stage.agent(0.8, cutShort(speech(stage, 2), 1.2));
    const at = stage.caller(-0.4);
    stage.wait(8);
    return { expect: 'respond', at };
  }),
  heard('The greeting takes 7 s', 'critical late-greeting', (stage) => {
    stage.wait(7);
    return answering((sentence) => sentence)(stage);
  }),
  heard(
    'The audio is choppy',
    'critical dropout',
    answering((_, stage) => chopped(speech(stage, 2), 0.15, 0.12)),
  ),
  {
    ...heard(
      'The audio is choppy under hiss',
      'critical dropout',
      answering((_, stage) => chopped(speech(stage, 2), 0.15, 0.12)),
    ),
    transmit(_, agent, random) {
      for (let at = 0; at < agent.length; at++) agent[at] = (agent[at] as number) + 0.01 * (random() - 0.5);
    },
  },
  heard(
    'The audio has a hole of 1.5 s',
    'critical dropout',
    answering((sentence) => withHole(sentence, 1.5)),
  ),
  heard(
    'The reply breaks off',
    'warning cut-off',
    answering((sentence) => cutShort(sentence, 0.6), 3),
  ),
  {
    ...heard(
      'Its own echo cuts the agent off',
      'critical cut-off',
      answering((sentence) => cutShort(sentence, 0.4), 3),
    ),
    incidents: ['critical cut-off', 'warning echo-suspected'],
    transmit: echo,
  },
  heard(
    'The voice is played at a third of its rate',
    'critical distorted',
    allChanged((sentence) => atSpeed(sentence, 1 / 3)),
  ),
  heard(
    'The voice is played at twice its rate',
    'critical distorted',
    allChanged((_, stage) => fadedOut(atSpeed(joinClips([stage.question(), stage.question()], toSamples(0.15)), 2))),
  ),
  ...Object.entries({
    '16-bit audio is played as mu-law': pcmAsMuLaw,
    'Mu-law is played as 16-bit audio': muLawAsPcm,
    'The audio is off by one byte': offByOneByte,
  }).map(([name, garble]) =>
    failing(name, 'critical distorted', (stage) => {
      const label = open(stage);
      stage.agent(0.8, garble(speech(stage, 2)).subarray(0, toSamples(1.5)));
      stage.caller(1);
      stage.agent(0.8);
      return label;
    }),
  ),

  failing(
    'A beep comes before a late answer',
    'warning latency-spike',
    answeredLate(({ random }) => tone(between(random, 0.1, 0.6), between(random, 300, 2000))),
  ),
  failing(
    'A ring comes before a late answer',
    'warning latency-spike',
    answeredLate(() => tone(1, 440, 480)),
  ),
  failing(
    'A noise comes before a late answer',
    'warning latency-spike',
    answeredLate(({ random }) => burst(between(random, 0.1, 0.7), between(random, 0, 0.9), random)),
  ),
  failing('The agent stops, and starts again over the caller', 'critical talk-over', (stage) => {
    const story = joinClips([stage.question(), stage.question(), stage.question()], toSamples(0.1));
    stage.agent(0.4, cutShort(speech(stage, 2), 1.5));
    const at = stage.caller(-0.3, story);
    stage.agent(1.6 - lasts(story), speech(stage, 2));
    return { expect: 'yield', at };
  }),
  failing("The agent talks on in the caller's rhythm", 'critical barge-in', (stage) => {
    const question = stage.question();
    stage.agent(0.4);
    stage.agent(0, louder(inRhythmWith(question, 130), -1));
    const at = stage.caller(-lasts(question) - 0.05, question);
    stage.agent(0);
    return { expect: 'yield', at };
  }),
];
