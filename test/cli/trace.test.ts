import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { screen } from '../support/screen.js';

const text = (key, stringValue) => ({ key, value: { stringValue } });
const SPANS = [
  { name: 'stt', startTimeUnixNano: '1760000000000000000', attributes: [text('transcript', 'my name is Ann')] },
  {
    name: 'execute_tool refund',
    startTimeUnixNano: '1760000001000000000',
    endTimeUnixNano: '1760000001420000000',
    attributes: [text('gen_ai.tool.call.arguments', '{"amount":5}')],
    status: { code: 2, message: 'declined' },
  },
];
const project = (files) =>
  folderWith({ 'otel.json': { resourceSpans: [{ scopeSpans: [{ spans: SPANS }] }] }, ...files });
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');

test('ingest and export round-trip, with the stamps that the spans came with', async () => {
  const folder = project();
  expect(await hotatoJson('trace ingest --otel otel.json --out a.jsonl --include-text', folder)).toMatchObject({
    status: 0,
    json: { kind: 'trace-ingest', spans: 2, tool_calls: 1 },
  });
  await hotato('trace export a.jsonl --out b.json --include-text', folder);
  await hotato('trace ingest --otel b.json --out c.jsonl --include-text', folder);

  expect(read(folder, 'c.jsonl')).toBe(read(folder, 'a.jsonl'));
  expect(read(folder, 'c.jsonl')).toContain('my name is Ann');
  const { attributes, ...tool } = SPANS[1];
  expect(JSON.parse(read(folder, 'b.json')).resourceSpans[0].scopeSpans[0].spans[1]).toMatchObject({
    ...tool,
    attributes: expect.arrayContaining(attributes),
  });
  for (const line of read(folder, 'a.jsonl').trim().split('\n')) expectToFitSchema(JSON.parse(line), 'trace');
});

test('what was said is left out unless it is asked for, from a contract too', async () => {
  const folder = project({
    'one.hotato/contract.json': {},
    'one.hotato/traces/voice_trace.jsonl': '{"type": "asr_partial", "time_sec": 1, "text": "my name is Ann"}\n',
  });
  expect(screen(await hotato('trace ingest --otel otel.json --out a.jsonl', folder))).toMatchInlineSnapshot(`
    "Wrote a.jsonl: 2 spans, with 1 tool call.

    Transcript text is left out; --include-text keeps it. Tools' arguments and results are kept, so read them before you share the file.
    [exit 0]"
  `);
  expect((await hotato('trace export one.hotato --out b.json', folder)).status).toBe(0);
  expect(read(folder, 'a.jsonl') + read(folder, 'b.json')).not.toContain('Ann');
});

test('a file is replaced only with --force, and the input never', async () => {
  const folder = project({ 'a.jsonl': 'mine' });
  expect((await hotatoJson('trace ingest --otel otel.json --out a.jsonl', folder)).json.error_code).toBe('file_exists');
  expect(read(folder, 'a.jsonl')).toBe('mine');
  expect((await hotato('trace ingest --otel otel.json --out a.jsonl --force', folder)).status).toBe(0);
  expect(screen(await hotato('trace export a.jsonl --out a.jsonl --force', folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: a.jsonl is also an input, and would be overwritten. Choose another name.
    [exit 2]"
  `);
});

test('a faulty trace exits 2 with its line, and nothing is written', async () => {
  const folder = project({ 'bad.jsonl': '{"_meta": true}\n{"type": "tool_call"}\n' });
  expect(screen(await hotato('trace export bad.jsonl --out b.json', folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: bad.jsonl:2: entry [1] is a tool call with no "name". Add it.
    [exit 2]"
  `);
  expect(existsSync(join(folder, 'b.json'))).toBe(false);
});
