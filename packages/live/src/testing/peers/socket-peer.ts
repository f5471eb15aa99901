import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import type { Peer } from '../../conformance/peer.js';
import type { Transport } from '../../transport.js';
import type { Codec } from '../../transports/codecs.js';
import { serve } from '../servers.js';

/** A peer on a WebSocket. `reach` makes the transport that calls it. */
export async function startSocketPeer(
  reach: (url: string) => Transport,
  onCall: (socket: WebSocket, request: IncomingMessage) => void,
): Promise<Peer> {
  let isRefusing = false;
  const server = await serve(onCall, { verifyClient: () => !isRefusing });
  return {
    transport: reach(server.url),
    countOpen: () => server.sockets.size,
    refuse(): void {
      isRefusing = true;
    },
    close: async () => server[Symbol.asyncDispose](),
  };
}

/** The audio in base64, with at most `size` samples in each piece. */
export const toPayloads = (samples: Int16Array, size: number, codec: Codec): string[] =>
  Array.from({ length: Math.ceil(samples.length / size) }, (_, at) =>
    codec.encode(samples.subarray(at * size, (at + 1) * size)).toString('base64'),
  );
