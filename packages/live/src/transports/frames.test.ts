import { fuzz } from '@hotato/base/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  exotelStream,
  jambonzStream,
  pcmSocket,
  plivoStream,
  telnyxStream,
  twilioStream,
  vonageStream,
} from '../index.js';
import { openWire } from '../testing/wire.js';

/** Some cannot even be turned into text. */
const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant({ toString: null, valueOf: null }));
const likely = (arbitrary) => fc.oneof({ arbitrary, weight: 5 }, anything);
const among = (...values) => likely(fc.constantFrom(...values));
const text = likely(fc.base64String());
const wav = fc
  .uint8Array({ minLength: 30, maxLength: 60 })
  .map((bytes) => btoa(`RIFF$\0\0\0WAVEfmt \x10\0\0\0\x01\0${String.fromCharCode(...bytes)}`));
const sampleRate = among(8000, '8000', 16_000, 64_000);

const mediaEvent = fc.record({
  event: among('media', 'mark', 'clear', 'stop', '__proto__'),
  media: likely(fc.record({ payload: text })),
  mark: likely(fc.record({ name: text })),
});
const plivo = fc.record({
  event: among('playAudio', 'checkpoint', 'clearAudio'),
  name: text,
  media: likely(fc.record({ payload: text, contentType: among('audio/x-mulaw', 'audio/x-l16'), sampleRate })),
});
const vonage = fc.record({ action: among('clear', 'notify'), payload: anything });
const jambonz = fc.record({
  type: among('playAudio', 'playAudio', 'killAudio', 'mark', 'clearMarks', 'disconnect'),
  data: likely(
    fc.record({
      ...{ name: text, id: text, queuePlay: fc.boolean(), sampleRate },
      ...{ audioContent: fc.oneof(text, wav), audioContentType: among('raw', 'wav') },
    }),
  ),
});
const pcm = fc.record({ type: among('clear', 'mark', '__proto__') });
const stray = fc.oneof(mediaEvent, plivo, vonage, jambonz, pcm, fc.uint8Array(), fc.string(), fc.json());

test.each([
  ['Twilio', twilioStream, mediaEvent],
  ['Telnyx', telnyxStream, mediaEvent],
  ['Plivo', plivoStream, plivo],
  ['Vonage', vonageStream, fc.oneof(vonage, fc.uint8Array())],
  ['Exotel', exotelStream, mediaEvent],
  ['jambonz', jambonzStream, jambonz],
  ['raw PCM', pcmSocket, fc.oneof(pcm, fc.uint8Array())],
])('%s turns any frames into whole samples, or a reason, and never throws', async (_, transport, own) => {
  const outcomes = new Set();
  const frames = fc.array(fc.oneof({ arbitrary: own, weight: 6 }, stray), { maxLength: 6 });
  const send = async (given) => {
    await using wire = await openWire(transport);
    const streamSid = (await wire.exchange()).at(-1)?.streamSid;
    await wire.exchange(...given.map((frame) => (frame.event ? { streamSid, ...frame } : frame)));
    if (wire.line.buffered > 0) outcomes.add('audio');
    if (wire.fault) outcomes.add('a reason');
    await wire.wait(1);
    if (wire.fault) expect(wire.fault).toMatch(/^At 0.00 s the agent sent .+\. .+\.$/);
  };
  await fuzz(frames, send, { runs: 80 });
  expect(outcomes).toEqual(new Set(['audio', 'a reason']));
});
