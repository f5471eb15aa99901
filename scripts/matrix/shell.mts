import { spawnSync } from 'node:child_process';
import { delimiter } from 'node:path';

export interface Outcome {
  readonly status: number | null;
  readonly output: string;
}

export type Shell = (command: string) => Outcome;

export interface Surroundings {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** A user's terminal in `cwd`, with `bins` first on the path and none of this checkout's npm settings. */
export function terminalIn(cwd: string, bins: readonly string[] = [], variables: NodeJS.ProcessEnv = {}): Surroundings {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|path$)/i.test(name));
  const ownPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const PATH = [...bins, ...ownPath].join(delimiter);
  return { cwd, env: { ...Object.fromEntries(inherited), ...variables, PATH, NO_COLOR: '1' } };
}

/** Runs commands as typed in such a terminal. */
export function shellIn(...where: Parameters<typeof terminalIn>): Shell {
  const terminal = terminalIn(...where);
  return (command) => {
    const { status, stdout, stderr } = spawnSync(command, { ...terminal, shell: true, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  };
}

export function check(shell: Shell, command: string, status = 0, text = ''): string {
  const outcome = shell(command);
  if (outcome.status === status && outcome.output.includes(text)) return outcome.output;
  throw new Error(
    `\`${command}\` should exit ${status} with "${text}", and exited ${outcome.status}:\n${outcome.output}`,
  );
}
