import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { Conversation } from './conversation.js';

/** Serves a stand-in for the Realtime model on loopback. `onEvent` is given each event that the SDK sends to it. */
export async function startStandIn({ onEvent } = {}) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
    const conversation = new Conversation((event) => socket.send(JSON.stringify(event)));
    socket.on('error', console.error);
    socket.on('close', () => conversation.end());
    socket.on('message', (data) => {
      try {
        const event = JSON.parse(data);
        onEvent?.(event);
        conversation.receive(event);
      } catch (error) {
        conversation.refuse(error.message);
      }
    });
  });
  await once(server, 'listening');
  // The SDK will not connect without a key. The stand-in never reads it.
  return { url: `ws://127.0.0.1:${server.address().port}`, apiKey: 'unused', close: () => server.close() };
}
