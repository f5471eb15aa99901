import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { HotatoError, withFile } from '@hotato/base';

/** A recording: the path of a file, or its bytes. */
export type AudioInput = string | URL | Uint8Array | ArrayBuffer;

/** Random access to a recording, so that no more than a block of it is in memory. */
export interface Bytes {
  readonly name: string;
  readonly size: number;
  /** Up to `length` bytes, valid until the next read. They start a buffer, so any typed array can view them. */
  read(position: number, length: number): Buffer;
}

export const BLOCK_BYTES = 1 << 18;
const HEAD_BYTES = 256;

export function pathOf(input: AudioInput): string | undefined {
  if (typeof input === 'string') return input;
  return 'href' in input ? fileURLToPath(input.href) : undefined;
}

export function nameOf(input: AudioInput): string {
  return pathOf(input) ?? 'the audio';
}

export function withBytes<T>(input: AudioInput, use: (bytes: Bytes) => T): T {
  const name = nameOf(input);
  if (pathOf(input) === undefined) {
    const all = ArrayBuffer.isView(input) ? input : new Uint8Array(input as ArrayBuffer);
    const source = Buffer.from(all.buffer, all.byteOffset, all.byteLength);
    return lend(name, source.length, (into, at, length) => source.copy(into, 0, at, at + length), use);
  }
  const file = withFile('read', name, () => openSync(name, 'r'));
  try {
    return withOpenFile(name, file, use);
  } finally {
    closeSync(file);
  }
}

export function withOpenFile<T>(name: string, file: number, use: (bytes: Bytes) => T): T {
  const stats = fstatSync(file);
  if (!stats.isFile()) {
    const what = stats.isDirectory() ? 'a folder. Name a recording in it' : 'a pipe or device. Save it to a file first';
    throw new HotatoError('io_error', `${name} is ${what}.`);
  }
  const fill: Fill = (into, at, length) => withFile('read', name, () => readSync(file, into, 0, length, at));
  return lend(name, stats.size, keepingHead(fill), use);
}

/** A header is read in a dozen small pieces, and each would be a system call. */
function keepingHead(fill: Fill): Fill {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  const headLength = fill(head, 0, HEAD_BYTES);
  return (into, at, length) =>
    at + length <= headLength ? head.copy(into, 0, at, at + length) : fill(into, at, length);
}

type Fill = (into: Buffer, at: number, length: number) => number;

/** Kept between files: touching fresh memory costs more than reading a clip into it. */
let spare: Buffer | undefined;

function lend<T>(name: string, size: number, fill: Fill, use: (bytes: Bytes) => T): T {
  const block = spare ?? Buffer.allocUnsafeSlow(BLOCK_BYTES);
  spare = undefined;
  let buffer = block;
  const read = (position: number, wanted: number): Buffer => {
    const length = Math.max(0, Math.min(wanted, size - position));
    if (length > buffer.length) buffer = Buffer.allocUnsafeSlow(length);
    return buffer.subarray(0, length === 0 ? 0 : fill(buffer, position, length));
  };
  try {
    return use({ name, size, read });
  } finally {
    spare = block;
  }
}

/** The hash of a file, with what `use` makes of it. Whatever `use` reads from the start onwards is read only once. */
export function hashWhileReading<T>(input: AudioInput, use: (bytes: Bytes) => T): { sha256: string; made: T } {
  return withBytes(input, (bytes) => {
    const hash = createHash('sha256');
    let hashed = 0;
    const read = (position: number, length: number): Buffer => {
      const block = bytes.read(position, length);
      if (position <= hashed && hashed < position + block.length) {
        hash.update(block.subarray(hashed - position));
        hashed = position + block.length;
      }
      return block;
    };
    const made = use({ ...bytes, read });
    while (read(hashed, BLOCK_BYTES).length > 0);
    return { sha256: hash.digest('hex'), made };
  });
}

export const hashBytes = (input: AudioInput): string => hashWhileReading(input, () => {}).sha256;

/** By tag, since `instanceof` fails across a test runner's realms. */
export const isAudioInput = (value: unknown): value is AudioInput =>
  typeof value === 'string' ||
  ArrayBuffer.isView(value) ||
  /^\[object (URL|ArrayBuffer)]$/.test(Object.prototype.toString.call(value));
