import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { HotatoError } from '@hotato/base';
import type { App } from './view.js';

interface Listening {
  /** Where a browser on this machine finds it, with no slash at the end. */
  readonly url: string;
  readonly port: number;
  /** Lets requests that are under way finish, if they are quick. */
  close(): Promise<void>;
}

const GRACE_MS = 500;
const OWN_ADDRESSES: Readonly<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export const toUrlHost = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

/** The adapter's requests can be copied, as `bodyLimit` does, only if it may replace the whole process's `Request`. */
const toRealRequest = ({ url, method, headers, body, signal }: Request): Request =>
  new Request(url, { method, headers, body, signal, duplex: 'half' } as RequestInit);

export async function listen(app: App, host: string, port: number): Promise<Listening> {
  const server = createServer(
    getRequestListener((request, env) => app.fetch(toRealRequest(request), env), { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new HotatoError('io_error', explainListenError(error as NodeJS.ErrnoException, port));
  }
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${toUrlHost(OWN_ADDRESSES[host] ?? host)}:${bound}`,
    port: bound,
    async close(): Promise<void> {
      const timer = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(timer);
    },
  };
}

function explainListenError({ code }: NodeJS.ErrnoException, port: number): string {
  if (code === 'EADDRINUSE') return `Port ${port} is taken. Stop what is using it, or give another with --port.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}. Give one above 1023 with --port.`;
  return `--host is not an address of this machine (${code}). Give one that is, or leave it out for 127.0.0.1.`;
}
