import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { HotatoError } from '@hotato/base';

/** The usual ones for RTP, below those that the system hands out itself. */
const DEFAULT_PORTS = [16_384, 32_767] as const;

export const createUdp = (address: string): Socket => createSocket(isIPv6(address) ? 'udp6' : 'udp4');
export const closeUdp = (socket: Socket): Promise<void> => new Promise((resolve) => socket.close(resolve));

async function bind(address: string, port: number): Promise<Socket | undefined> {
  const socket = createUdp(address);
  try {
    await once(socket.bind({ address, port, exclusive: true }), 'listening');
    // A packet that cannot be sent is a lost packet.
    return socket.on('error', () => {});
  } catch (error) {
    await closeUdp(socket);
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' || code === 'EACCES') return undefined;
    throw new HotatoError(
      'backend_unavailable',
      `Cannot take the call's audio at ${address} (${code}). Check that it is an address of this machine.`,
    );
  }
}

/**
 * Opens an even port for RTP and, if the range has it, the next for RTCP. It starts at random, so that the last of one
 * call's audio does not reach the next call.
 */
export async function openPorts(
  address: string,
  [low, high]: readonly [number, number] = DEFAULT_PORTS,
): Promise<[Socket, ...Socket[]]> {
  const first = low < high ? low + (low % 2) : low;
  const count = Math.floor((high - first) / 2) + 1;
  for (let tried = 0, from = randomInt(count); tried < count; tried++) {
    const port = first + 2 * ((from + tried) % count);
    const rtp = await bind(address, port);
    if (!rtp) continue;
    if (port === high) return [rtp];
    const rtcp = await bind(address, port + 1);
    if (rtcp) return [rtp, rtcp];
    await closeUdp(rtp);
  }
  throw new HotatoError(
    'backend_unavailable',
    `No port from ${low} to ${high} is free for the call's audio. Each call takes two, so widen the range or place fewer calls at once.`,
  );
}
