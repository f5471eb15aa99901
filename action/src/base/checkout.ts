import { existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, parse, relative, resolve } from 'node:path';
import { isInside, portablePath } from '@hotato/base';
import type { Event } from '../event.js';
import { findBaseCommit, type MergeBase, readHead, refuseWrongCheckout } from './commit.js';
import { type Git, type GitAccess, gitIn, NoBase } from './git.js';
import { resolvePointers } from './lfs.js';
import { findMoves, holds, type TreeEntry } from './moves.js';
import { createScratch, FETCH, type Scratch } from './scratch.js';

export interface BaseCheckout {
  readonly commit: string;
  /** The base's counterpart of the working directory. */
  readonly cwd: string;
}

const LINK_MODE = '120000';

/** Writes `paths`, as the base commit has them, under `folder`. The user's repository is only read. */
export function checkOutBase(paths: readonly string[], folder: string, event: Event, token: string): BaseCheckout {
  const access: GitAccess = { serverUrl: event.serverUrl, token };
  const top = findTop(paths[0] ?? '.', access);
  const stray = paths.find((path) => !isInside(top, resolve(path)));
  if (stray) throw new NoBase(`${stray} is not in the repository.`);
  const git = gitIn(top, access);
  const head = readHead(git);
  refuseWrongCheckout(event, head);
  const origin = git.attempt('remote', 'get-url', 'origin');
  const newHistory = (): Git => createScratch(join(folder, 'history'), origin, access).git;
  const commit = findBaseCommit(event, head, mergeBaseWith(git, newHistory));

  // The repository may lie above or below the working directory, so both keep their whole path.
  const mirror = (path: string): string => join(folder, 'copy', relative(parse(path).root, path));
  const scratch = createScratch(mirror(top), origin, access);
  if (hasCommit(git, commit))
    scratch.write('objects/info/alternates', `${resolve(top, git.run('rev-parse', '--git-path', 'objects'))}\n`);
  else scratch.git.run(...FETCH, '--depth=1', '--filter=blob:none', 'origin', commit);
  const wanted = paths.map((path) => portablePath(path, top));
  const entries = listTree(scratch.git, commit);
  const moves = findMoves(entries, listTree(git, head.sha), wanted);
  resolvePointers(scratch, writeTree(scratch, commit, entries, wanted, moves), top);
  return { commit, cwd: mirror(process.cwd()) };
}

function findTop(path: string, access: GitAccess): string {
  let folder = dirname(resolve(path, 'file'));
  while (!existsSync(folder)) folder = dirname(folder);
  const top = gitIn(folder, access).attempt('rev-parse', '--show-toplevel');
  if (top === undefined) throw new NoBase(`${path} is not in a git repository, or git is not installed.`);
  return resolve(top);
}

/** Unlike cat-file, rev-list can be told not to fetch what a partial clone lacks. */
const hasCommit = (git: Git, commit: string): boolean =>
  git.attempt('rev-list', '--missing=allow-any', '--no-walk', commit) === commit;

function mergeBaseWith(git: Git, newHistory: () => Git): MergeBase {
  return (head, other) => {
    const known = hasCommit(git, other) ? git.attempt('merge-base', head, other) : undefined;
    if (known) return known;
    const history = newHistory();
    history.attempt(...FETCH, '--filter=tree:0', 'origin', `${head}:refs/head`, `${other}:refs/other`);
    return history.attempt('merge-base', 'refs/head', 'refs/other');
  };
}

const listTree = (git: Git, commit: string): TreeEntry[] =>
  git
    .run('ls-tree', '-r', '-z', '--full-tree', commit)
    .split('\0')
    .filter(Boolean)
    .map((line) => {
      const [mode, , blob = ''] = line.split(/[ \t]/, 3);
      return { isLink: mode === LINK_MODE, blob, file: line.slice(line.indexOf('\t') + 1) };
    });

/** Returns the files at or under `wanted`, with those that have moved there since. */
function writeTree(
  { root, git, write }: Scratch,
  commit: string,
  entries: readonly TreeEntry[],
  wanted: readonly string[],
  moves: ReadonlyMap<string, string>,
): string[] {
  const links = entries.filter(({ isLink }) => isLink).map(({ file }) => file);
  // A link can lead anywhere in the repository.
  const folders = links.some((link) => wanted.some((path) => holds(path, link) || holds(link, path)))
    ? ['']
    : [...wanted, ...moves.keys()];

  write('HEAD', `${commit}\n`);
  write('info/attributes', '* -filter\n');
  write('info/sparse-checkout', folders.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&') || '*'}\n`).join(''));
  git.run('config', 'core.sparseCheckout', 'true');
  const files = entries.map(({ file }) => file).filter((file) => folders.some((path) => holds(path, file)));
  if (files.length > 0) git.run('read-tree', '-m', '-u', commit);
  // Through a link that leaves the checkout, today's files would pass for the base's.
  for (const link of links.map((file) => join(root, file)))
    if (existsSync(link) && !isInside(root, realpathSync(link))) rmSync(link);
  for (const [from, to] of moves) {
    mkdirSync(dirname(join(root, to)), { recursive: true });
    renameSync(join(root, from), join(root, to));
  }
  return files.map((file) => moves.get(file) ?? file);
}
