import type { WebSocket } from 'ws';
import type { AgentEars, StartPeer } from '../../conformance/peer.js';
import { telnyxStream } from '../../transports/carriers/telnyx-stream.js';
import { CODECS, type Codec } from '../../transports/codecs.js';
import { startSocketPeer, toPayloads } from './socket-peer.js';

const BY_NAME: Record<string, Codec> = { PCMU: CODECS.mulaw, PCMA: CODECS.alaw, L16: CODECS.pcm16 };

/** It answers in the codec that the "start" message names. */
function answerTelnyx(socket: WebSocket, answer: Parameters<StartPeer>[0]): void {
  const send = (message: object): void => socket.send(JSON.stringify(message));
  let [codec, ears]: [Codec, AgentEars?] = [CODECS.mulaw];
  socket.on('message', (data) => {
    const message = JSON.parse(String(data));
    switch (message.event) {
      case 'media':
        return ears?.hear(codec.decode(Buffer.from(message.media.payload, 'base64')));
      case 'dtmf':
        return ears?.press(message.dtmf.digit);
      case 'mark':
        return ears?.reachMark(message.mark.name);
      case 'start': {
        const { encoding, sample_rate: rate } = message.start.media_format;
        codec = BY_NAME[encoding] as Codec;
        ears = answer({
          play(samples): void {
            for (const payload of toPayloads(samples, 30 * rate, codec)) send({ event: 'media', media: { payload } });
          },
          clear: () => send({ event: 'clear' }),
          mark: (name) => send({ event: 'mark', mark: { name } }),
          hangUp: () => socket.close(1000),
          sendMalformed: () => send({ event: 'media', media: { payload: '<audio>' } }),
        });
      }
    }
  });
}

export const telnyxPeer: StartPeer = (answer) =>
  startSocketPeer(telnyxStream, (socket) => answerTelnyx(socket, answer));
