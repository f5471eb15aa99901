import { spawnSync } from 'node:child_process';
import { hideAddresses } from '@hotato/base';

/** Why there is nothing to compare with, as a sentence. */
export class NoBase extends Error {
  constructor(reason: string) {
    super(hideAddresses(reason));
  }
}

export interface Git {
  /** What the command printed. It throws `NoBase` if the command fails. */
  run(...args: string[]): string;
  /** What the command printed, or undefined if it failed. */
  attempt(...args: string[]): string | undefined;
}

export interface GitAccess {
  readonly serverUrl: string;
  readonly token: string;
}

const TIMEOUT_MS = 120_000;

export function gitIn(cwd: string, access: GitAccess): Git {
  const env = environmentFor(access);
  const spawn = (args: string[]) =>
    spawnSync('git', args, { cwd, env, encoding: 'utf8', timeout: TIMEOUT_MS, maxBuffer: 1 << 28, windowsHide: true });
  return {
    run(...args) {
      const { status, stdout, stderr, error } = spawn(args);
      if (status === 0) return stdout.trimEnd();
      const cause = error?.message ?? /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? `exit code ${status}`;
      throw new NoBase(`"git ${args[0]}" failed: ${cause.replace(/\.?$/, '.')}`);
    },
    attempt(...args) {
      const { status, stdout } = spawn(args);
      return status === 0 ? stdout.trimEnd() : undefined;
    },
  };
}

/** The token travels in the environment, so it is in no file or command line, and goes to GitHub's server alone. */
function environmentFor({ serverUrl, token }: GitAccess): NodeJS.ProcessEnv {
  const { origin, hostname } = new URL(serverUrl);
  const header = `http.${origin}/.extraheader`;
  const credentials = [
    // An empty value drops a header that is set elsewhere. GitHub refuses two.
    [header, ''],
    [header, `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`],
    [`url.${origin}/.insteadOf`, `git@${hostname}:`],
  ];
  // In a container job, the workspace belongs to another user.
  const settings = [['safe.directory', process.env.GITHUB_WORKSPACE ?? process.cwd()], ...(token ? credentials : [])];
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  // These would point the commands that write at the user's own repository.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  for (const [at, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${first + at}`] = key;
    env[`GIT_CONFIG_VALUE_${first + at}`] = value;
  }
  return { ...env, GIT_CONFIG_COUNT: String(first + settings.length), GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
}
