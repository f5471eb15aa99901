import { dirname, resolve } from 'node:path';
import { isInside } from '@hotato/base';
import { type Agent, type Command, detect, LOCKS, resolveCommand } from 'package-manager-detector';
import { isIgnored } from './git.js';
import { findDependency, findUp, type Project, pathFrom, textIn } from './project.js';

/** How the project's dependencies, hotato among them, get onto another machine. */
export interface Installation {
  readonly manager: Agent;
  /** Where to install from. */
  readonly folder: string;
  /** Whether there is a lockfile that git will carry. */
  readonly isLocked: boolean;
  /** `OWNER/REPOSITORY@COMMIT`, if hotato came from GitHub. */
  readonly action?: string;
  /** The tarball or folder that hotato came from, if a clone will not have it. */
  readonly outOfReach?: string;
}

/** Hosted runners and Node's images come with npm and Yarn 1. */
export const MANAGER_SETUP: Partial<Record<Agent, string>> = {
  pnpm: 'npm install --global pnpm',
  'pnpm@6': 'npm install --global pnpm@6',
  'yarn@berry': 'npm install --global --force corepack',
  bun: 'npm install --global bun',
};

export async function detectInstallation(project: Project): Promise<Installation> {
  const lockfile = findUp(project, Object.keys(LOCKS));
  const { folder = project.folder, spec = '' } = findDependency(project, 'hotato') ?? {};
  const local = /^(?:file:|link:|(?=[./]))(.+)/.exec(spec)?.[1];
  return {
    manager: (await detect({ cwd: project.folder, stopDir: project.root }))?.agent ?? 'npm',
    folder: lockfile ? dirname(lockfile) : folder,
    isLocked: lockfile !== undefined && !isIgnored(project.root, lockfile),
    action: findActionRef(spec, lockfile?.endsWith('.lockb') ? '' : textIn(lockfile)),
    outOfReach: local && !isInClone(project, resolve(folder, local)) ? local : undefined,
  };
}

const isInClone = ({ root }: Project, path: string): boolean =>
  isInside(root, path) && !isIgnored(root, pathFrom(root, path));

/** Every lockfile writes the commit after the repository, in a URL of its own kind. */
function findActionRef(spec: string, lockfile: string): string | undefined {
  const repository = /(?:^github:|\bgithub\.com[:/]|^)([\w-]+\/[\w.-]+?)(?:\.git)?(?:#.*)?$/.exec(spec)?.[1];
  if (!repository) return undefined;
  const pinned = new RegExp(
    `${repository.replaceAll('.', '\\.')}(?:\\.git)?(?:#|#commit=|/tar\\.gz/)([\\da-f]{40})\\b`,
    'i',
  );
  const commit = pinned.exec(`${spec}\n${lockfile}`)?.[1];
  return commit && `${repository}@${commit}`;
}

export function spellForManager({ manager }: Installation, command: Command, ...args: string[]): string {
  const resolved = resolveCommand(manager, command, args);
  return (resolved ? [resolved.command, ...resolved.args] : args).join(' ');
}
