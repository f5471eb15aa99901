import { decodeInPieces, ENCODINGS, type WireFormat } from '../codecs.js';
import { resampleInPieces } from '../resample-in-pieces.js';

export interface AudioFormats {
  /** Of the caller's audio. */
  readonly input: WireFormat;
  /** Of the agent's. */
  readonly output: WireFormat;
}

export function createEncoder({ encoding, sampleRate }: WireFormat, lineRate: number): (frame: Int16Array) => Buffer {
  const convert = resampleInPieces(lineRate, sampleRate);
  return (frame) => ENCODINGS[encoding].encode(convert(frame));
}

export function createDecoder({ encoding, sampleRate }: WireFormat, lineRate: number): (bytes: Buffer) => Int16Array {
  const [decode, convert] = [decodeInPieces(ENCODINGS[encoding]), resampleInPieces(sampleRate, lineRate)];
  return (bytes) => convert(decode(bytes));
}
