import { connect, isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { HotatoError } from '@hotato/base';
import { isSipAddress } from './by-name.js';
import { findSipServer, nameServer } from './sip/address.js';
import { createUdp } from './sip/rtp/ports.js';
import { nameAgentAt } from './socket.js';

const RETRY_MS = 250;
/** What SIP sends to keep a connection alive. Every server drops it. */
const KEEP_ALIVE = '\r\n\r\n';

interface Port {
  readonly host: string;
  readonly port: number;
  readonly protocol?: 'tcp' | 'udp';
}

export const isPortOpen = (port: Port): Promise<boolean> =>
  port.protocol === 'udp' ? takesDatagrams(port) : takesConnections(port);

const takesConnections = ({ host, port }: Port): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 4 * RETRY_MS });
    for (const event of ['connect', 'error', 'timeout']) {
      socket.once(event, () => {
        socket.destroy();
        resolve(event === 'connect');
      });
    }
  });

/** Only a closed port answers, so one that says nothing counts as open. */
function takesDatagrams({ host, port }: Port): Promise<boolean> {
  const socket = createUdp(host);
  return new Promise<boolean>((resolve) => {
    socket.on('error', () => resolve(false));
    socket.once('connect', () =>
      socket.send(KEEP_ALIVE, (error) => (error ? resolve(false) : sleep(RETRY_MS, true).then(resolve))),
    );
    socket.connect(port, host);
  }).finally(() => socket.close());
}

/** It is undefined for a SIP server whose port only its SRV records know. */
function findPort(address: string): (Port & { readonly name: string }) | undefined {
  if (isSipAddress(address)) {
    const server = findSipServer(address);
    const protocol = server.transport === 'udp' ? 'udp' : 'tcp';
    return server.hasPort || isIP(server.host) ? { ...server, protocol, name: nameServer(server) } : undefined;
  }
  const name = nameAgentAt(address);
  const { hostname, port, protocol } = new URL(address);
  return {
    name,
    host: hostname.replace(/^\[|]$/g, ''),
    port: Number(port || (/^(ws|http)s:$/.test(protocol) ? 443 : 80)),
  };
}

interface WaitOptions {
  /** Called once, if the port is not open at the first try. */
  onWait?(address: string): void;
  readonly nextStep?: string;
}

/** Waits until something listens on the agent's port. */
export async function waitForPort(
  address: string,
  limitSec: number,
  { onWait, nextStep = 'Start the agent, and check its log.' }: WaitOptions = {},
): Promise<void> {
  const port = findPort(address);
  const deadline = Date.now() + 1000 * limitSec;
  for (let tries = 1; port && !(await isPortOpen(port)); tries++) {
    if (Date.now() >= deadline)
      throw new HotatoError(
        'backend_unavailable',
        `Nothing listened at ${port.name} within ${limitSec} s. ${nextStep}`,
      );
    if (tries === 1) onWait?.(port.name);
    await sleep(RETRY_MS);
  }
}
