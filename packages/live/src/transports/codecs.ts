import { MU_LAW, toMuLaw } from '@hotato/core';

export interface Codec {
  readonly bytesPerSample: number;
  encode(samples: Int16Array): Buffer;
  decode(bytes: Uint8Array): Int16Array;
}

export const CODECS = {
  pcm16: {
    bytesPerSample: 2,
    encode: (samples) => Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength),
    // A copy, since a message need not begin on an even byte.
    decode: (bytes) => new Int16Array(new Uint8Array(bytes).buffer),
  },
  mulaw: {
    bytesPerSample: 1,
    encode: (samples) => Buffer.from(samples.map(toMuLaw) as ArrayLike<number>),
    decode: (bytes) => new Int16Array(bytes).map((byte) => MU_LAW[byte] as number),
  },
} as const satisfies Record<string, Codec>;

export const hasWavHeader = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 4) === 'RIFF' && bytes.toString('latin1', 8, 12) === 'WAVE';
