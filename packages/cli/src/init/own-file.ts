import { lstatSync } from 'node:fs';
import { readText, withFile, writeFile } from '@hotato/base';

export interface FileChange {
  readonly path: string;
  readonly action: 'created' | 'extended' | 'replaced' | 'kept';
}

const statLink = (path: string) => withFile('write', path, () => lstatSync(path, { throwIfNoEntry: false }));

export function createUnlessPresent(path: string, write: (path: string) => void): FileChange {
  if (statLink(path)) return { path, action: 'kept' };
  write(path);
  return { path, action: 'created' };
}

/** `force` replaces only a file that hotato wrote, which it knows by the first comment of `text`. */
export function writeOwnFile(path: string, text: string, force = false): FileChange {
  const [comment] = /^(?:#|\/\/) .+/m.exec(text) ?? [];
  const isOwn = force && comment !== undefined && statLink(path)?.isFile() && readText(path).includes(comment);
  if (!isOwn) return createUnlessPresent(path, () => writeFile(path, text));
  if (readText(path) === text) return { path, action: 'kept' };
  writeFile(path, text);
  return { path, action: 'replaced' };
}
