import { isAbsolute, relative, sep } from 'node:path';

export const withForwardSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The way from a folder to `path`, written the same on every system. */
export const portablePath = (path: string, from = '.'): string => withForwardSlashes(relative(from, path));

/** Whether `path` is the folder or lies under it, by name alone. On Windows, the way to another drive is absolute. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}
