import { readFileSync } from 'node:fs';
import { loadCall, scoreCall } from '@hotato/api';
import { expect, test } from 'vitest';
import { stopTime } from '../../../../test/support/index.js';
import { PROGRAMS } from '../../../../test/support/programs.js';

const bytesOf = (name) => readFileSync(`test/audio/${name}`);
const score = (input) => scoreCall(loadCall(input), { expect: 'yield' });

test.each(['call.mp3', 'call.ogg', 'call.webm', 'call.flac', 'call.ima.wav', ...(PROGRAMS.ffmpeg ? ['call.m4a'] : [])])(
  '%s keeps the timing of the call',
  (name) => {
    const { moment, warnings } = score(`test/audio/${name}`);
    expect(Math.abs(moment.onsetSec - 2)).toBeLessThan(0.025);
    expect(Math.abs(moment.talksUntilSec - stopTime(0.3))).toBeLessThan(0.045);
    expect(warnings).toEqual([]);
  },
);

test.each(['call.mp3', 'call.ogg', 'call.webm', 'call.flac'])('%s, cut off, is scored with a warning', (name) => {
  const bytes = bytesOf(name);
  expect(score(bytes.subarray(0, Math.round(0.85 * bytes.length)))).toMatchObject({
    status: 'pass',
    warnings: [expect.stringContaining('cut off')],
  });
});

test('a format with nothing but its signature is refused', () => {
  expect(() => score(Buffer.from('fLaC and nothing else'))).toThrow('no audio could be decoded');
});
