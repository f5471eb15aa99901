import { checkValue, FUNCTION, seconds } from '@hotato/base';
import { type Label, resample, type Score, scoreCall } from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import { Tape, toPcm } from '../samples.js';
import { backchannel, hangUp, interrupt, pause, press, type Step, say } from '../script/steps.js';
import type { StartPeer } from './peer.js';
import { buzz } from './reference-agent.js';
import { compareSounds, findKeyTones } from './signals.js';
import { demand, type PeerScript, type PeerTrial, tryPeer } from './trial.js';
import type { Witness } from './witness.js';

/** One thing that every transport must do. */
export interface ConformanceCheck {
  readonly name: string;
  /** Starts the peer, calls it and closes it. It rejects with what was wrong. */
  run(): Promise<void>;
}

const MAX_TIMING_ERROR_SEC = 0.03;
const MIN_CORRELATION = 0.95;
const MAX_GAIN_DB = 1;
const KEYS = '1559*0#';
const SOUND_SEC = 0.5;
const MAX_MARK_ERROR_SEC = 0.1;
const FLOOD_MINUTES = 11;

const YIELD: Label = { expect: 'yield', within: 0.8 };
const cutIn = (): Step => interrupt('wait-hold-on', { after: 0.5 });
const explain = (score: Score): string =>
  score.status === 'not-scorable' ? score.reason : score.moment.reasons.join(' ');

async function passHealthyAgent({ place }: PeerTrial): Promise<void> {
  const script = [cutIn(), backchannel('mhm', { after: 0.5 }), hangUp()];
  const { call } = await place({ script, behaviour: { greeting: buzz(8), reply: buzz(8) } });
  for (const label of [YIELD, { expect: 'hold' }, { expect: 'respond', within: 1.1 }] as const) {
    const score = scoreCall(call, label);
    demand(score.passed, `A healthy agent did not pass "${label.expect}". ${explain(score)}`);
  }
}

async function failDeafAgent({ place }: PeerTrial): Promise<void> {
  // A buzz that never ends can be taken for the line's noise.
  const behaviour = { greeting: voice('agent-hours'), stopAfter: Infinity };
  const { call } = await place({ script: [cutIn(), hangUp()], behaviour });
  const score = scoreCall(call, YIELD);
  demand(
    !score.passed,
    'An agent that never stops passed. Check that all of its audio reaches line.play(), and that only the agent clears it.',
  );
  demand(score.status === 'fail', `An agent that never stops got no verdict. ${explain(score)}`);
}

/** When a stop was timed to be, and when the agent itself says that it stopped. */
export async function measureStop({ place }: PeerTrial): Promise<{ measuredSec: number; actualSec: number }> {
  const behaviour = { greeting: buzz(8), stopAfter: 0.3, reply: buzz(0.5) };
  const { call, agent } = await place({ script: [cutIn(), hangUp()], behaviour });
  const score = scoreCall(call, YIELD);
  const measured = score.status === 'not-scorable' ? null : score.moment.secondsToYield;
  demand(measured !== null, `The agent's stop was not timed. ${explain(score)}`);
  return { measuredSec: measured, actualSec: agent.secondsToYield };
}

async function timeStop(trial: PeerTrial): Promise<void> {
  const { measuredSec, actualSec } = await measureStop(trial);
  demand(
    Math.abs(measuredSec - actualSec) <= MAX_TIMING_ERROR_SEC,
    `A stop after ${seconds(actualSec)} was timed at ${seconds(measuredSec)}. Hand on audio and clears as they come, in both directions.`,
  );
}

async function carryAudio({ peer, place }: PeerTrial): Promise<void> {
  const { sampleRate, hasMarks } = peer.transport;
  const { samples: sound } = resample({ samples: buzz(SOUND_SEC), sampleRate: VOICE_RATE }, sampleRate);
  let sentSec = NaN;
  const speak = (agent: Witness): void => {
    sentSec = agent.now;
    agent.play(toPcm(sound));
    if (hasMarks) agent.end.mark?.('played');
  };
  const { record, agent } = await place({
    script: [say('just-thursday'), hangUp()],
    behaviour: { answerAfter: Infinity },
    onAnswer: (agent) => agent.after(0.1, () => speak(agent)),
  });
  const read = (tape: Tape): Float32Array => tape.read(0, Math.round(record.lengthSec * sampleRate));
  const directions = {
    "The agent's audio": compareSounds(sound, read(new Tape(record.heard)), sampleRate),
    "The caller's audio": compareSounds(read(new Tape(record.sent)), read(agent.heard), sampleRate),
  };
  for (const [whose, { correlation, gainDb }] of Object.entries(directions)) {
    demand(
      correlation >= MIN_CORRELATION && Math.abs(gainDb) <= MAX_GAIN_DB,
      `${whose} was changed on its way. Check the codec, the byte order and the sample rate.`,
    );
  }
  if (!hasMarks) return;
  const waitedSec = (agent.marks.get('played') ?? NaN) - sentSec;
  demand(
    Math.abs(waitedSec - SOUND_SEC) <= MAX_MARK_ERROR_SEC,
    `A mark behind ${seconds(SOUND_SEC)} of audio ${Number.isNaN(waitedSec) ? 'never came back' : `came back after ${seconds(waitedSec)}`}. Answer it from the callback of line.mark(), or do not declare hasMarks.`,
  );
}

async function carryKeys({ peer, place }: PeerTrial): Promise<void> {
  const { sampleRate, hasKeys } = peer.transport;
  const script = [press(KEYS), pause(0.3), hangUp()];
  const { agent } = await place({ script, greeting: false, behaviour: { answerAfter: Infinity } });
  const [messages, tones] = [
    agent.keys.join(''),
    findKeyTones(agent.heard.read(0, agent.position), sampleRate).join(''),
  ];
  demand(
    hasKeys ? messages === KEYS : tones === KEYS && messages === '',
    `The caller pressed "${KEYS}", and the agent got "${messages}" as messages and "${tones}" as tones. Declare hasKeys if, and only if, the connection has press().`,
  );
}

async function takeHangUp({ place }: PeerTrial): Promise<void> {
  const { record } = await place({
    script: [say('stop')],
    greeting: false,
    behaviour: { answerAfter: 0.3, reply: buzz(0.5) },
    onAnswer: (agent) => agent.after(1.6, () => agent.end.hangUp()),
  });
  demand(
    record.unplayedSec === undefined,
    'The agent hung up, and the caller waited on. Call line.hangUp() when it does.',
  );
}

/** A call that would end well, but for what the agent does in the middle of it. */
const spoil = (act: (agent: Witness) => void): PeerScript => ({
  script: [pause(8), say('stop'), hangUp()],
  behaviour: { greeting: buzz(1) },
  onAnswer: (agent) => agent.after(0.3, () => act(agent)),
});

async function reportRefusal({ peer, placeDoomed }: PeerTrial): Promise<void> {
  peer.refuse();
  await placeDoomed({ script: [pause(5), hangUp()] }, 'the peer had refused it');
}

function flood({ peer, placeDoomed }: PeerTrial): Promise<void> {
  const minute = new Int16Array(60 * peer.transport.sampleRate).fill(1000);
  const scene = spoil(({ end }) => {
    for (let count = 0; count < FLOOD_MINUTES; count++) end.play(minute);
  });
  return placeDoomed(scene, `the agent had sent ${FLOOD_MINUTES} minutes of audio at once`);
}

const CHECKS: Readonly<Record<string, (trial: PeerTrial) => Promise<void>>> = {
  'a healthy agent passes': passHealthyAgent,
  'a deaf agent fails': failDeafAgent,
  'a stop is timed within 30 ms': timeStop,
  'audio and marks cross the line': carryAudio,
  'keys arrive': carryKeys,
  'the agent may hang up at the end': takeHangUp,
  'a refusal gives a reason': reportRefusal,
  'an early hang-up gives a reason': ({ placeDoomed }) =>
    placeDoomed(
      spoil(({ end }) => end.hangUp()),
      'the agent had hung up',
    ),
  'a malformed frame gives a reason': ({ placeDoomed }) =>
    placeDoomed(
      spoil(({ end }) => end.sendMalformed()),
      'the agent had sent a malformed frame',
    ),
  'a flood gives a reason': flood,
};

/**
 * The checks that each of hotato's own transports passes, to run on yours. `start` starts the agent's side of your protocol.
 * @example
 * import { startMyPeer } from './my-peer.mjs';
 *
 * test.each(conformanceChecks(startMyPeer))('$name', ({ run }) => run(), 120_000);
 */
export function conformanceChecks(start: StartPeer): ConformanceCheck[] {
  checkValue('The argument of conformanceChecks()', start, FUNCTION);
  return Object.entries(CHECKS).map(([name, check]) => ({ name, run: () => tryPeer(start, check) }));
}
