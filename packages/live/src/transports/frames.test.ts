import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pcmSocket, twilioStream } from '../index.js';
import { serve } from '../testing/index.js';

const field = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.base64String());
const kind = fc.constantFrom('media', 'mark', 'clear', 'stop', '__proto__');
const message = fc.record(
  {
    event: kind,
    type: kind,
    media: fc.oneof(field, fc.record({ payload: field })),
    mark: fc.oneof(field, fc.record({ name: field })),
  },
  { requiredKeys: ['event'] },
);
const frames = fc.array(fc.oneof({ arbitrary: message, weight: 6 }, fc.uint8Array(), fc.string(), fc.json()), {
  maxLength: 6,
});

test.each([
  ['Twilio', twilioStream],
  ['raw PCM', pcmSocket],
])('%s turns any frames into whole samples, or a reason, and never throws', async (_, transport) => {
  let sent = [];
  await using server = await serve((socket) => {
    const sendAll = (streamSid) => {
      for (const frame of sent) socket.send(frame.event ? JSON.stringify({ streamSid, ...frame }) : frame);
      socket.close();
    };
    socket.on('message', (data, isBinary) => {
      if (isBinary || JSON.parse(data).event === 'start') sendAll(isBinary ? undefined : JSON.parse(data).streamSid);
    });
  });
  const property = fc.asyncProperty(frames, async (given) => {
    sent = given;
    const played = [];
    let finish = () => {};
    const ended = new Promise((resolve) => {
      finish = resolve;
    });
    const line = {
      now: 0,
      play: (samples) => played.push(samples),
      clear() {},
      mark() {},
      hangUp: finish,
      fail: finish,
    };
    const connection = await transport(server.url).connect(line, new AbortController().signal);
    connection.send(new Int16Array(160));
    await ended;
    await connection.close();
    for (const samples of played) expect(samples).toBeInstanceOf(Int16Array);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
