import { readFileSync } from 'node:fs';
import { HotatoError, packageFile, parseYaml } from '@hotato/base';
import { fuzz, mutateBytes, mutateJson, mutateText } from '@hotato/base/testing';
import { createCall } from '@hotato/core';
import { expect, test } from 'vitest';
import { parseEmbedded } from './evidence/embedded.js';
import {
  checkTurns,
  decodeOtlp,
  listVariations,
  maskTranscript,
  parseAssertionFile,
  parseRttm,
  readEvidence,
  runAssertions,
  runTestNow,
  simulate,
  splitExport,
  toOtlpJson,
  toTraceJsonl,
} from './index.js';
import { readVote } from './judge/vote.js';
import { parseScenario } from './scenarios/scenario.js';
import { EVERY_KIND, JSON_TRANSCRIPTS, OTLP, PROTOBUF, STATE, TEXT_TRANSCRIPTS, TRACE } from './testing/samples.js';
import { parseTest } from './tests/test-file.js';
import { compilePattern } from './text/index.js';

const toDocument = (value) => ({ value, placeOf: () => 'a file' });
const readStored = (name) => readFileSync(packageFile('test/stored', name), 'utf8');
/** A string would be taken for a path. */
const asData = (value) => ({ toJSON: () => value });
const toCall = (sources) => createCall({ name: 'call', stack: 'generic', ...readEvidence(sources) });
const OPTIONS = { defaultPolicy: 'report', verifyContract: () => ({ status: 'pass', reason: '' }) };
const CHECKS = parseAssertionFile(toDocument(EVERY_KIND), '.');
const CALL = toCall({ transcript: JSON_TRANSCRIPTS[0], trace: TRACE, state: STATE });

/** What a reader lets through must not break what comes after it either. */
function readAndUse(sources) {
  const call = toCall(sources);
  runAssertions(CHECKS, call, OPTIONS);
  if (call.transcript) maskTranscript(call.transcript);
  if (call.trace) JSON.stringify([toTraceJsonl(call.trace), toOtlpJson(call.trace)]);
  for (const { start = 0, end = 0 } of [...(call.transcript ?? []), ...(call.trace?.spans ?? [])])
    expect([start, end].every(Number.isFinite), 'every time is a number').toBe(true);
}

test('each sample is valid before it is damaged', () => {
  for (const transcript of [...JSON_TRANSCRIPTS, ...TEXT_TRANSCRIPTS])
    expect(toCall({ transcript: asData(transcript) }).transcript.length).toBeGreaterThan(0);
  for (const trace of [OTLP, decodeOtlp(PROTOBUF, 'a.pb')])
    expect(toCall({ trace }).trace.spans[0].name).toBe('refund');
});

test('a damaged transcript is read or refused', async () => {
  await fuzz(mutateJson(...JSON_TRANSCRIPTS), (value) => readAndUse({ transcript: asData(value) }), {
    examples: [[{ role: 'bot', message: 'Hi', secondsFromStart: 1e308, time: 1, endTime: 2 }]],
  });
  await fuzz(mutateText(...TEXT_TRANSCRIPTS), (text) => readAndUse({ transcript: asData(text) }), { runs: 30 });
});

test('a damaged trace is read or refused', async () => {
  await fuzz(mutateJson(TRACE, OTLP, toOtlpJson(CALL.trace)), (value) => readAndUse({ trace: asData(value) }));
  await fuzz(mutateBytes(PROTOBUF), (bytes) => readAndUse({ trace: decodeOtlp(bytes, 'a.pb') }));
  await fuzz(mutateText(`{'ok': True, 'note': 'it\\'s "done"', 'ids': [1, None]}`), parseEmbedded);
});

/** Copies of `value`, each with one value inside it replaced by `odd`. */
function* replaceEach(value, odd) {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value))
    for (const put of [odd, ...replaceEach(inner, odd)])
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: put });
}

test('an object whose keys are named as methods is read or refused, in any field', () => {
  const odd = { toString: 1, valueOf: 1, toJSON: 1 };
  const samples = { transcript: JSON_TRANSCRIPTS, trace: [TRACE, OTLP], state: [STATE] };
  const crashes = new Set();
  for (const [name, values] of Object.entries(samples))
    for (const damaged of values.flatMap((value) => [...replaceEach(value, odd)])) {
      try {
        readAndUse({ [name]: asData(damaged) });
      } catch (error) {
        if (!(error instanceof HotatoError)) crashes.add(error.stack);
      }
    }
  expect([...crashes]).toEqual([]);
});

test('a damaged OTLP request is read or refused', async () => {
  await fuzz(mutateJson(OTLP), (value) => splitExport(Buffer.from(JSON.stringify(value)), 'json'));
  await fuzz(mutateBytes(PROTOBUF), (bytes) => splitExport(bytes, 'protobuf'));
});

test('damaged state is read or refused', async () => {
  await fuzz(mutateJson(STATE), (value) => readAndUse({ state: asData(value) }), { runs: 50 });
  await fuzz(mutateJson(STATE.orders), (value) => readAndUse({ state: () => value }), { runs: 50 });
});

test("a diariser's damaged turns are read or refused", async () => {
  const rttm = ';; note\nSPEAKER a 1 0.50 2.25 <NA> <NA> agent <NA> <NA>\nSPEAKER b 1 3 1 <NA> <NA> B <NA> <NA>\n';
  await fuzz(mutateText(rttm), (text) => {
    for (const { start, end } of parseRttm(text, 'a.rttm', 'a.wav')) expect(start <= end && end < Infinity).toBe(true);
  });
  await fuzz(mutateJson([{ speaker: 'A', start: 0, end: 1 }]), (value) => checkTurns(value, 'turns'));
});

test('a damaged test, scenario or assertion file is run or refused', async () => {
  const runTest = (document) => runTestNow(parseTest(document), [CALL], OPTIONS);
  const play = (document) => {
    const scenario = parseScenario(document);
    for (const variation of listVariations(scenario).slice(0, 3)) simulate(scenario, variation);
  };
  const [written, scenario] = ['refund.test.yaml', 'refund.scenario.yaml'].map(readStored);
  await fuzz(mutateText(written), (text) => runTest(parseYaml(text, 'a.yaml')), { runs: 30 });
  await fuzz(mutateJson(parseYaml(written, 'a.yaml').value), (value) => runTest(toDocument(value)), { runs: 50 });
  await fuzz(mutateJson(parseYaml(scenario, 'a.yaml').value), (value) => play(toDocument(value)), { runs: 50 });
  await fuzz(mutateJson(EVERY_KIND), (value) =>
    runAssertions(parseAssertionFile(toDocument(value), '.'), CALL, OPTIONS),
  );
});

test('a damaged pattern or formula is run or refused', async () => {
  const patterns = [
    String.raw`(?i)\b(?P<a>re[- ]?fund(?:ed)?)\s+(?P=a)|[^\d\u00e9a-f]{2,5}?$`,
    String.raw`(?x) (?#note) (?<!not\ ) (?>a|b)++ \x41 \101 (?-i:Z) \Z`,
  ];
  await fuzz(mutateText(...patterns), (source) => compilePattern(source).searchAll(['A refund refund, é😀.', '']));
  const inputs = ['a', 'b'].map((id) => ({ id, kind: 'phrase', regex: id }));
  await fuzz(mutateText('not (a or b) and 2*(a - b) + 0.5*b >= 1'), (expr) => {
    const file = { version: 1, assertions: [...inputs, { id: 'sum', kind: 'formula', expr }] };
    return runAssertions(parseAssertionFile(toDocument(file), '.'), CALL, OPTIONS);
  });
});

test("a judge's damaged answer is a vote or is refused", async () => {
  const answer = '<think>hm</think>```json\n{"rationale": "Yes.", "turns": [0], "spans": [], "verdict": "pass"}```';
  await fuzz(mutateText(answer), (text) => readVote(text, { transcript: [{ turn: 0 }] }));
});
