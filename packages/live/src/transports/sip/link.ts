import type { Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { waitAtMost } from '../../waiting.js';
import type { Hop } from './lookup.js';
import { cutIntoMessages } from './message.js';
import { closeUdp, createUdp } from './rtp/ports.js';
import type { SipEndpoint } from './sip-call.js';

/** A router forgets a silent UDP flow after half a minute. */
const KEEP_ALIVE_MS = 20_000;
const KEEP_ALIVE = Buffer.from('\r\n\r\n');
const PROBE_AFTER_MS = 400;
const FLUSH_MS = 250;
export const NO_REPLY_MS = 10_000;

/** The socket that carries one call's messages. */
export interface SipLink {
  /** The only address of this machine that it is bound to. */
  readonly local: Hop;
  /** Over a connection, everything goes to the server. */
  send(bytes: Buffer, to: Hop): void;
  close(): Promise<void>;
}

export interface LinkEvents {
  onMessage(bytes: Buffer, from: Hop): void;
  /** `code` is the system's, or `CLOSED` or `TOO_LARGE`. */
  onFault(code: string): void;
}

/** It rejects with the system's error. */
export async function openLink(
  endpoint: SipEndpoint,
  hop: Hop,
  events: LinkEvents,
  signal: AbortSignal,
): Promise<SipLink> {
  const link = await (endpoint.server.transport === 'udp'
    ? openDatagrams(endpoint, hop, events)
    : openStream(endpoint, hop, events, signal));
  const keeping = setInterval(() => link.send(KEEP_ALIVE, hop), KEEP_ALIVE_MS);
  return {
    ...link,
    close(): Promise<void> {
      clearInterval(keeping);
      return link.close();
    },
  };
}

export const readCode = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'CLOSED';

/** Connecting a UDP socket sends nothing, but makes the system choose a route. */
async function findLocalAddress({ host, port }: Hop): Promise<string> {
  const socket = createUdp(host);
  try {
    socket.connect(port, host);
    await once(socket, 'connect');
    return socket.address().address;
  } finally {
    await closeUdp(socket);
  }
}

/** It counts down, since the audio takes its ports from the same range. */
async function bindFreePort(address: string, [lowest, highest]: readonly [number, number]): Promise<UdpSocket> {
  for (let port = highest; ; port--) {
    const socket = createUdp(address);
    try {
      await once(socket.bind(port, address), 'listening');
      return socket;
    } catch (error) {
      await closeUdp(socket);
      if (port === lowest || readCode(error) !== 'EADDRINUSE') throw error;
    }
  }
}

async function openDatagrams({ ports = [0, 0] }: SipEndpoint, server: Hop, events: LinkEvents): Promise<SipLink> {
  const host = await findLocalAddress(server);
  const socket = await bindFreePort(host, ports);
  const sending = new Set<Promise<unknown>>();
  // Only a connected socket is told that nothing listens, and only an unconnected one hears from the call's other servers.
  const probe = createUdp(host).on(
    'error',
    (error) => readCode(error) === 'ECONNREFUSED' && events.onFault('ECONNREFUSED'),
  );
  const probing = setTimeout(() => {
    probe.once('connect', () => probe.send(KEEP_ALIVE)).bind(0, host, () => probe.connect(server.port, server.host));
  }, PROBE_AFTER_MS);
  socket.on('error', (error) => events.onFault(readCode(error)));
  socket.on('message', (bytes, { address, port }) => {
    clearTimeout(probing);
    if (port > 0) events.onMessage(bytes, { host: address, port });
  });
  return {
    local: { host, port: socket.address().port },
    send(bytes, to): void {
      // A datagram that cannot be sent is as one that is lost.
      const sent = new Promise((resolve) => socket.send(bytes, to.port, to.host, resolve));
      sending.add(sent);
      void sent.then(() => sending.delete(sent));
    },
    async close(): Promise<void> {
      clearTimeout(probing);
      await waitAtMost(Promise.all(sending), FLUSH_MS);
      await Promise.all([closeUdp(socket), closeUdp(probe)]);
    },
  };
}

async function openStream(
  { server, ca }: SipEndpoint,
  hop: Hop,
  events: LinkEvents,
  signal: AbortSignal,
): Promise<SipLink> {
  function dial(): Socket {
    const opened = server.transport === 'tls' ? dialSecurely(hop, server.host, ca) : connect(hop);
    const take = cutIntoMessages((bytes) => events.onMessage(bytes, hop));
    return opened
      .setNoDelay()
      .on('error', () => {})
      .on('data', (chunk: Buffer) => {
        if (take(chunk)) return;
        events.onFault('TOO_LARGE');
        opened.destroy();
      });
  }
  let socket = dial();
  try {
    const ready = once(socket, server.transport === 'tls' ? 'secureConnect' : 'connect', { signal });
    if (!(await waitAtMost(ready, NO_REPLY_MS))) throw Object.assign(new Error('No reply'), { code: 'ETIMEDOUT' });
  } catch (error) {
    socket.destroy();
    throw error;
  }
  socket.on('close', () => events.onFault('CLOSED'));
  return {
    local: { host: socket.localAddress as string, port: socket.localPort as number },
    send(bytes): void {
      // The call outlives its connection, and still has to be ended.
      if (!socket.writable) {
        socket.destroy();
        socket = dial();
      }
      socket.write(bytes);
    },
    async close(): Promise<void> {
      await waitAtMost(new Promise<void>((resolve) => socket.end(resolve)), FLUSH_MS);
      socket.destroy();
    },
  };
}

function dialSecurely(hop: Hop, name: string, ca: string | undefined): Socket {
  const tls: typeof import('node:tls') = require('node:tls');
  return tls.connect({ ...hop, ca, servername: isIP(name) ? undefined : name });
}
