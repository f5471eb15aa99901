import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, interruption } from '../../../../test/support/index.js';
import { hashFile } from '../audio/hash.js';
import { loadRecording } from '../call/recording.js';
import { readingAhead } from './read-ahead.js';

test('each file gets its own hash, whichever thread comes to it first, and a missing one its error', () => {
  const contents = Array.from({ length: 40 }, (_, at) => Buffer.alloc(2 ** 20, at));
  const folder = folderWith({ ...contents });
  const paths = contents.map((_, at) => join(folder, String(at)));
  const missing = join(folder, 'missing');
  readingAhead([...paths.slice(0, 30), missing, ...paths.slice(30)], () => {
    for (const [at, path] of [...paths.entries()].reverse())
      expect(hashFile(path)).toBe(createHash('sha256').update(contents[at]).digest('hex'));
    expect(() => hashFile(missing)).toThrow('does not exist');
  });
});

test('each clip is measured as it is alone, whichever thread comes to it first', () => {
  const clips = [0.3, 1.4, null].map((stopAfter) => interruption({ stopAfter }));
  const folder = folderWith({ ...Array.from({ length: 45 }, (_, at) => clips[at % 3]), bad: clips[0].subarray(0, 30) });
  const paths = Array.from({ length: 45 }, (_, at) => join(folder, String(at)));
  const listSpans = (input, options) => {
    const { caller, agent } = loadRecording(input, options).speech;
    return [caller.spans, agent.spans];
  };
  const alone = clips.map((clip) => listSpans(clip));
  readingAhead([join(folder, 'bad'), ...paths], () => {
    for (const [at, path] of [...paths.entries()].reverse()) expect(listSpans(path)).toEqual(alone[at % 3]);
    expect(listSpans(paths[0], { callerChannel: 1 })).toEqual(listSpans(clips[0], { callerChannel: 1 }));
    expect(() => loadRecording(join(folder, 'bad'))).toThrow('Cannot read');
  });
});
