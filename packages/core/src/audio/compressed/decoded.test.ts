import { copyFileSync, fstatSync, mkdirSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith } from '../../../../../test/support/index.js';
import { withAudio } from '../open.js';
import { readTracks } from '../tracks.js';
import { closeDecoded, decodingHere, decodingOnce } from './decoded.js';

const read = (path) =>
  withAudio(path, (stream) => [
    stream.warnings,
    ...readTracks(stream, [0, 1]).map(({ samples }) => Buffer.from(samples.buffer).toString('base64')),
  ]);

function setUp(files = {}) {
  const folder = folderWith(files);
  mkdirSync(join(folder, 'tmp'));
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, join(folder, 'tmp'));
  return { folder, listScratch: () => readdirSync(join(folder, 'tmp'), { recursive: true }) };
}

test('a thread decodes as a process does, whatever it decoded before', async () => {
  const mp3 = readFileSync('test/audio/call.mp3');
  const { folder } = setUp({ 'damaged.mp3': Buffer.from(mp3).fill(0xff, 3000, 6000) });
  const paths = [join(folder, 'damaged.mp3'), ...['mp3', 'ogg', 'flac'].map((type) => `test/audio/call.${type}`)];
  const [here, decoded] = await decodingHere(paths, () => paths.map(read));
  expect(decoded.map(({ input }) => input)).toEqual(paths);
  decoded.forEach(closeDecoded);
  expect(here).toEqual(paths.map(read));
});

test('a recording is decoded once, has no name on disk meanwhile, and is not kept afterwards', () => {
  const { folder, listScratch } = setUp();
  const path = join(folder, 'call.mp3');
  copyFileSync('test/audio/call.mp3', path);
  const whole = decodingOnce(() => {
    const first = read(path);
    expect(listScratch()).toEqual([expect.stringMatching(/^\.hotato-\w+$/)]);
    truncateSync(path, 9000);
    expect(decodingOnce(() => read(path))).toEqual(first);
    return first;
  });
  expect(read(path)).not.toEqual(whole);
  expect(listScratch()).toEqual([]);
});

test('a file that cannot be decoded is refused in the usual words, and nothing stays open', async () => {
  const { folder, listScratch } = setUp({ 'bad.flac': 'fLaC and nothing else' });
  const paths = ['test/audio/call.mp3', join(folder, 'bad.flac')];
  await expect(decodingHere(paths, () => paths.map(read))).rejects.toThrow('bad.flac: it starts as FLAC but no audio');
  expect(listScratch()).toEqual([]);

  const [, [decoded]] = await decodingHere(paths, () => undefined);
  closeDecoded(decoded);
  expect(() => fstatSync(decoded.files[0])).toThrow('EBADF');
});
