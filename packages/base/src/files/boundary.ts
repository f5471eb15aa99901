import { lstatSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, parse, resolve } from 'node:path';
import { HotatoError } from '../errors.js';
import { packageFile } from '../package-files.js';
import { isInside } from './paths.js';

export type FileAccess = 'read' | 'write';

/** The real path of the only folder that may be used, if there is such a limit. */
let boundary: string | undefined;

/** From now on, `withFile` refuses any path that leads out of `folder`. Returns its real path. */
export function confineTo(folder: string): string {
  boundary = realpathSync.native(folder);
  return boundary;
}

/** For a path that hotato itself chose, and that no argument or file can change. `work` must be synchronous. */
export function unconfined<T>(work: () => T): T {
  const kept = boundary;
  boundary = undefined;
  try {
    return work();
  } finally {
    boundary = kept;
  }
}

/** Where temporary files may go. */
export const scratchFolder = (): string => boundary ?? tmpdir();

export function refuseOutsideBoundary(access: FileAccess, path: string): void {
  if (boundary === undefined) return;
  const allowed = access === 'read' ? [boundary, realpathSync.native(packageFile('corpus'))] : [boundary];
  if (allowed.some((folder) => leadsInto(folder, path))) return;
  throw new HotatoError(
    'outside_folder',
    `${path} does not lead to a place under ${boundary}, the only folder that this server uses. Keep the file there, and not behind a link.`,
  );
}

function leadsInto(folder: string, path: string): boolean {
  // Merely looking at \\host\share would have Windows sign in to that host.
  if (parse(resolve(path)).root.toLowerCase() !== parse(folder).root.toLowerCase()) return false;
  // In link/../x the system follows the link first, and Node's path functions drop it. Either may get to use the path.
  return [path, resolve(path)].map(nearestRealPath).every((real) => real !== undefined && isInside(folder, real));
}

/** Of `path`, or of the folder that it would be made in. Undefined if that cannot be known, as for a broken link. */
function nearestRealPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path || basename(path) === '..' || isLink(path) ? undefined : nearestRealPath(parent);
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
