import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interruption, ROOT } from '../../../../test/support/index.js';
import { withAudio } from './open.js';
import { readTracks } from './tracks.js';

const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);

test.each([
  ['PCM', interruption()],
  ['ADPCM, whose packets hold many samples', join(ROOT, 'test/audio/call.ima.wav')],
])('seeking in %s gives the samples that reading from the start does', (_, input) => {
  withAudio(input, (stream) => {
    const [{ samples: whole, sampleRate }] = readTracks(stream, [1]);
    const place = fc.nat(stream.length + 1000);
    const agrees = fc.property(place, place, (from, length) => {
      const [{ samples }] = readTracks(stream, [1], from / sampleRate, (from + length) / sampleRate);
      expect(bytesOf(samples).equals(bytesOf(whole.subarray(from, from + length)))).toBe(true);
    });
    fc.assert(agrees, { seed: 1, numRuns: 40 });
  });
});
