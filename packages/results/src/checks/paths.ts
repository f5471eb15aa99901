import { relative, sep } from 'node:path';

/** The same on every system. */
export const portablePath = (path: string, from = '.'): string => relative(from, path).replaceAll(sep, '/');
