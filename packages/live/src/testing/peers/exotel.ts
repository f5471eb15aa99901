import type { WebSocket } from 'ws';
import type { AgentEars, StartPeer } from '../../conformance/peer.js';
import { exotelStream } from '../../transports/carriers/exotel-stream.js';
import { CODECS } from '../../transports/codecs.js';
import { startSocketPeer, toPayloads } from './socket-peer.js';

/** In samples. A clear lets the piece that is playing finish, so what may be cleared goes in the smallest. */
const [SMALLEST, LARGEST] = [160, 48_000];
const LONGEST_REPLY_SEC = 10;

export function answerExotel(socket: WebSocket, answer: Parameters<StartPeer>[0]): void {
  let ears: AgentEars | undefined;
  socket.on('message', (data) => {
    const { event, stream_sid, start, media, dtmf, mark } = JSON.parse(String(data));
    const send = (reply: string, fields?: object): void =>
      socket.send(JSON.stringify({ event: reply, stream_sid, ...fields }));
    const play = (samples: Int16Array): void => {
      const size = samples.length > LONGEST_REPLY_SEC * Number(start.media_format.sample_rate) ? LARGEST : SMALLEST;
      for (const payload of toPayloads(samples, size, CODECS.pcm16)) send('media', { media: { payload } });
    };
    if (start) {
      ears = answer({
        play,
        clear: () => send('clear'),
        mark: (name) => send('mark', { mark: { name } }),
        hangUp: () => socket.close(1000),
        sendMalformed: () => send('mark'),
      });
    } else if (event === 'media') ears?.hear(CODECS.pcm16.decode(Buffer.from(media.payload, 'base64')));
    else if (event === 'dtmf') ears?.press(dtmf.digit);
    else if (event === 'mark') ears?.reachMark(mark.name);
  });
}

export const exotelPeer: StartPeer = (answer) =>
  startSocketPeer(
    (url) => exotelStream(url, { sampleRate: 24_000 }),
    (socket) => answerExotel(socket, answer),
  );
