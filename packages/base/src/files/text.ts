import { readFileSync, statSync } from 'node:fs';
import { HotatoError } from '../errors.js';
import { withFile } from './file-errors.js';

const MAX_TEXT_MB = 128;

export function readText(path: string): string {
  return withFile('read', path, () => {
    if (statSync(path).size > MAX_TEXT_MB * 2 ** 20) {
      throw new HotatoError('input_too_large', `${path} is over the limit of ${MAX_TEXT_MB} MB. Split it up.`);
    }
    return decodeText(readFileSync(path), path);
  });
}

/** Reads UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const {
    legacyHookDecode,
  }: typeof import('@exodus/bytes/encoding-lite.js') = require('@exodus/bytes/encoding-lite.js');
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

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
