import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { AgentEars, StartPeer } from '../../conformance/peer.js';
import { plivoStream } from '../../transports/carriers/plivo-stream.js';
import { CODECS, type Codec } from '../../transports/codecs.js';
import { startSocketPeer, toPayloads } from './socket-peer.js';

const [text, number, id] = [z.string(), z.number(), z.uuid()];
const event = <Name extends string, Fields extends z.ZodRawShape>(name: Name, fields: Fields) =>
  z.object({ event: z.literal(name), sequenceNumber: number, ...fields });

/** As strict as Plivo's SDK for streams is, which takes no other event. */
const EVENT = z.discriminatedUnion('event', [
  event('start', {
    extra_headers: text,
    start: z.object({
      ...{ callId: id, streamId: id, accountId: text, tracks: z.array(text) },
      mediaFormat: z.object({ encoding: text, sampleRate: number }),
    }),
  }),
  event('media', {
    ...{ streamId: id, extra_headers: text },
    media: z.object({ track: text, timestamp: text, chunk: number, payload: text }),
  }),
  event('dtmf', { streamId: id, extra_headers: text, dtmf: z.object({ track: text, digit: text, timestamp: text }) }),
  event('playedStream', { streamId: id, name: text }),
  event('clearedAudio', { streamId: id }),
]);

function answerPlivo(socket: WebSocket, answer: Parameters<StartPeer>[0]): void {
  const send = (message: object): void => socket.send(JSON.stringify(message));
  let [codec, ears]: [Codec, AgentEars?] = [CODECS.mulaw];
  socket.on('message', (data) => {
    const message = EVENT.parse(JSON.parse(String(data)));
    if (message.event === 'media') ears?.hear(codec.decode(Buffer.from(message.media.payload, 'base64')));
    if (message.event === 'dtmf') ears?.press(message.dtmf.digit);
    if (message.event === 'playedStream') ears?.reachMark(message.name);
    if (message.event !== 'start') return;
    const { streamId, mediaFormat } = message.start;
    const { encoding: contentType, sampleRate } = mediaFormat;
    if (contentType === 'audio/x-l16') codec = CODECS.pcm16;
    ears = answer({
      play(samples): void {
        for (const payload of toPayloads(samples, 6000, codec))
          send({ event: 'playAudio', media: { contentType, sampleRate, payload } });
      },
      clear: () => send({ event: 'clearAudio', streamId }),
      mark: (name) => send({ event: 'checkpoint', streamId, name }),
      hangUp: () => socket.close(1000),
      sendMalformed: () => send({ event: 'playAudio' }),
    });
  });
}

export const plivoPeer: StartPeer = (answer) => startSocketPeer(plivoStream, (socket) => answerPlivo(socket, answer));
