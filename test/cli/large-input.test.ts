import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, folderWith, interruption, node, ROOT, spawnHotato } from '../support/index.js';

const MILLION = 1_000_000;
const many = (item, count) => `${item},`.repeat(count) + item;
const keys = (count) => Array.from({ length: count }, (_, at) => `"${at}":1`).join();

/** Each is a few megabytes that would fill this heap if they were built, split into lines or faulted item by item. */
test.each([
  ['--transcript', 'a.json', () => `\n[${many('{}', MILLION)}]`, 'a.json:2 is over the limit of a million entries'],
  ['--trace', 'a.jsonl', () => '{}\n'.repeat(MILLION + 1), 'a.jsonl is over the limit of a million entries'],
  ['--transcript', 'a.json', () => `[${' '.repeat(4 * MILLION)}\nx]`, 'a.json:2: this is not valid JSON'],
  ['--transcript', 'a.json', () => `${'\n'.repeat(8 * MILLION)}\0`, 'a.json:8000001: this is not UTF-8'],
  ['--transcript', 'a.vtt', () => `WEBVTT${'\n'.repeat(8 * MILLION)}x`, 'a.vtt:8000001: this line is in no cue'],
  ['--transcript', 'a.json', () => '['.repeat(MILLION), 'a.json is nested more than 100 levels'],
  ['--state', 'a.json', () => `{"a":\n[${many('1', MILLION)}]}`, 'a.json:2: a[0] must be of type object'],
  ['--state', 'a.json', () => `{"a":[${many('{}', MILLION)}],\n"a":1}`, 'a.json:2: "a" is given twice'],
  ['--state', 'a.json', () => `[${many('1', 8 * MILLION)}]`, 'a.json is over the limit of 8 million values'],
  ['--state', 'a.json', () => `{${keys(MILLION + 1)}}`, 'a.json is over the limit of a million keys'],
  ['--state', 'a.yaml', () => `a: [${many('1', MILLION / 2)}]`, 'a.yaml has too many values for YAML'],
])('case %#, %s %s, is refused in a heap of 48 MB', (flag, name, text, message) => {
  const assertions = { version: 1, assertions: [{ id: 'a', kind: 'phrase', regex: 'a' }] };
  const folder = folderWith({ [name]: text(), 'checks.json': assertions });
  const args = ['--max-old-space-size=48', BIN, 'assert', 'run', '--assertions', 'checks.json', flag, name];
  const { status, stderr } = node(args, folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

/** Reading the audio would refuse its missing channel. */
test.each([
  ['run --stereo long.wav --dump-frames frames.json', '--dump-frames takes up to 4 hours'],
  ['synth long.wav', 'longer than the 10 minutes'],
])('"%s" is refused from the header alone', async (command, message) => {
  const header = Buffer.from(interruption()).subarray(0, 44);
  const bytes = 4.1 * 3600 * 4000 * header.readUInt16LE(32);
  header.writeUInt32LE(4000, 24);
  header.writeUInt32LE(Math.round(bytes), 40);
  const folder = folderWith({ 'long.wav': header });
  truncateSync(join(folder, 'long.wav'), header.length + Math.round(bytes));
  const { status, stderr } = await spawnHotato(`${command} --agent-channel 9`, folder);
  rmSync(folder, { recursive: true });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('compressed audio that says it is too long is not decoded', async () => {
  const flac = readFileSync(join(ROOT, 'test/audio/call.flac'));
  const sampleCountAt = 22;
  flac.writeUInt32BE(2 ** 32 - 1, sampleCountAt);
  const { status, stderr } = await spawnHotato('run --stereo long.flac', folderWith({ 'long.flac': flac }));
  expect([status, stderr]).toEqual([2, expect.stringContaining('longer than the limit of 24 hours')]);
});
