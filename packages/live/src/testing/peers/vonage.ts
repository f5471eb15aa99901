import type { WebSocket } from 'ws';
import type { AgentEars, StartPeer } from '../../conformance/peer.js';
import { vonageStream } from '../../transports/carriers/vonage-stream.js';
import { CODECS } from '../../transports/codecs.js';
import { startSocketPeer } from './socket-peer.js';

function answerVonage(socket: WebSocket, answer: Parameters<StartPeer>[0]): void {
  let ears: AgentEars | undefined;
  socket.on('message', (data: Buffer, isBinary) => {
    if (isBinary) return ears?.hear(CODECS.pcm16.decode(data));
    const { event, digit, payload } = JSON.parse(String(data));
    if (event === 'websocket:dtmf') ears?.press(digit);
    if (event === 'websocket:notify') ears?.reachMark(payload.label);
    if (event !== 'websocket:connected') return;
    ears = answer({
      play: (samples) => socket.send(CODECS.pcm16.encode(samples)),
      clear: () => socket.send('{"action":"clear"}'),
      mark: (label) => socket.send(JSON.stringify({ action: 'notify', payload: { label } })),
      hangUp: () => socket.close(1000),
      sendMalformed: () => socket.send('{"action":'),
    });
  });
}

export const vonagePeer: StartPeer = (answer) =>
  startSocketPeer(vonageStream, (socket) => answerVonage(socket, answer));
