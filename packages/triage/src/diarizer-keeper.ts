// A program that runs the user's diariser, and lets nothing that it started outlive it. hotato waits for a diariser
// without running callbacks, so it could not pass a Ctrl-C on to another process group by itself.
import { spawn } from 'node:child_process';
import { writeSync } from 'node:fs';
import { AS_A_TREE, signalTree } from '@hotato/base/process-tree';

/** How the diariser ended. It is written to the pipe after the diariser's own. */
export interface DiarizerExit {
  /** Why it could not be started. */
  readonly errorCode?: string;
  readonly status?: number | null;
  readonly signal?: string | null;
}

const PIPES = [1, 2, 3];

function end(ending: DiarizerExit): never {
  signalTree(child.pid, 'SIGKILL');
  writeSync(PIPES.length + 1, JSON.stringify(ending));
  process.exit();
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => end({ signal }));
const [program = '', ...args] = process.argv.slice(2);
const child = spawn(program, args, { stdio: ['ignore', ...PIPES], ...AS_A_TREE });
child.on('error', ({ code }: NodeJS.ErrnoException) => end({ errorCode: code }));
child.on('exit', (status, signal) => end({ status, signal }));
