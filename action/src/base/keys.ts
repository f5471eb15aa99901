import { join, relative, resolve, sep } from 'node:path';
import { HotatoError, isInside, portablePath } from '@hotato/base';
import { readTrustedKeys, type TrustedKeys } from '@hotato/contracts';
import type { Event } from '../event.js';
import { type GitAccess, gitIn, NoBase } from './git.js';
import { createScratch, FETCH } from './scratch.js';

/** The keys in the folder `path` as the base branch has it now, so that one that was removed there stays removed. */
export function readBaseKeys(path: string, scratchFolder: string, event: Event, token: string): TrustedKeys {
  const access: GitAccess = { serverUrl: event.serverUrl, token };
  const top = findRepository(path, access);
  const { root, git, write } = createScratch(scratchFolder, findRemote(top, event, access), access);
  git.run(...FETCH, '--depth=1', '--filter=blob:none', 'origin', `${chooseRevision(event)}:refs/base`);
  const inside = portablePath(path, top);
  if (git.attempt('cat-file', '-t', `refs/base:${inside}`) !== 'tree')
    throw new HotatoError(
      'missing_input',
      `The base branch has no folder ${path}, and keys count only once they are there. Merge the keys first, and add "trusted-keys" in a later pull request.`,
    );
  // The bytes stay as they were committed, and a link cannot lead to a file of the checkout.
  write('info/attributes', '* -filter -text -ident -working-tree-encoding\n');
  git.run('config', 'core.symlinks', 'false');
  git.run('checkout', '--quiet', 'refs/base', '--', `:(literal)${inside || '.'}`);
  return readTrustedKeys(join(root, inside), path);
}

/** From the event alone, since the commit under test chooses its own parents. */
function chooseRevision({ payload }: Event): string {
  const base = payload.pull_request?.base;
  if (base) return base.ref ? `refs/heads/${base.ref}` : base.sha;
  // The commit before this one in a queue holds pull requests that are not merged yet.
  if (payload.merge_group) return payload.merge_group.base_ref ?? payload.merge_group.base_sha;
  const trunk = payload.repository?.default_branch;
  return trunk ? `refs/heads/${trunk}` : 'HEAD';
}

/** The outermost on the way to `path`, since a pull request can put a link or a submodule anywhere inside it. */
function findRepository(path: string, access: GitAccess): string {
  const parts = relative('.', path).split(sep);
  for (let depth = 0; depth <= parts.length; depth++) {
    const top = gitIn(resolve(...parts.slice(0, depth)), access).attempt('rev-parse', '--show-toplevel');
    if (top === undefined) continue;
    if (isInside(resolve(top), resolve(path))) return resolve(top);
    break;
  }
  throw new NoBase(`${path} is not in the repository that is checked out.`);
}

/** A workflow may check out the fork itself, whose branches are its author's. A mirror elsewhere is the workflow's own choice. */
function findRemote(top: string, event: Event, access: GitAccess): string {
  const origin = gitIn(top, access).attempt('config', '--get', 'remote.origin.url');
  const isMirror = origin !== undefined && !origin.toLowerCase().includes(new URL(event.serverUrl).hostname);
  return isMirror ? origin : `${event.serverUrl}/${event.repo.owner}/${event.repo.repo}`;
}
