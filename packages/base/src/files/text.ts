import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@hotato/base/encodings';
import { HotatoError } from '../errors.js';
import { withFile } from './file-errors.js';
import { lineAt } from './lines.js';

const MAX_TEXT_MB = 128;
const MAX_TEXT_BYTES = MAX_TEXT_MB * 2 ** 20;

export const readText = (path: string): string => decodeText(readBytes(path), path);

/** A whole file or pipe, up to the limit for text. */
export function readBytes(path: string): Buffer {
  return withFile('read', path, () => {
    const stats = statSync(path);
    refuseTooLong(stats.size, path);
    return stats.isFile() ? readFileSync(path) : readPipe(path);
  });
}

/** The bytes to hash of a text file, since Git on Windows changes line endings. */
export const readWithUnixLineEnds = (path: string): Buffer =>
  Buffer.from(readBytes(path).toString('latin1').replaceAll('\r\n', '\n'), 'latin1');

function refuseTooLong(bytes: number, name: string): void {
  if (bytes > MAX_TEXT_BYTES)
    throw new HotatoError('input_too_large', `${name} is over the limit of ${MAX_TEXT_MB} MB. Split it up.`);
}

/** A pipe states no size, so it is read to one byte past the limit at most. */
function readPipe(path: string): Buffer {
  const [pipe, bytes] = [openSync(path, 'r'), Buffer.allocUnsafe(MAX_TEXT_BYTES + 1)];
  try {
    let length = 0;
    for (let read = 1; read > 0; length += read) read = readSync(pipe, bytes, length, bytes.length - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(pipe);
  }
}

/** Reads UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. */
export function decodeText(bytes: Uint8Array, name: string): string {
  refuseTooLong(bytes.length, name);
  const text = legacyHookDecode(bytes, 'utf-8');
  const garbled = text.search(/[\0\uFFFD]/);
  if (garbled >= 0) {
    throw new HotatoError(
      'invalid_file',
      `${name}:${lineAt(text, garbled)}: this is not UTF-8 text. Save it as UTF-8.`,
    );
  }
  return text;
}
