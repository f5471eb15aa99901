import { setTimeout } from 'node:timers/promises';
import { HotatoError } from '@hotato/base';
import { onShutdown } from '@hotato/base/shutdown';
import { PACER_PROGRAM } from '#pacer-program';
import { CLOSING_MS } from '../waiting.js';
import type { FromThread, ToThread } from './pacer.js';

/** Where the pacer's program runs. However this thread ends, the program first closes its calls. */
export interface PacerHost {
  post(message: ToThread): void;
  /** Call it when no call is open. */
  end(): Promise<unknown>;
}

interface Listeners {
  onMessage(message: FromThread): void;
  onError(error: unknown): void;
}

const POLL_MS = 10;

const loadThreads = (): typeof import('node:worker_threads') => require('node:worker_threads');

export const startRunner = (listeners: Listeners): PacerHost =>
  loadThreads().isMainThread ? startThread(listeners) : startProcess(listeners);

function startThread({ onMessage, onError }: Listeners): PacerHost {
  const thread = new (loadThreads().Worker)(PACER_PROGRAM, { execArgv: [] });
  thread.on('message', onMessage).on('error', onError);
  const post: PacerHost['post'] = (message) => thread.postMessage(message);
  const closed = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const release = onShutdown({
    async stop(): Promise<void> {
      post({ closed });
      for (let ms = 0; ms < CLOSING_MS && Atomics.load(closed, 0) === 0; ms += POLL_MS) await setTimeout(POLL_MS);
    },
    stopNow(isHurried): void {
      post({ closed });
      if (!isHurried) Atomics.wait(closed, 0, 0, CLOSING_MS);
    },
  });
  return {
    post,
    end(): Promise<unknown> {
      release();
      return thread.terminate();
    },
  };
}

/**
 * A worker thread, as in Vitest's `threads` pool, hears no signal and is ended without warning, with any threads of its
 * own. A process outlives it, and sees that it has gone.
 */
function startProcess({ onMessage, onError }: Listeners): PacerHost {
  const { fork }: typeof import('node:child_process') = require('node:child_process');
  const child = fork(PACER_PROGRAM, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // Windows would otherwise kill it with its parent.
    detached: true,
  });
  child.on('message', onMessage).on('error', onError);
  child.on('exit', (code, signal) => {
    const how = signal ? `the signal ${signal}` : `exit code ${code}`;
    onError(new HotatoError('call_failed', `The process that paced the call ended with ${how}. Run the test again.`));
  });
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  return {
    post: (message) => void (child.connected && child.send(message)),
    end(): Promise<unknown> {
      child.kill('SIGKILL');
      return ended;
    },
  };
}
