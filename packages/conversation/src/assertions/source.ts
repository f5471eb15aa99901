import { isAbsolute, join } from 'node:path';
import { type DataPath, type Document, HotatoError } from '@hotato/base';
import { compilePattern } from '../text/index.js';
import type { AssertionSource } from './check.js';

/** A path as a file on any system gives it, from that file's folder. */
export const resolveWritten = (folder: string, path: string): string =>
  isAbsolute(path) ? path : join(folder, path.replaceAll('\\', '/'));

export function createSource(document: Document, at: DataPath, folder: string): AssertionSource {
  const fault = (key: DataPath, cause: string): HotatoError =>
    new HotatoError('invalid_file', `${document.placeOf([...at, ...key])}: ${cause}`);
  const placed = <T>(key: DataPath, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof HotatoError ? fault(key, error.message) : error;
    }
  };
  const compile =
    (isForSpeech: boolean): AssertionSource['pattern'] =>
    (key, text, caseSensitive) => {
      const pattern = placed(key, () => compilePattern(text, { caseSensitive, isForSpeech }));
      return {
        ...pattern,
        search: (texts) => placed(key, () => pattern.search(texts)),
        searchAll: (texts) => placed(key, () => pattern.searchAll(texts)),
      };
    };
  return {
    fault,
    below: (key) => createSource(document, [...at, ...key], folder),
    path: (relative) => resolveWritten(folder, relative),
    pattern: compile(false),
    phrase: compile(true),
  };
}

/** `taken` holds the ids of another list in the same file. */
export function refuseRepeatedIds(
  document: Document,
  at: DataPath,
  items: readonly { readonly id: string }[],
  taken: readonly string[] = [],
): void {
  const seen = new Set(taken);
  items.forEach(({ id }, index) => {
    if (seen.has(id))
      throw new HotatoError(
        'invalid_file',
        `${document.placeOf([...at, index, 'id'])}: the id "${id}" is used twice. Rename one.`,
      );
    seen.add(id);
  });
}
