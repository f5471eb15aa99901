import { A_LAW, MU_LAW, toALaw, toMuLaw } from '@hotato/core';

export interface Codec {
  readonly bytesPerSample: number;
  encode(samples: Int16Array): Buffer;
  decode(bytes: Uint8Array): Int16Array;
}

/** A byte for each sample, as in both laws of G.711. */
const companded = (encodeSample: (sample: number) => number, table: Int16Array): Codec => ({
  bytesPerSample: 1,
  encode(samples) {
    const bytes = Buffer.alloc(samples.length);
    for (let at = 0; at < samples.length; at++) bytes[at] = encodeSample(samples[at] as number);
    return bytes;
  },
  decode(bytes) {
    const samples = new Int16Array(bytes.length);
    for (let at = 0; at < bytes.length; at++) samples[at] = table[bytes[at] as number] as number;
    return samples;
  },
});

export const CODECS = {
  pcm16: {
    bytesPerSample: 2,
    encode: (samples) => Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength),
    decode(bytes) {
      // A message need not begin on an even byte. One that does is not copied, since the other calls would wait.
      const { buffer, byteOffset, length } = bytes.byteOffset % 2 === 0 ? bytes : new Uint8Array(bytes);
      return new Int16Array(buffer, byteOffset, length >> 1);
    },
  },
  mulaw: companded(toMuLaw, MU_LAW),
  alaw: companded(toALaw, A_LAW),
} as const satisfies Record<string, Codec>;

/** A stream that is cut into messages by size can split a sample. */
export function decodeInPieces({ bytesPerSample, decode }: Codec): (piece: Buffer) => Int16Array {
  let rest: Buffer = Buffer.alloc(0);
  return (piece) => {
    const bytes = rest.length > 0 ? Buffer.concat([rest, piece]) : piece;
    const whole = bytes.length - (bytes.length % bytesPerSample);
    rest = bytes.subarray(whole);
    return decode(bytes.subarray(0, whole));
  };
}

/** Also 16-bit PCM in network byte order, which some take "L16" to mean. */
export const ENCODINGS = {
  ...CODECS,
  pcm16be: {
    bytesPerSample: 2,
    encode: (samples) => Buffer.from(CODECS.pcm16.encode(samples)).swap16(),
    decode: (bytes) => CODECS.pcm16.decode(Buffer.from(bytes).swap16()),
  },
} as const satisfies Record<string, Codec>;

export type Encoding = keyof typeof ENCODINGS;

export const ENCODING_NAMES: Readonly<Record<Encoding, string>> = {
  pcm16: '16-bit PCM',
  mulaw: 'mu-law',
  alaw: 'A-law',
  pcm16be: 'big-endian 16-bit PCM',
};

export interface WireFormat {
  readonly encoding: Encoding;
  readonly sampleRate: number;
}

export const nameFormat = ({ encoding, sampleRate }: WireFormat): string =>
  `${sampleRate / 1000} kHz ${ENCODING_NAMES[encoding]}`;

export const hasWavHeader = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 4) === 'RIFF' && bytes.toString('latin1', 8, 12) === 'WAVE';

/** Node skips what is not base64, so that shows in the length. A pattern would hold up the other calls for longer. */
export function readBase64(text: unknown): Buffer | undefined {
  if (typeof text !== 'string' || text.includes('-') || text.includes('_')) return undefined;
  const bytes = Buffer.from(text, 'base64');
  return bytes.length === Buffer.byteLength(text, 'base64') ? bytes : undefined;
}
