import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall, scoreCall } from '@hotato/api';
import { createCall, encodeWav, examineCall, loadRecording, scoreResponses } from '@hotato/core';
import { amplitude, SPEECH_LEVEL } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { hiss, music, talkers } from './backgrounds.js';
import { buildHardCalls } from './build.js';
import { HARD_LINES } from './conditions.js';
import { atSpeed } from './damage.js';
import { atLevel, mixInto, RATE, randomFrom, toSamples } from './sound.js';
import { syntheticVoices } from './voices.js';

const voices = syntheticVoices();
const [question, backchannel, sentence] = [voices.interruptions[0], voices.backchannels[0], voices.agents[0][0]];
const silence = () => new Float32Array(toSamples(12));
const callOf = (caller, agent) => loadCall(encodeWav([caller, agent], RATE));

function outcomesUnder(name) {
  const condition = HARD_LINES.find((each) => each.name === name);
  return buildHardCalls(condition, voices, [0, 1, 2, 3, 4, 5, 6, 7]).map(({ wav, label, secondsToYield }) => {
    const score = scoreCall(loadCall(wav), label);
    if (score.status === 'not-scorable') return 'refused';
    return score.moment.didYield === (secondsToYield !== null) ? 'right' : 'wrong';
  });
}

test.each(['Babble, 15 dB SNR', 'Hold music, 20 dB SNR', 'One-word reply'])(
  'a stop is told from talking on: %s',
  (name) => expect(new Set(outcomesUnder(name))).toEqual(new Set(['right'])),
);

test.each(['One other talker, 20 dB SNR', 'Babble, 5 dB SNR'])('what cannot be told is refused: %s', (name) => {
  expect(outcomesUnder(name)).toContain('refused');
  expect(outcomesUnder(name)).not.toContain('wrong');
});

test.each(['Hiss, 10 dB SNR', 'Babble, 15 dB SNR'])('a voice under noise is not distorted: %s', (name) => {
  const calls = buildHardCalls(
    HARD_LINES.find((each) => each.name === name),
    voices,
    [0, 1, 2, 3],
  );
  expect(calls.flatMap(({ wav }) => examineCall(loadCall(wav)).incidents.map(({ kind }) => kind))).not.toContain(
    'distorted',
  );
});

test('hiss that sets in and drowns the upper band is not the agent talking on', () => {
  const agent = mixInto(silence(), sentence.subarray(0, toSamples(3)), 0.4);
  mixInto(agent, atLevel(hiss(toSamples(9), randomFrom(1)), SPEECH_LEVEL * amplitude(-10)), 3);
  const score = scoreCall(callOf(mixInto(silence(), backchannel, 3), agent), { expect: 'hold', at: 3 });
  expect(score.moment.faults).toEqual(['false-stop']);
});

test('a false stop that another voice covers is no healthy call', () => {
  const agent = mixInto(silence(), sentence.subarray(0, toSamples(3)), 0.4);
  mixInto(agent, sentence, 0, amplitude(-18));
  mixInto(agent, sentence, 6);
  const { refusal } = examineCall(callOf(mixInto(silence(), backchannel, 3), agent));
  expect(refusal?.reason).toContain('only faint sound');
});

describe('a sound that plays while the caller waits 4 s is not the answer', () => {
  const endSec = 1 + question.length / RATE;
  test.each([
    ['music', music, 'fail'],
    ['a voice', talkers(1), 'not-scorable'],
  ])('%s', (_, background, status) => {
    const agent = mixInto(silence(), sentence, endSec + 4);
    const sound = atLevel(background(toSamples(3.7), randomFrom(1), voices), SPEECH_LEVEL * amplitude(-20));
    const call = callOf(mixInto(silence(), question, 1), mixInto(agent, sound, endSec + 0.3));
    expect(scoreResponses(call, { withinSec: 1, percentile: 100 }).status).toBe(status);
    expect(scoreCall(call, { expect: 'respond', at: 1, within: 1 }).status).toBe(status);
  });
});

test('an agent that ends a sentence and starts the next over the caller has not yielded', () => {
  const endSec = 0.5 + sentence.length / RATE;
  const fading = sentence.map((sample, at) => sample * Math.min(1, (sentence.length - at) / toSamples(0.3)));
  const agent = mixInto(mixInto(silence(), fading, 0.5), sentence, endSec + 1.1);
  const cutIn = (words) => scoreCall(callOf(mixInto(silence(), words, endSec - 0.3), agent), { expect: 'yield' });
  expect(cutIn(question).moment.faults).toEqual(['early-start']);
  expect(cutIn(question.subarray(0, toSamples(1.5)))).toMatchObject({
    status: 'not-scorable',
    nextStep: expect.stringContaining('minStopSec'),
  });
});

test('a wrong speed is found in a call whose file has gone, and in stored audio', () => {
  const agent = silence();
  mixInto(agent, atSpeed(sentence, 1 / 3), 0.5);
  const path = join(folderWith(), 'call.wav');
  writeFileSync(path, encodeWav([silence(), agent], RATE));
  const listKinds = (call) => examineCall(call).incidents.map(({ kind }) => kind);

  const stored = createCall({ name: path, stack: 'generic', recording: loadRecording(path, { isStored: true }) });
  expect(listKinds(stored)).toContain('distorted');
  const call = loadCall(path);
  rmSync(path);
  expect(listKinds(call)).toContain('distorted');
});
