import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { StoreSettings } from '@hotato/workspace';
import { CLI, ENV, REPORT_MEMORY } from '../measure.js';

export interface TimedServer {
  /** The milliseconds until the whole answer has come. With a body, it is a POST. */
  time(address: string, body?: object): Promise<number>;
  /** Gives its peak memory in megabytes. */
  stop(): Promise<number>;
}

export async function startServer({ home, database }: StoreSettings): Promise<TimedServer> {
  const token = randomUUID();
  const args = [
    '--require',
    REPORT_MEMORY,
    CLI,
    ...'serve --port 0 --no-open --reviewer bench --format json'.split(' '),
  ];
  const env = { ...ENV, HOTATO_SERVE_TOKEN: token, HOTATO_FLEET_HOME: home, HOTATO_DATABASE_URL: database ?? '' };
  const child = spawn(process.execPath, args, { env });
  const log = text(child.stderr);
  const started = String(await once(child.stdout, 'data'));
  const { url } = JSON.parse(started);
  if (!url) throw new Error(`The server did not start: ${started}`);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return {
    async time(address, body) {
      const start = performance.now();
      const response = await fetch(new URL(address, url), {
        headers,
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(`${address} gave ${response.status}: ${answer}`);
      return performance.now() - start;
    },
    async stop() {
      child.kill('SIGTERM');
      return Number((await log).split('\n').at(-1)) / 1e6;
    },
  };
}
