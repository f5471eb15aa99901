// Whatever a peer sends gives a result or a reason. A damaged address is only ever read here, and never dialled.
import { fuzz, mutateBytes, mutateJson, mutateText } from '@hotato/base/testing';
import { splitExport } from '@hotato/conversation';
import { ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { recordSpans } from '../../../test/support/opentelemetry.js';
import { createCallId } from './evidence/call-id.js';
import { Receiver } from './evidence/otlp/receiver.js';
import { sortSpans, surveyTrace } from './evidence/otlp/survey.js';
import { vapiCall } from './index.js';
import { CallLine } from './line.js';
import { serveVendor } from './testing/peers/vendor.js';
import { writeSdp } from './testing/sip-server.js';
import { follow } from './transports/carriers/twilio-webhook/destination.js';
import { readTwiml } from './transports/carriers/twilio-webhook/twiml.js';
import { Dialog } from './transports/sip/dialog.js';
import { sendWithDigest } from './transports/sip/digest.js';
import { describeRefusal } from './transports/sip/faults.js';
import { InCall } from './transports/sip/in-call.js';
import { cutIntoMessages, readMessage, readTag, writeMessage } from './transports/sip/message.js';
import { FarEnd } from './transports/sip/rtp/far-end.js';
import { writePacket } from './transports/sip/rtp/packet.js';
import { receiveOn } from './transports/sip/rtp/receiver.js';
import { Descriptions } from './transports/sip/sdp.js';

const HERE = { address: '127.0.0.1', port: 4000 };

function openLine() {
  const clock = { now: 0 };
  return { clock, line: new CallLine(clock, { sampleRate: 8000 }, createCallId()) };
}

test('TwiML', async () => {
  const documents = [
    '<?xml version="1.0" encoding="UTF-8"?><Response><Say>Hi &amp; welcome</Say><Connect><Stream url="wss://localhost/media?a=1"><Parameter name="tenant" value="test"/></Stream></Connect></Response>',
    '<Response><Pause length="1"/><Redirect method="GET">http://me:pw@[::1]:3000/next</Redirect></Response>',
    '<Response><Start><Stream url="/media"/></Start><Gather/><Redirect>../next#x</Redirect></Response>',
  ];
  const webhook = { known: new URL('https://agent.test/voice'), dialled: new URL('http://127.0.0.1:3000/voice') };
  const read = (text) => {
    const { verb, url } = readTwiml(text);
    // With no opt-in, nothing that it says may lead off this machine.
    expect(follow(verb, url, webhook, webhook).dialled.hostname).toMatch(/^(127\.[\d.]+|\[::1]|(.+\.)?localhost)$/);
  };
  await fuzz(mutateText(...documents), read, { runs: 300 });
});

describe('SIP', () => {
  const write = (first, method, more, body = '') =>
    [
      ...[first, 'Via: SIP/2.0/UDP 127.0.0.1;branch=z9hG4bK1', 'From: "A" <sip:a@127.0.0.1>;tag=1'],
      ...['To: <sip:b@127.0.0.1>;tag=2', 'Call-ID: one', `CSeq: 7 ${method}`, ...more],
      ...[`Content-Length: ${body.length}`, '', body],
    ].join('\r\n');
  const OFFER = writeSdp(4000, { types: '8 0 101', more: ['a=sendonly', 'm=video 4002 RTP/AVP 96'] });
  const ROUTES = ['Contact: <sip:b@127.0.0.1:5070;transport=udp>', 'Record-Route: <sip:127.0.0.2;lr>, <sip:[::1]>'];
  const ANSWER = write('SIP/2.0 200 OK', 'INVITE', [...ROUTES, 'Session-Expires: 90;refresher=uac'], writeSdp(4000));
  const CHALLENGE = 'WWW-Authenticate: Digest realm="a", nonce="n", algorithm=MD5-sess, qop="auth", stale=true';
  const endpoint = { uri: 'sip:b@127.0.0.1', from: 'sip:a@127.0.0.1', username: 'a', password: 'secret' };
  const invite = { method: 'INVITE', uri: endpoint.uri, from: '<sip:a@127.0.0.1>;tag=1', sequence: 1 };

  /** What the caller would send is only written out. A peer must not be able to add a line to it. */
  function expectSendable({ uri = '', routes = [], to, credentials, headers, hop }) {
    const fields = { To: to, Route: routes, ...credentials, ...headers };
    const lines = Object.values(fields)
      .flat()
      .filter((value) => value !== undefined).length;
    expect(String(writeMessage(uri, fields)).split('\r\n')).toHaveLength(lines + 4);
    if (hop) expect(Number.isInteger(hop.port) && hop.port > 0 && hop.port < 65_536).toBe(true);
  }

  async function take(message) {
    readTag(message.headers.to);
    if (message.status >= 300) {
      describeRefusal(endpoint, message);
      const refuse = async (request) => expectSendable(request) ?? message;
      return sendWithDigest(endpoint, () => invite, refuse);
    }
    const answer = message.status ? message : readMessage(Buffer.from(ANSWER));
    const send = (request) => expectSendable(request) ?? { final: Promise.resolve(undefined) };
    const dialog = new Dialog({ send, sendOnce: send }, endpoint, { sequence: 1 }, invite, answer);
    const [descriptions, farEnd] = [new Descriptions(HERE, 4), new FarEnd()];
    const media = { agree: ({ destination }) => destination && farEnd.name(destination) };
    const call = new InCall({ dialog, line: openLine().line, media, descriptions, contact: '<sip:a>' }, answer);
    dialog.acknowledge(invite);
    if (message.status) descriptions.takeAnswer(message.body);
    else call.take(message, expectSendable);
    descriptions.offerAgain();
    await dialog.hangUp();
    return call.stop();
  }

  test('messages, from the stream to the reply', async () => {
    const messages = [
      ANSWER,
      write('SIP/2.0 401 Unauthorized', 'INVITE', [CHALLENGE, 'Warning: 399 a "No"']),
      write('INVITE sip:a SIP/2.0', 'INVITE', [ROUTES[0], 'Supported: timer', 'x: 1800'], OFFER),
      write('REFER sip:a SIP/2.0', 'REFER', ['Refer-To: <sip:+15550100123@127.0.0.3;user=phone?Replaces=x>']),
    ];
    const read = async (text) => {
      const whole = [];
      cutIntoMessages((bytes) => whole.push(bytes))(Buffer.from(text));
      for (const message of [Buffer.from(text), ...whole.slice(1, 3)].map(readMessage))
        if (message) await take(message);
    };
    await fuzz(mutateText(...messages), read, { runs: 400 });
  });

  test('SDP', async () => {
    const read = (body) => {
      const family = body.includes('IP6') ? 6 : 4;
      const descriptions = new Descriptions({ ...HERE, address: family === 6 ? '::1' : HERE.address }, family);
      const { destination } = descriptions.takeOffer(body);
      if (destination) new FarEnd().name(destination);
      expectSendable({ hop: destination });
      expect(descriptions.offerAgain()).toMatch(/^m=audio 4000 /m);
    };
    await fuzz(mutateText(OFFER, writeSdp(4000, { host: 'fe80::1%lo' })), read, { runs: 300 });
  });

  test('RTP', async () => {
    const packet = (sequence, type = 0, bytes = 160) =>
      writePacket({ type, source: 1, sequence, timestamp: 160 * sequence, payload: new Uint8Array(bytes).fill(9) });
    // With little payload, most of the damage falls on the header.
    const damaged = mutateBytes(packet(3, 0, 4), packet(4, 101, 4), packet(5, 8), packet(6, 13, 1));
    const datagram = fc.oneof(
      damaged,
      fc.nat(40).map((sequence) => Buffer.from(packet(sequence))),
    );
    const arrivals = fc.array(fc.tuple(datagram, fc.constantFrom(0, 0, 0.02, 0.7)), { maxLength: 20, size: 'max' });
    const play = (all) => {
      const [{ clock, line }, farEnd] = [openLine(), new FarEnd()];
      farEnd.name(HERE);
      const receive = receiveOn(line, farEnd);
      for (const [bytes, waitSec] of all) {
        receive(bytes, HERE, 101);
        clock.now += waitSec;
        line.playback.advance(clock.now);
      }
      line.playback.advance(clock.now + 1);
      // No timestamp may put audio further ahead than pauses in a bunch of packets could.
      expect(line.playback.runs.at(-1)?.end ?? 0).toBeLessThan(clock.now + 15 * all.length + 1);
      expect(line.ending?.message ?? 'At').toMatch(/^At\b/);
    };
    await fuzz(arrivals, play, { runs: 100 });
  });
});

describe('OTLP', () => {
  const call = { callId: createCallId(), isStepped: false, openedMs: 0, hasCompany: false };
  const spans = recordSpans((tracer) => {
    const root = tracer.startSpan('call', { attributes: { 'call.id': call.callId } });
    const attributes = { 'gen_ai.tool.call.arguments': '{"order":1}', tags: ['a'], count: 2 };
    tracer.startSpan('execute_tool refund', { attributes }, trace.setSpan(ROOT_CONTEXT, root)).addEvent('retry').end();
    root.end();
  });
  const clock = { fromStamp: (wallMs) => wallMs / 1000, fromElapsed: (sec) => sec };
  const receive = (encoding) => (body) => {
    const [receiver, exported] = [new Receiver(0), splitExport(body, encoding)];
    receiver.add(exported, body.length);
    const { own } = surveyTrace(sortSpans(receiver, call, 0), { clock, lengthSec: 1, endedMs: 0 });
    expect(exported.flatMap(({ startMs, endMs }) => [startMs, endMs])).not.toContain(NaN);
    expect(own.length).toBeLessThanOrEqual(exported.length);
  };

  test('JSON', async () => {
    const request = JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(spans)));
    await fuzz(
      mutateJson(request).map((value) => Buffer.from(JSON.stringify(value))),
      receive('json'),
    );
  });

  test('protobuf', () => fuzz(mutateBytes(ProtobufTraceSerializer.serializeRequest(spans)), receive('protobuf')));
});

test("a vendor's refusal", async () => {
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '1');
  let refusal = {};
  await using standIn = await serveVendor({ respond: () => [400, refusal], onCall() {} });
  const agent = vapiCall({ assistantId: 'a', apiKey: 'sk-0123456789', baseUrl: standIn.baseUrl });
  const ask = async (body) => {
    refusal = body;
    const error = await agent.connect(openLine().line, new AbortController().signal).catch((thrown) => thrown);
    expect(error.message).toMatch(/^Vapi placed no call: it answered 400.*\. Check the assistant's id/);
    expect(error.message).not.toMatch(/0123456789|\[object/);
  };
  const examples = [{ message: { toString: 1 } }, { message: { code: 1 } }, { message: 'Two\nlines' }];
  await fuzz(mutateJson({ message: ['No key sk-0123456789', 'No assistant'] }), ask, { runs: 15, examples });
});
