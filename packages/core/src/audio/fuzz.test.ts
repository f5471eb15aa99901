import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fuzz, mutateBytes } from '@hotato/base/testing';
import fc from 'fast-check';
import { test, vi } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { loadRecordingOrMix } from '../call/recording.js';
import { withBytes } from './bytes.js';
import { closeDecoded, decodingHere, decodingOnce } from './compressed/decoded.js';
import { detectFormat } from './format.js';
import { encodeWav, wavHeader } from './wav/write.js';

const sound = (hz) => new Float32Array(4000).map((_, at) => Math.sin(at / 900) * Math.sin((hz * at) / 1273));
const TRACKS = [sound(200), sound(330)];
/** Four channels of 16 bits take as many bytes as two of floats, so only the tag, channels and bits differ. */
const FLOAT_HEADER = Object.assign(wavHeader({ encoding: 'pcm16', sampleRate: 8000, channels: 4 }, 0), {
  20: 3,
  22: 2,
  34: 32,
});
const WAVS = [
  encodeWav(TRACKS, 8000),
  encodeWav(TRACKS, 8000, 'mulaw'),
  Buffer.concat([FLOAT_HEADER, Buffer.from(TRACKS[0].buffer)]),
  readFileSync('test/audio/call.ima.wav').subarray(0, 6000),
];

/** Nearly all that can go wrong is in the header, which is a small part of the bytes. */
const withBadHeader = fc
  .tuple(
    fc.constantFrom(...WAVS),
    fc.array(fc.tuple(fc.integer({ min: 16, max: 47 }), fc.constantFrom(0, 1, 3, 17, 24, 32, 127, 254, 255)), {
      maxLength: 4,
    }),
  )
  .map(([wav, changes]) => Object.assign(Buffer.from(wav), Object.fromEntries(changes)));

test('a damaged WAV is measured or refused', () =>
  fuzz(
    fc.oneof(mutateBytes(...WAVS), withBadHeader),
    (bytes) => withBytes(bytes, detectFormat) === 'wav' && loadRecordingOrMix(bytes),
    { runs: 200 },
  ));

test('damaged compressed audio is measured or left to be refused', () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const path = join(folderWith(), 'call');
  const samples = ['mp3', 'ogg', 'webm', 'flac'].map((type) =>
    readFileSync(`test/audio/call.${type}`).subarray(0, 12_000),
  );
  const measure = async (bytes) => {
    writeFileSync(path, bytes);
    const [, decoded] = await decodingHere([path], () => undefined);
    try {
      if (decoded.length > 0) decodingOnce(() => loadRecordingOrMix(path), decoded);
    } finally {
      decoded.forEach(closeDecoded);
    }
  };
  return fuzz(mutateBytes(...samples), measure, { runs: 24 });
});
