// Every place that reports a slow answer says where the time went.
import { join } from 'node:path';
import { callAgent, inProcess, loadCall, pause, say } from '@hotato/api';
import { toPcm } from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import * as matchers from '@hotato/matchers';
import { expect, test } from 'vitest';
import { answered } from '../support/calls.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { readPage } from '../support/page.js';
import { screen } from '../support/screen.js';

expect.extend({ ...matchers });

const toLines = (spans) => spans.map((span) => `${JSON.stringify(span)}\n`).join('');
/** The caller finishes at 2.9 s. */
const SPANS = [
  { type: 'end_of_turn', start_sec: 2.5, end_sec: 3.3 },
  { type: 'llm', start_sec: 3.3, end_sec: 9.2 },
  { type: 'tool_call', name: 'lookup_order', start_sec: 3.5, end_sec: 9 },
  { type: 'tts', start_sec: 9.2, end_sec: 9.35 },
];
const WAV = answered(6.5);
const project = () => folderWith({ 'call.wav': WAV, 'trace.jsonl': toLines(SPANS) });
const RUN = 'run --stereo call.wav --expect respond';
const TOOLS = 'tools 5.50 s (lookup_order)';
const BREAKDOWN = { tools_sec: 5.5, model_sec: 0.4, synthesis_sec: 0.15, cause: 'tools', tools: ['lookup_order'] };

test('toRespondWithin', () => {
  expect(() => expect(loadCall(WAV, { trace: SPANS })).toRespondWithin(1)).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).toRespondWithin(1)

    The agent took 6.50 s to answer (allowed: 1.00 s). The trace shows where the 6.50 s wait went: tools 5.50 s (lookup_order), model 0.40 s, end of turn 0.38 s, synthesis 0.15 s, the rest 0.07 s.

              0s        2s        4s        6s        8s        10s
      caller  ·····██████████·············································
      agent   ···············································██████·······
                             ▲ 2.92 s

    Try: Make the tool faster, or have the agent say that it is working before it calls the tool, and again every few seconds. Give the tool a time limit.]
  `);
});

test('toHaveNoIncidents', () => {
  expect(() => expect(loadCall(WAV, { trace: SPANS })).toHaveNoIncidents()).toThrow(/tools 5.50 s.*Make the tool/s);
});

test('a live call, and its saved trace', async () => {
  const agent = inProcess(
    (line) => {
      let hasAnswered = false;
      return () => {
        if (hasAnswered || line.now < 9) return;
        hasAnswered = true;
        line.reportToolCall({ name: 'lookup_order', start: 3.5 })({ result: 'ok', end: 9 });
        line.play(toPcm(voice('agent-reply')));
      };
    },
    { sampleRate: VOICE_RATE },
  );
  const call = await callAgent(agent, { greeting: false, script: [say('opening-hours'), pause(10)] });
  expect(() => expect(call).toRespondWithin(1)).toThrow(TOOLS);
  const folder = folderWith();
  call.save(join(folder, 'call.wav'), { trace: join(folder, 'trace.jsonl') });
  expect((await hotato(`${RUN} --trace trace.jsonl`, folder)).stdout).toContain(TOOLS);
});

test.each([RUN, 'autopsy call.wav'])("%s uses a pulled call's own tool calls", async (command) => {
  const record = { kind: 'hotato.call', version: 1, platform: 'vapi', id: 'a', started_at: null, original_order: null };
  const transcript = [{ role: 'caller', text: 'When are you open?', start: 1 }];
  const folder = folderWith({ 'call.wav': WAV, 'call.call.json': { ...record, transcript, trace: [SPANS[2]] } });
  expect((await hotato(command, folder)).stdout).toContain(TOOLS);
});

test('run, in its text, its JSON and its page', async () => {
  const folder = project();
  expect(screen(await hotato(`${RUN} --trace trace.jsonl`, folder))).toMatchInlineSnapshot(`
    "FAIL call.wav
      The agent took 6.50 s to answer (allowed: 2.00 s). The trace shows where the 6.50 s wait went: tools 5.50 s (lookup_order), model 0.40 s, end of turn 0.38 s, synthesis 0.15 s, the rest 0.07 s.

                0s        5s        10s
        caller  ··████······················
        agent   ···················██·······
                  ▲ 1.00 s

      Try: Make the tool faster, or have the agent say that it is working before it calls the tool, and again every few seconds. Give the tool a time limit.

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 1]"
  `);
  const { json } = await hotatoJson(`${RUN} --trace trace.jsonl --html page.html`, folder);
  expectToFitSchema(json, 'envelope');
  expect(json.events[0]).toMatchObject({ signals: { latency: { breakdown: BREAKDOWN } }, fix: { knob: null } });
  const { source, text } = readPage(folder, 'page.html');
  expect(source).toContain('<title>tools, 00:03.50 to 00:09.00</title>');
  expect(text).toContain('model 0.40 s tools 5.50 s synthesis 0.15 s');
});

test('autopsy', async () => {
  const folder = project();
  const { json } = await hotatoJson('autopsy call.wav --trace trace.jsonl --html page.html', folder);
  expectToFitSchema(json, 'autopsy');
  expect(json.incidents).toMatchObject([{ kind_key: 'dead-air', breakdown: BREAKDOWN, fix: { knob: null } }]);
  expect(readPage(folder, 'page.html').source).toContain('<title>tools, 00:03.50 to 00:09.00</title>');
});

test.each([RUN, 'autopsy call.wav'])("%s reads the tool calls in a platform's log", async (command) => {
  const log = [
    { role: 'tool_call_invocation', tool_call_id: 'a', name: 'lookup_order', arguments: '{}', time_sec: 3.5 },
    { role: 'tool_call_result', tool_call_id: 'a', content: 'ok', time_sec: 9 },
  ];
  const folder = folderWith({ 'call.wav': WAV, 'retell.json': log });
  expect((await hotato(`${command} --transcript retell.json`, folder)).stdout).toContain(TOOLS);
});

test('a latency assertion', async () => {
  const assertions = [{ id: 'prompt', kind: 'latency', field: 'signals.latency.response_gap_sec', max: 1 }];
  const folder = project();
  addFiles(folder, { 'checks.json': { version: 1, assertions } });
  const run = await hotato('assert run --assertions checks.json --audio call.wav --trace trace.jsonl', folder);
  expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining(TOOLS) });
});

test('a contract, unless its clip has moved the clock or its trace is damaged', async () => {
  const verify = async (flags, trace) => {
    const folder = project();
    await hotato(`contract create --stereo call.wav --onset 1 --expect respond --id slow --out kept ${flags}`, folder);
    addFiles(join(folder, 'kept/slow.hotato'), { 'traces/voice_trace.jsonl': trace });
    const { status, json } = await hotatoJson('contract verify kept', folder);
    expect(status).toBe(1);
    expectToFitSchema(json, 'contract-verify');
    return json.results[0];
  };
  expect((await verify('--no-clip', toLines(SPANS))).measurement.breakdown).toMatchObject(BREAKDOWN);
  expect((await verify('--pre 0.5', toLines(SPANS))).reasons).toEqual([
    expect.stringContaining('could not be matched'),
  ]);
  expect(await verify('--no-clip', '{"type":')).toMatchObject({
    scorable: true,
    warnings: [expect.stringContaining('voice_trace.jsonl')],
  });
});

test.each([
  ['run --stereo call.wav --trace trace.jsonl', 'Add --expect respond'],
  ['run --suite --trace trace.jsonl', '--trace is for a single call'],
  [`${RUN} --trace trace.jsonl --html trace.jsonl`, 'trace.jsonl'],
  ['autopsy call.wav --trace trace.jsonl --html trace.jsonl', 'trace.jsonl'],
])('%s is refused', async (command, message) => {
  expect(await hotato(command, project())).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
