import { scoreCall } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import { callAgent, exotelStream, hangUp, interrupt, jambonzStream } from '../../index.js';
import { buzz, referenceAgent, serve } from '../../testing/index.js';
import { answerExotel } from '../../testing/peers/exotel.js';
import { serveJambonz } from '../../testing/peers/jambonz.js';
import { toPayloads } from '../../testing/peers/socket-peer.js';
import { CODECS } from '../codecs.js';

const script = [interrupt('wait-hold-on', { after: 0.4 }), hangUp()];
const BEHAVIOUR = { greeting: buzz(8), stopAfter: 0.2, answerAfter: Infinity };

async function judge(transport) {
  return scoreCall(await callAgent(transport, { script }), { expect: 'yield', within: 0.8 }).status;
}

describe.concurrent('an agent that clears in time', { retry: 2 }, () => {
  test.each([
    ['passes', 0.2, 'pass'],
    ['fails', 4, 'fail'],
  ])('%s on Exotel with %s s of audio in each message', async (_, pieceSec, status) => {
    const start = referenceAgent(BEHAVIOUR, 8000);
    await using server = await serve((socket) => {
      const play = (samples) => {
        for (const payload of toPayloads(samples, 8000 * pieceSec, CODECS.pcm16))
          socket.send(JSON.stringify({ event: 'media', media: { payload } }));
      };
      answerExotel(socket, ({ clear }) => ({ hear: start({ play, clear }) }));
    });
    expect(await judge(exotelStream(server.url))).toBe(status);
  });

  test.each([
    ['passes', 'one clip', 8, 'pass'],
    ['fails', 'a queue of clips', 2, 'fail'],
  ])("%s on jambonz's SDK with %s", async (_, __, clipSec, status) => {
    const start = referenceAgent(BEHAVIOUR, 8000);
    await using server = await serveJambonz((stream) => {
      const play = (samples) => {
        for (const clip of toPayloads(samples, 8000 * clipSec, CODECS.pcm16))
          stream.playAudio(clip, { queuePlay: true });
      };
      const hear = start({ play, clear: () => stream.killAudio() });
      stream.on('audio', (bytes) => hear(CODECS.pcm16.decode(bytes)));
    });
    expect(await judge(jambonzStream(server.url, { returnSampleRate: 16_000 }))).toBe(status);
  });
});
