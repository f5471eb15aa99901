import { type Command, InvalidArgumentError } from 'commander';
import { type CommandLine, runProgram } from './programs.js';

export interface Repository {
  readonly host: string;
  /** Such as `acme/agent`. */
  readonly path: string;
  /** As it was typed, with its host or without. */
  readonly name: string;
}

export interface PublishFlags {
  readonly repo: Repository;
  readonly yes?: boolean;
}

export const PUBLISH_CODES = { 0: 'printed, or with --yes created', 2: 'bad input, or a step failed' } as const;

function parseRepository(name: string): Repository {
  const [, host, path] = /^(?:([a-z\d][a-z\d.-]*)\/)?([a-z\d][\w-]*\/(?!\.+$)[\w.-]+?)(?:\.git)?$/i.exec(name) ?? [];
  if (path) return { host: host ?? (process.env.GH_HOST || 'github.com'), path, name: host ? `${host}/${path}` : path };
  throw new InvalidArgumentError('Write it as OWNER/NAME, such as acme/agent, or as HOST/OWNER/NAME.');
}

export const addPublishFlags = (command: Command, what: string): Command =>
  command
    .requiredOption('--repo <owner/name>', 'the repository on GitHub', parseRepository)
    .option('--yes', `${what} (default: only print what would be done)`);

const isAlike = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** The host in a remote's address, in any form that git takes, if its owner and name are the repository's. */
export function findHost(address: string, { path }: Repository): string | undefined {
  const [, host, ownPath = ''] =
    /^(?:https?|ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(address) ??
    /^(?:[^/@]+@)?([^/:]+):\/?([^/].*)$/.exec(address) ??
    [];
  return isAlike(ownPath.replace(/(\.git)?\/?$/, ''), path) ? host : undefined;
}

export function isAddressOf(address: string, repository: Repository): boolean {
  const host = findHost(address, repository) ?? '';
  return [repository.host, `ssh.${repository.host}`].some((each) => isAlike(each, host));
}

/** The host is named, since gh would otherwise take the only one that it is logged in to. */
export const runGh = (
  command: CommandLine,
  { host }: Repository,
  explain: (complaint: string) => string,
): Promise<string> => runProgram(command, explain, { GH_HOST: host });

/** Refuses unless gh is there, is logged in, and can see the repository. */
export async function checkRepositoryAccess(repository: Repository): Promise<void> {
  await runGh(
    ['gh', 'api', `repos/${repository.path}`, '--silent'],
    repository,
    (complaint) =>
      `Nothing was published, since gh cannot reach ${repository.name}. Check the name, and log in with "gh auth login". ${complaint}`,
  );
}

/** gh prints the address of what it has created last. */
export const findCreatedUrl = (output: string): string | null => /https?:\/\/\S+$/.exec(output)?.[0] ?? null;
