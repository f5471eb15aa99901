import { existsSync } from 'node:fs';
import { HotatoError } from '../errors.js';
import { noticeReading } from '../progress/progress.js';
import { isAddress } from '../secrets.js';
import { type FileAccess, refuseOutsideBoundary } from './boundary.js';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied. Check who owns it',
  EPERM: 'permission is denied. Check who owns it',
  EROFS: 'the disk is read-only. Choose another place',
  EISDIR: 'it is a folder. Name a file',
  ENOTDIR: 'a file stands where a folder is needed. Check the path',
  EEXIST: 'a file stands where a folder is needed. Check the path',
  ENOSPC: 'the disk is full. Free some space',
};

/**
 * Runs `work`, and turns a file system error into a message about `path`. Every read and write goes through here, which
 * is what keeps the MCP server to its folder.
 */
export function withFile<T>(action: FileAccess, path: string, work: () => T): T {
  if (isAddress(path)) {
    throw new HotatoError(
      action === 'read' ? 'file_not_found' : 'io_error',
      `Cannot ${action} ${path}: it is an address. Give a path on this machine.`,
    );
  }
  refuseOutsideBoundary(action, path);
  if (action === 'read') noticeReading(path);
  try {
    return work();
  } catch (error) {
    // Inside Jest's sandbox these errors fail `instanceof Error`.
    const { code, syscall } = error as { code?: string; syscall?: string };
    if (code === 'ERR_INVALID_ARG_VALUE' && path.includes('\0'))
      throw new HotatoError('io_error', `Cannot ${action} ${JSON.stringify(path)}: it holds a NUL. Remove that.`);
    if (code === undefined || syscall === undefined) throw error;
    if (path === '') throw new HotatoError('missing_input', 'A path is empty. Check any variable that should hold it.');
    if (code === 'ENOENT' && action === 'read') {
      throw new HotatoError(
        'file_not_found',
        `${path} does not exist. Check the path; a relative one starts from ${process.cwd()}.`,
      );
    }
    throw new HotatoError('io_error', `Cannot ${action} ${path}: ${CAUSES[code] ?? `${code}. Check the path`}.`);
  }
}

export const exists = (path: string): boolean => withFile('read', path, () => existsSync(path));
