import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeSdp } from '../../testing/sip-server.js';
import { listChallenges, writeDigest } from './digest.js';
import { cutIntoMessages, MAX_MESSAGE_BYTES, readAddresses, readMessage, readUri } from './message.js';
import { Descriptions } from './sdp.js';

const SDP = writeSdp(4000);
const MESSAGE = [
  'SIP/2.0 401 Unauthorized',
  'v: SIP/2.0/UDP [::1]:5060;branch=z9hG4bK1;rport=5060',
  'f: "A, <B>" <sip:me@my_host>;tag=1',
  'TO : <tel:+15550100123>;tag=2',
  'i: one',
  'CSeq: 7 INVITE',
  'Record-Route: <sip:a.test;lr>,\r\n <sip:[::1]:5070;lr=on>',
  'Record-Route: <sip:c.test;lr>',
  'Refer-To: <sip:%ZZ@c.test?Replaces=x>',
  'WWW-Authenticate: Digest realm="a, \\"b\\"", nonce="n", algorithm=SHA-256, qop="auth-int, auth"',
  'WWW-Authenticate: Digest Realm="a",nonce="m",qop=auth',
  'WWW-Authenticate: Basic realm="a"',
  `l: ${SDP.length}`,
  '',
  SDP,
].join('\r\n');
const read = (text) => readMessage(Buffer.from(text));
const describing = () => new Descriptions({ address: '127.0.0.1', port: 5000 }, 4);

test('short names, folded lines and repeated headers are read', () => {
  const message = read(MESSAGE);
  expect(message).toMatchObject({ status: 401, sequence: 7, method: 'INVITE', body: SDP });
  expect(readAddresses(message.headers['record-route']).map(({ uri }) => readUri(uri).host)).toEqual([
    'a.test',
    '[::1]',
    'c.test',
  ]);
  expect(listChallenges(message).map(({ fields }) => fields.realm)).toEqual(['a', 'a, "b"']);
});

describe('a stream', () => {
  test('gives the same messages wherever it is cut', () => {
    const stream = Buffer.from(`\r\n\r\n${MESSAGE}\r\n${MESSAGE}${MESSAGE}`);
    const property = fc.property(fc.array(fc.nat(stream.length)), (cuts) => {
      const messages = [];
      const take = cutIntoMessages((bytes) => messages.push(String(bytes)));
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      for (const [index, from] of edges.entries()) take(stream.subarray(from, edges[index + 1]));
      expect(messages).toEqual([MESSAGE, MESSAGE, MESSAGE]);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([
    ['a head with no end', 'a'.repeat(MAX_MESSAGE_BYTES + 1)],
    ['the promise of a huge body', 'BYE sip:a SIP/2.0\r\nContent-Length: 99999999999\r\n\r\n'],
  ])('is given up at %s', (_, text) => expect(cutIntoMessages(() => {})(Buffer.from(text))).toBe(false));
});

test.each([
  ['MD5', '8ca523f5e9506fed4657c9700eebdbec'],
  ['SHA-256', '753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1'],
])("a digest with %s is that of RFC 7616's example", (algorithm, response) => {
  const nonce = '7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v';
  const cnonce = 'f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ';
  const signed = { username: 'Mufasa', password: 'Circle of Life', method: 'GET', uri: '/dir/index.html' };
  const challenge = { realm: 'http-auth@example.org', qop: 'auth, auth-int', algorithm, nonce };
  expect(writeDigest(challenge, { ...signed, cnonce, count: 1 })).toContain(`response="${response}"`);
});

describe('a session description', () => {
  const destination = { address: '127.0.0.1', port: 4000 };
  test.each([
    [SDP, { destination, codec: 'mulaw', keysType: 101 }],
    [writeSdp(4000, { types: '9 8 0' }), { destination, codec: 'alaw' }],
    [SDP.replaceAll('101', '96').replaceAll('\r', ''), { destination, codec: 'mulaw', keysType: 96 }],
    [SDP.replace('event/8000', 'event/48000'), { destination, codec: 'mulaw' }],
    [
      `${SDP}c=IN IP4 127.0.0.2\r\n`,
      { destination: { ...destination, address: '127.0.0.2' }, codec: 'mulaw', keysType: 101 },
    ],
    [`${SDP}a=sendonly\r\n`, { codec: 'mulaw', keysType: 101 }],
    [writeSdp(4000, { host: '0.0.0.0' }), { codec: 'mulaw', keysType: 101 }],
    [SDP.replace('AVP', 'SAVP'), 'srtp'],
    [writeSdp(0), 'declined'],
    [writeSdp(4000, { types: '9' }), 'codec'],
    [writeSdp(4000, { host: '::1' }), 'address'],
    ['', 'none'],
  ])('number %# gives its terms', (sdp, terms) => expect(describing().takeAnswer(sdp)).toEqual(terms));

  test('is answered stream for stream, and its version goes up only with a change', () => {
    const descriptions = describing();
    const offer = `${writeSdp(4000, { types: '8 101', more: ['a=sendonly'] })}m=video 4002 RTP/AVP 97\r\n`;
    descriptions.takeOffer(offer);
    descriptions.takeOffer(offer);
    expect(descriptions.latest.replace(/o=- \d+/, 'o=- ID').split('\r\n')).toMatchInlineSnapshot(`
      [
        "v=0",
        "o=- ID 2 IN IP4 127.0.0.1",
        "s=hotato",
        "c=IN IP4 127.0.0.1",
        "t=0 0",
        "m=audio 5000 RTP/AVP 8 101",
        "a=rtpmap:8 PCMA/8000",
        "a=rtpmap:101 telephone-event/8000",
        "a=fmtp:101 0-15",
        "a=ptime:20",
        "a=recvonly",
        "m=video 0 RTP/AVP 97",
        "",
      ]
    `);
    expect(descriptions.offerAgain()).toMatch(/ 3 IN IP4 .*RTP\/AVP 0 8 101.*a=sendrecv\r\nm=video 0 /s);
  });
});
