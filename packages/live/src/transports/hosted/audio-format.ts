import { type AudioFormat, decodeInPieces, ENCODINGS } from '../codecs.js';
import { resampleInPieces } from '../resample-in-pieces.js';

export interface AudioFormats {
  /** Of the caller's audio. */
  readonly input: AudioFormat;
  /** Of the agent's. */
  readonly output: AudioFormat;
}

export function createEncoder({ encoding, sampleRate }: AudioFormat, lineRate: number): (frame: Int16Array) => Buffer {
  const convert = resampleInPieces(lineRate, sampleRate);
  return (frame) => ENCODINGS[encoding].encode(convert(frame));
}

export function createDecoder({ encoding, sampleRate }: AudioFormat, lineRate: number): (bytes: Buffer) => Int16Array {
  const [decode, convert] = [decodeInPieces(ENCODINGS[encoding]), resampleInPieces(sampleRate, lineRate)];
  return (bytes) => convert(decode(bytes));
}
