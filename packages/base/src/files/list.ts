import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { withFile } from './file-errors.js';

/** Hidden files include the `._` twins that macOS leaves. */
const NOT_THE_USERS = /^\.|^node_modules$/;

/** What a search looks at in a folder, in the same order on every system. */
export function listFolder(folder: string): Dirent[] {
  return withFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !NOT_THE_USERS.test(name))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
}

/** Follows links, and throws if nothing is at `path`. */
export const isFolder = (path: string): boolean => withFile('read', path, () => statSync(path)).isDirectory();

/** Whether the entry at `path` is a folder, or a link to one. */
export const leadsToFolder = (entry: Dirent, path: string): boolean =>
  entry.isSymbolicLink() ? existsSync(path) && statSync(path).isDirectory() : entry.isDirectory();

/** The JSON and YAML files at any depth under a folder. Links are followed, and no folder is entered twice. */
export function listDataFiles(folder: string, seen = new Set<string>()): string[] {
  const real = withFile('read', folder, () => realpathSync(folder));
  if (seen.has(real)) return [];
  seen.add(real);
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    return leadsToFolder(entry, path) ? listDataFiles(path, seen) : /\.(ya?ml|json)$/i.test(path) ? path : [];
  });
}
