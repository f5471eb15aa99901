import { isAbsolute, join } from 'node:path';
import { type DataPath, type Document, HotatoError } from '@hotato/base';
import { compilePattern } from '../text/index.js';
import type { Source } from './check.js';

/** A path as a file on any system gives it, from that file's folder. */
export const resolveWritten = (folder: string, path: string): string =>
  isAbsolute(path) ? path : join(folder, path.replaceAll('\\', '/'));

export function sourceOf(document: Document, at: DataPath, folder: string): Source {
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
    (isForSpeech: boolean): Source['pattern'] =>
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
    below: (key) => sourceOf(document, [...at, ...key], folder),
    path: (relative) => resolveWritten(folder, relative),
    pattern: compile(false),
    phrase: compile(true),
  };
}
