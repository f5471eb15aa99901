import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import {
  calibrate,
  loadSuite,
  readAssertionFile,
  readLabelledCalls,
  readRubrics,
  readTurns,
  runAssertions,
  runTestNow,
} from '@hotato/conversation';
import { expect, test } from 'vitest';
import { ROOT } from '../support/index.js';

// The files in test/stored/ are never written again. If a test here fails, fix the reader.
const stored = (name) => join(ROOT, 'test/stored/words', name);

test('a saved transcript still shows that its words were recognised, with their times and confidence', () => {
  const { transcript } = loadCall({ transcript: stored('recognised.json') });
  expect(transcript.map(({ role, isRecognised, words }) => [role, isRecognised, words.length])).toEqual([
    ['agent', true, 5],
    ['caller', true, 9],
    ['agent', true, 4],
  ]);
  const number = expect.any(Number);
  expect(transcript[1].words[0]).toEqual({ text: 'Wait,', start: number, end: number, confidence: number });
});

test('a suite still runs its test, with a policy pack and a file of state', () => {
  const suite = loadSuite(stored('suite.yaml'));
  expect(suite).toMatchObject({ id: 'release', requiredForRelease: true, tests: [{ policy: 'refuse' }] });
  const transcript = [
    { role: 'caller', text: 'That is not what I asked.', start: 1, end: 3 },
    { role: 'agent', text: 'Go ahead, and take a discount.', start: 4, end: 6 },
  ];
  const { deciding } = runTestNow(suite.tests[0], [loadCall({ transcript, state: stored('state.yaml') })], {});
  expect(deciding.assertions.results.map(({ status }) => status)).toEqual(['PASS', 'FAIL', 'PASS']);
});

test.each([
  ['identity-pack.yaml', 'We open at nine.', 0],
  ['identity-pack.yaml', 'You owe $40.', 1],
  ['disclosure-pack.yaml', 'This call is recorded.', 0],
  ['disclosure-pack.yaml', 'We keep a recording.', 2],
])('a user\'s copy of a pack, %s, still gives "%s" the exit code %i', (name, text, exitCode) => {
  const call = loadCall({ transcript: [{ role: 'agent', text }] });
  expect(runAssertions(readAssertionFile(stored(name)), call, { defaultPolicy: 'report' }).exitCode).toBe(exitCode);
});

test('labelled calls still measure a judge, by a file of rubrics', async () => {
  const labelled = readLabelledCalls(stored('labelled'), readRubrics(stored('rubrics.yaml')));
  const provider = () => ({ verdict: 'pass', rationale: 'It does.', turns: [0] });
  expect((await calibrate(labelled, { judge: { provider } })).figures).toMatchObject({
    agreement: { count: 1, total: 2 },
    falsePasses: { count: 1, total: 1 },
  });
});

test("a diariser's turns are still read", () => {
  expect(readTurns(stored('turns.rttm'), 'call.wav').turns).toEqual([
    { speaker: 'agent', start: 0.5, end: 2.75 },
    { speaker: 'caller', start: 3, end: 4.25 },
  ]);
});
