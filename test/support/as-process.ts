import { format } from 'node:util';
import pLimit from 'p-limit';
import { vi } from 'vitest';

/** A process has one working folder and one environment, so programs take turns. */
const inTurn = pLimit(1);

/** Assigning to `process.env` itself would hide the change from `os.homedir()`. */
function replaceEnvironment(variables) {
  for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
  Object.assign(process.env, variables);
}

/** Calls `main` in `cwd` with `env`, and gives what a spawned program would: its exit code and what it printed. */
export const runAsProcess = (main, { cwd, env }) =>
  inTurn(async () => {
    const before = { cwd: process.cwd(), env: { ...process.env } };
    const printed = { stdout: '', stderr: '' };
    process.chdir(cwd);
    replaceEnvironment(env);
    const spies = Object.entries({ stdout: 'log', stderr: 'error' }).flatMap(([stream, method]) => {
      const write = (text) => {
        printed[stream] += text;
        return true;
      };
      return [
        vi.spyOn(process[stream], 'write').mockImplementation(write),
        vi.spyOn(console, method).mockImplementation((...values) => write(`${format(...values)}\n`)),
      ];
    });
    try {
      const status = await main();
      return { status, ...printed, output: printed.stdout + printed.stderr };
    } finally {
      for (const spy of spies) spy.mockRestore();
      replaceEnvironment(before.env);
      process.chdir(before.cwd);
    }
  });
