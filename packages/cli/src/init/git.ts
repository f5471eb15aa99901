import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Undefined if git is missing, or its answer is no. */
function git(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 1 << 26, windowsHide: true });
  return status === 0 ? stdout : undefined;
}

export const isIgnored = (folder: string, path: string): boolean =>
  git(folder, 'check-ignore', '--', path) !== undefined;

/** The top of the repository that `folder` belongs to. One that ignores the folder does not count. */
export function findRepositoryRoot(folder: string): string | undefined {
  const up = git(folder, 'rev-parse', '--show-cdup')?.trim();
  return up === undefined || (up !== '' && isIgnored(folder, '.')) ? undefined : resolve(folder, up);
}

/** The files that git tracks although `rules` cover them. */
export function trackedDespite(folder: string, rules: readonly string[]): string[] {
  const listed = git(folder, 'ls-files', '-z', '--cached', '--ignored', ...rules.map((rule) => `--exclude=${rule}`));
  return listed?.split('\0').filter(Boolean) ?? [];
}
