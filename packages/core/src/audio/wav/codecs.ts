import type { Samples } from '../stream.js';
import { A_LAW, MU_LAW } from './g711.js';

/** Turns little-endian bytes into samples. The result may be a view of `data`, or reused by the next call. */
export type Decode = (data: Buffer) => Samples;

export function reusable<T extends Samples>(Type: new (length: number) => T): (length: number) => T {
  let samples = new Type(0);
  return (length) => {
    if (samples.length < length) samples = new Type(length);
    return samples.subarray(0, length) as T;
  };
}

function byTable(table: Int16Array): Decode {
  const space = reusable(Int16Array);
  return (data) => {
    const out = space(data.length);
    for (let i = 0; i < out.length; i++) out[i] = table[data[i] as number] as number;
    return out;
  };
}

function int24(): Decode {
  const space = reusable(Float32Array);
  return (data) => {
    const out = space(data.length / 3);
    for (let i = 0, at = 0; i < out.length; i++, at += 3) {
      out[i] =
        (((data[at] as number) << 8) | ((data[at + 1] as number) << 16) | ((data[at + 2] as number) << 24)) / 2 ** 31;
    }
    return out;
  };
}

function scaled(Type: Int32ArrayConstructor | Float64ArrayConstructor, scale: number): Decode {
  const space = reusable(Float32Array);
  return (data) => {
    const wide = new Type(data.buffer as ArrayBuffer, 0, data.length / Type.BYTES_PER_ELEMENT);
    const out = space(wide.length);
    for (let i = 0; i < out.length; i++) out[i] = (wide[i] as number) * scale;
    return out;
  };
}

/** Decoders by encoding and bits per sample. */
export const WAV_DECODERS: Readonly<Record<string, () => Decode>> = {
  '8-bit PCM': () => byTable(Int16Array.from({ length: 256 }, (_, byte) => (byte - 128) << 8)),
  '16-bit PCM': () => (data) => new Int16Array(data.buffer, 0, data.length / 2),
  '24-bit PCM': int24,
  '32-bit PCM': () => scaled(Int32Array, 2 ** -31),
  '32-bit float': () => (data) => new Float32Array(data.buffer, 0, data.length / 4),
  '64-bit float': () => scaled(Float64Array, 1),
  '8-bit A-law': () => byTable(A_LAW),
  '8-bit mu-law': () => byTable(MU_LAW),
};

export function toLittleEndian(data: Buffer, width: number): Buffer {
  for (let start = 0; start < data.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--) {
      const byte = data[low] as number;
      data[low] = data[high] as number;
      data[high] = byte;
    }
  }
  return data;
}
