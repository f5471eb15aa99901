import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { loadTest, runTest } from '@hotato/conversation';
import { scoreCall } from '@hotato/core';
import { afterEach, describe, test, vi } from 'vitest';
import { folderWith } from '../../../../../test/support/index.js';
import { PROGRAMS } from '../../../../../test/support/programs.js';
import { callAgent, hangUp, interrupt, pause, say, sipCall } from '../../index.js';
import { toPcm } from '../../samples.js';
import { buzz } from '../../testing/index.js';
import { openCall } from '../../testing/open-call.js';
import { startSipServer, writeSdp } from '../../testing/sip-server.js';
import { defer } from '../../waiting.js';

const ACCOUNT = { username: 'tester', password: 'pass "word"' };
const PATIENCE_MS = 10_000;
const sound = (seconds) => toPcm(buzz(seconds / 2));
const answering = (call) => call.answer();
const listKinds = ({ heard }) => [
  ...new Set(heard.map(({ kind, header }) => `${kind} ${parseInt(header('CSeq'), 10)}`)),
];
const tidy = (text) => text.replace(/127\.0\.0\.1:\d+/g, 'HOST');
const explain = (work) => work.then(() => 'It was answered.').catch(({ message }) => tidy(message));

async function dial({ address }, options) {
  const connection = await openCall(sipCall(address, options)).connecting;
  await connection.close();
}

/** A call that has been answered, seen from both of its ends. */
async function establish({ content = undefined, options = undefined, ...settings } = {}) {
  const { promise: answered, resolve: take } = defer();
  const server = await startSipServer(async (call) => take({ call, audio: await call.answer(content) }), settings);
  const { line, connecting } = openCall(sipCall(server.address, options));
  const connection = await connecting;
  const dispose = () => connection.close().then(() => server[Symbol.asyncDispose]());
  return { ...(await answered), server, line, connection, [Symbol.asyncDispose]: dispose };
}

/** Works out the digest anew, as a server does. */
function isSigned(request, name, nonce, algorithm = 'md5') {
  const field = (key) => new RegExp(`\\b${key}="?([^",]+)`).exec(request.header(name) ?? '')?.[1];
  const hash = (text) => createHash(algorithm).update(text).digest('hex');
  const [secret, action] = [hash(`tester:pbx:${ACCOUNT.password}`), hash(request.text.split(' ', 2).join(':'))];
  return field('response') === hash(`${secret}:${nonce}:${field('nc')}:${field('cnonce')}:auth:${action}`);
}
const challenge = (name, nonce, more = '') => `${name}: Digest realm="pbx", nonce="${nonce}", qop="auth"${more}`;

afterEach(() => vi.unstubAllEnvs());

test('a phone number needs the opt-in, and the account comes from the environment', async ({ expect }) => {
  const headers = [challenge('Proxy-Authenticate', 'one')];
  await using server = await startSipServer((call) =>
    isSigned(call.invite, 'Proxy-Authorization', 'one') ? call.answer() : call.reply(407, { headers }),
  );
  const place = () => dial({ address: 'tel:+1 555 010 0123' }, { proxy: `127.0.0.1:${server.port}` });
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '');
  expect(await explain(place())).toMatchInlineSnapshot(
    `"sipCall() to this address places a real call, which the trunk bills and whose tools have their real effects. Set HOTATO_DRIVE_OPT_IN=1 to allow it."`,
  );
  expect(server.heard).toEqual([]);
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '1').stubEnv('HOTATO_SIP_USERNAME', 'tester');
  vi.stubEnv('HOTATO_SIP_PASSWORD', `${ACCOUNT.password}\n`);
  await place();
  expect(listKinds(server)).toEqual(['INVITE 1', 'ACK 1', 'INVITE 2', 'ACK 2', 'BYE 3']);
  expect(server.heard[0].text).toMatch(/^INVITE sip:\+15550100123@127.0.0.1;user=phone .*From: <sip:tester@/s);
});

test('a hosted agent needs the opt-in before its call is registered', async ({ expect }) => {
  await using server = await startSipServer(answering);
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '');
  const options = { proxy: `127.0.0.1:${server.port}`, register: vi.fn(() => 'id') };
  expect(await explain(dial({ address: 'sip:sip.retellai.com' }, options))).toContain('which Retell bills');
  expect([options.register.mock.calls, server.heard]).toEqual([[], []]);
});

describe.concurrent('SIP', () => {
  test('the INVITE names the call, and gives the public address and a port in the range', async ({ expect }) => {
    const options = { from: '+1 555 010 0123', headers: { 'X-Tenant': 'test', 'user-agent': 'mine' } };
    await using open = await establish({
      options: { ...options, publicAddress: '192.0.2.1', ports: [24_100, 24_199] },
    });
    const id = open.line.callId.slice(2);
    const text = tidy(open.call.invite.text)
      .replaceAll(id, 'ID')
      .replace(/[\da-f]{16}|(?<=o=- |Length: )\d+/g, '…')
      .replace(/\b241\d\d\b/g, 'PORT');
    expect(text.split('\r\n')).toMatchInlineSnapshot(`
      [
        "INVITE sip:agent@HOST;transport=udp SIP/2.0",
        "Via: SIP/2.0/UDP 192.0.2.1:PORT;branch=z9hG4bK…;rport",
        "Max-Forwards: 70",
        "From: <sip:+15550100123@127.0.0.1>;tag=…",
        "To: <sip:agent@HOST>",
        "Call-ID: CAID",
        "CSeq: 1 INVITE",
        "Contact: <sip:hotato@192.0.2.1:PORT;transport=udp>",
        "Allow: INVITE, ACK, CANCEL, BYE, OPTIONS, UPDATE, INFO, REFER, NOTIFY",
        "Expires: 35",
        "Supported: timer",
        "Session-Expires: 120",
        "x-hotato-call-id: CAID",
        "traceparent: 00-ID-…-01",
        "X-Tenant: test",
        "user-agent: mine",
        "Content-Type: application/sdp",
        "Content-Length: …",
        "",
        "v=0",
        "o=- … 1 IN IP4 192.0.2.1",
        "s=hotato",
        "c=IN IP4 192.0.2.1",
        "t=0 0",
        "m=audio PORT RTP/AVP 0 8 101",
        "a=rtpmap:0 PCMU/8000",
        "a=rtpmap:8 PCMA/8000",
        "a=rtpmap:101 telephone-event/8000",
        "a=fmtp:101 0-15",
        "a=ptime:20",
        "a=sendrecv",
        "",
      ]
    `);
  });

  test.for(['udp', 'tcp'])('over %s a call is ended by either side', async (transport, { expect }) => {
    await using ours = await establish({ transport });
    await ours.connection.close();
    expect([listKinds(ours.server), ours.server.countOpen()]).toEqual([['INVITE 1', 'ACK 1', 'BYE 2'], 0]);
    await using theirs = await establish({ transport });
    await theirs.call.request('BYE');
    await theirs.connection.close();
    expect([listKinds(theirs.server), theirs.line.ending]).toEqual([['INVITE 1', 'ACK 1', '200 BYE 101'], 'hung-up']);
  });

  test('each call can be registered first, and what that gives is checked as an address is', async ({ expect }) => {
    await using server = await startSipServer(answering);
    await dial(server, { register: async (callId) => `for_${callId}` });
    const [{ text, header }] = server.heard;
    expect(text).toContain(`INVITE sip:for_${header('Call-ID')}@127.0.0.1:`);
    const refusals = [undefined, '911', '+15550100123'].map((user) => explain(dial(server, { register: () => user })));
    expect(await Promise.all(refusals)).toEqual(
      ['must give', 'emergency', 'OPT_IN'].map((part) => expect.stringContaining(part)),
    );
  });

  test.runIf(PROGRAMS.openssl)('over TLS the certificate is checked', async ({ expect }) => {
    const cwd = folderWith();
    const making = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=pbx';
    execFileSync('openssl', [...making.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], { cwd, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name), 'utf8'));
    await using server = await startSipServer(answering, { transport: 'tls', tls: { key, cert } });
    expect(await explain(dial(server))).toMatchInlineSnapshot(
      `"Cannot call the agent at sip:HOST: its certificate is not trusted (DEPTH_ZERO_SELF_SIGNED_CERT). Call it by the name in the certificate, and give a private one in "ca"."`,
    );
    await dial({ address: `sips:agent@127.0.0.1:${server.port}` }, { ca: cert });
    expect(listKinds(server)).toEqual(['INVITE 1', 'ACK 1', 'BYE 2']);
  });

  test('what is lost over UDP is sent again, and a repeat is acted on once', async ({ expect }) => {
    const seen = new Set();
    const intercept = ({ kind }) => kind !== 'ACK' && !seen.has(kind) && Boolean(seen.add(kind));
    await using open = await establish({ intercept });
    const count = (kind) => open.server.heard.filter((message) => message.kind === kind).length;
    open.call.reply(200, { body: writeSdp(open.audio.port) });
    await vi.waitUntil(() => count('ACK') === 2, PATIENCE_MS);
    const { header } = open.call.invite;
    const inCall = `From: ${header('To')};tag=agent\r\nTo: ${header('From')}\r\nCall-ID: ${header('Call-ID')}`;
    const request = (method) =>
      `${method} sip:a SIP/2.0\r\nVia: SIP/2.0/UDP a\r\n${inCall}\r\nCSeq: 5 ${method}\r\n\r\n`;
    for (const method of ['MESSAGE', 'MESSAGE', 'INVITE']) open.call.sendRaw(request(method));
    await vi.waitUntil(() => count('200 INVITE') > 1, PATIENCE_MS);
    expect([count('405 MESSAGE'), open.line.ignored.get('MESSAGE')]).toEqual([2, 1]);
    await open.connection.close();
    expect(open.server.countOpen()).toBe(0);
  });

  test('a proxy and the agent may each challenge, with a stale nonce, and challenge the BYE', async ({ expect }) => {
    const asking = (nonce, more = '') => ({
      headers: ['MD5', 'SHA-256'].map((name) => challenge('WWW-Authenticate', nonce, `, algorithm=${name}${more}`)),
    });
    function intercept(request, reply) {
      if (request.kind === 'ACK') return false;
      if (!isSigned(request, 'Proxy-Authorization', 'edge'))
        reply(407, { headers: [challenge('Proxy-Authenticate', 'edge')] });
      else if (isSigned(request, 'Authorization', 'old', 'sha256')) reply(401, asking('new', ', stale=TRUE'));
      else if (isSigned(request, 'Authorization', 'new', 'sha256')) return false;
      else reply(401, asking('old'));
      return true;
    }
    await using open = await establish({ intercept, options: ACCOUNT });
    await open.connection.close();
    expect([listKinds(open.server).at(-1), open.server.countOpen()]).toEqual(['BYE 8', 0]);
  });

  test('requests in the call follow Record-Route and Contact, and reach an agent that names a dead end', async ({
    expect,
  }) => {
    await using router = await startSipServer(() => {}, { intercept: () => true });
    const near = `<sip:127.0.0.1:${router.port};lr>`;
    const headers = ['Record-Route: <sip:far.test;lr>', `Record-Route: ${near}`, 'Contact: <sip:leg@inner.test>'];
    await using server = await startSipServer(async (call) =>
      call.reply(200, { headers, body: (await call.openAudio()).sdp }),
    );
    await dial(server);
    expect(listKinds(router)).toEqual(['ACK 1', 'BYE 2']);
    expect(router.heard[1].text).toMatch(/^BYE sip:leg@inner.test /);
    expect(router.heard[1].text).toContain(`Route: ${near}\r\nRoute: <sip:far.test;lr>`);
    expect(server.countOpen()).toBe(0);
  });

  test('a second answer from a fork is acknowledged and hung up', async ({ expect }) => {
    await using open = await establish();
    open.call.reply(200, { tag: 'other', body: writeSdp(open.audio.port) });
    expect((await open.server.waitFor('BYE')).header('To')).toMatch(/tag=other$/);
    expect([open.line.ending, open.server.countOpen()]).toEqual([undefined, 1]);
  });

  test('a redirect is followed only to the same callee', async ({ expect }) => {
    await using target = await startSipServer(answering, { transport: 'tcp' });
    let contact = target.address;
    await using server = await startSipServer((call) =>
      call.reply(302, { headers: [`Contact: <${contact}>`], reason: 'Moved' }),
    );
    await dial(server);
    contact = target.address.replace('agent', '+15550100123');
    const refused = await explain(dial(server));
    expect(listKinds(target)).toEqual(['INVITE 2', 'ACK 2', 'BYE 3']);
    contact = `${target.address};user=phone`;
    expect(await explain(dial(server))).toBe(refused);
    contact = server.address;
    expect(await explain(dial(server))).toBe(refused);
    expect(refused).toMatchInlineSnapshot(
      `"Cannot call the agent at sip:HOST: it answered 302 Moved. A redirect is followed only to the same callee, up to three times, and never from TLS to less or to a billed address. Give the final address."`,
    );
  });

  test('each refusal has a next step, and repeats no number or name', async ({ expect }) => {
    const digest = { headers: [challenge('WWW-Authenticate', 'one')], reason: 'Unauthorized' };
    const refusals = [
      [401, digest],
      [401, digest, { username: 'tester' }],
      [401, digest, ACCOUNT],
      [401, { headers: [`${digest.headers[0]}, stale=true`], reason: 'Stale' }, ACCOUNT],
      [407, { headers: ['Proxy-Authenticate: Bearer realm="pbx"'], reason: 'Log in' }, ACCOUNT],
      [403, { reason: 'No calls from 15550100123' }],
      [404, { reason: 'Agent is unknown' }],
      [486, { reason: 'Busy Here' }],
      [488, { reason: 'Not Acceptable Here' }],
      [488, { reason: 'Secure media required' }],
      [503, { reason: 'Service Unavailable' }],
      [599, { reason: 'Odd' }],
    ];
    const messages = refusals.map(async ([status, content, options]) => {
      await using server = await startSipServer((call) => call.reply(status, content));
      return await explain(dial(server, options));
    });
    expect(await Promise.all(messages)).toMatchInlineSnapshot(`
      [
        "Cannot call the agent at sip:HOST: it answered 401 Unauthorized, and asks who is calling. Set HOTATO_SIP_USERNAME and HOTATO_SIP_PASSWORD, or give "username" and "password".",
        "Cannot call the agent at sip:HOST: it answered 401 Unauthorized, and asks for a password too. Set HOTATO_SIP_PASSWORD, or give "password".",
        "Cannot call the agent at sip:HOST: it answered 401 Unauthorized, and refused the username and password. Check them both.",
        "Cannot call the agent at sip:HOST: it answered 401 Stale, and refused the username and password. Check them both.",
        "Cannot call the agent at sip:HOST: it answered 407 Log in, and asks for a kind of authentication that hotato lacks. Let it take digest authentication, with MD5 or SHA-256.",
        "Cannot call the agent at sip:HOST: it answered 403, which means that the caller is not allowed. Check the username and password, that "from" is a caller that the server knows, and that it takes calls from this IP address.",
        "Cannot call the agent at sip:HOST: it answered 404, which means that it knows no such callee. Check the part of the address before the @, and that the server has a route for it.",
        "Cannot call the agent at sip:HOST: it answered 486 Busy Here, which means that the agent is busy. Place fewer calls at once, or check that a trunk or a rule matches this call.",
        "Cannot call the agent at sip:HOST: it answered 488 Not Acceptable Here, which means that it does not take the audio that was offered. Let the agent take G.711 (PCMU or PCMA). It may also want SRTP: hotato sends plain RTP, so let the agent or its trunk take calls without SRTP.",
        "Cannot call the agent at sip:HOST: it answered 488 Secure media required, and demands SRTP. hotato sends plain RTP, so let the agent or its trunk take calls without SRTP.",
        "Cannot call the agent at sip:HOST: it answered 503 Service Unavailable, which means that it is out of service or overloaded. Place fewer calls at once. Check that the agent is running, and registered with its server.",
        "Cannot call the agent at sip:HOST: it answered 599 Odd. Check the server's log.",
      ]
    `);
  });

  test('an answer that cannot be used is hung up', async ({ expect }) => {
    const bodies = [writeSdp(9).replace('AVP', 'SAVP'), writeSdp(9, { types: '9' }), ''];
    const messages = bodies.map(async (body) => {
      await using server = await startSipServer((call) => call.answer({ body }));
      return `${await explain(dial(server))} ${listKinds(server)}`;
    });
    expect(await Promise.all(messages)).toMatchInlineSnapshot(`
      [
        "Cannot call the agent at sip:HOST: it answered, but demands SRTP. hotato sends plain RTP, so let the agent or its trunk take calls without SRTP. INVITE 1,ACK 1,BYE 2",
        "Cannot call the agent at sip:HOST: it answered, but chose no codec that was offered. Let the agent take G.711 (PCMU or PCMA). INVITE 1,ACK 1,BYE 2",
        "Cannot call the agent at sip:HOST: it answered, but gave no description of its audio (SDP). Check the server's log. INVITE 1,ACK 1,BYE 2",
      ]
    `);
  });

  test('a server that is not there, says nothing, or never answers gives a reason', async ({ expect }) => {
    const absent = ['udp', 'tcp'].map(async (transport) => {
      await using server = await startSipServer(answering, { transport });
      return server;
    });
    await using mute = await startSipServer(() => {});
    await using babbling = await startSipServer(
      (call) => call.sendRaw('HTTP/1.1 400 Bad Request\r\n\r\n') || call.dropConnection(),
      { transport: 'tcp' },
    );
    await using ringing = await startSipServer(async (call) => call.reply(183, { body: (await call.openAudio()).sdp }));
    const servers = [...(await Promise.all(absent)), mute, babbling, ringing];
    expect(
      await Promise.all(servers.map((server) => explain(dial(server, { ringTimeout: 0.2 })))),
    ).toMatchInlineSnapshot(`
      [
        "Cannot call the agent at sip:HOST: nothing listens there. Start the agent. Check its port, and that it takes SIP over UDP.",
        "Cannot call the agent at sip:HOST: nothing listens there. Start the agent. Check its port, and that it takes SIP over TCP.",
        "Cannot call the agent at sip:HOST: it did not reply. Check its port, and that it takes SIP over UDP. A firewall may drop calls from this IP address.",
        "Cannot call the agent at sip:HOST: what it sent is not SIP. Check its port, and that it takes SIP over TCP.",
        "Cannot call the agent at sip:HOST: it rang for 0.2 s, and nobody answered. It sent early media, which is not judged: the agent must answer before it speaks. Check that the agent is running, or raise "ringTimeout".",
      ]
    `);
    expect([mute.countOpen(), ringing.countOpen()]).toEqual([0, 0]);
  });

  test.for([
    ['while it rings', (call) => call.reply(180), undefined, ['INVITE 1', 'CANCEL 1', 'ACK 1']],
    ['before any response', () => {}, undefined, ['INVITE 1', 'CANCEL 1', 'ACK 1']],
    [
      'as the answer crosses the CANCEL',
      (call) => call.reply(180),
      answering,
      ['INVITE 1', 'CANCEL 1', 'ACK 1', 'BYE 2'],
    ],
  ])('an abort %s leaves no call open', async ([, onInvite, onCancel, kinds], { expect }) => {
    const incoming = [];
    const intercept = ({ kind }, reply) => {
      if (kind !== 'CANCEL' || !onCancel) return false;
      reply(200);
      return Boolean(onCancel(incoming[0]));
    };
    const take = (call) => {
      incoming.push(call);
      onInvite(call);
    };
    await using server = await startSipServer(take, { intercept });
    const { connecting, abort } = openCall(sipCall(server.address));
    await server.waitFor('INVITE');
    abort();
    await expect(connecting).rejects.toThrow('Aborted');
    await server.waitFor('ACK');
    expect([listKinds(server), server.countOpen()]).toEqual([kinds, 0]);
  });

  test('an abort at any moment leaves no call open', async ({ expect }) => {
    await using server = await startSipServer(async (call) => {
      if (!call.invite.header('Authorization'))
        return call.reply(401, { headers: [challenge('WWW-Authenticate', 'one')] });
      return call.answer();
    });
    for (let turns = 0; turns < 24; turns++) {
      const { connecting, abort } = openCall(sipCall(server.address, ACCOUNT));
      const closed = connecting.then((connection) => connection.close()).catch(({ message }) => message);
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
      abort();
      expect([undefined, 'Aborted']).toContain(await closed);
      expect(server.countOpen()).toBe(0);
    }
  });

  test("the call's timeout hangs up", async ({ expect }) => {
    await using server = await startSipServer(answering);
    const calling = callAgent(sipCall(server.address), { script: [pause(30), say('stop')], timeout: 3 });
    await expect(calling).rejects.toThrow('was not over after 3 s');
    expect([listKinds(server).at(-1), server.countOpen()]).toEqual(['BYE 2', 0]);
  });

  test('a connection that breaks, a flood and a huge message each end the call, with a BYE', async ({ expect }) => {
    const faults = [
      (call) => call.dropConnection(),
      (call) => call.sendRaw('Nonsense\r\n\r\n'.repeat(3000)),
      (call) => call.sendRaw('a'.repeat(100_000)),
    ];
    const messages = faults.map(async (commit) => {
      await using open = await establish({ transport: 'tcp' });
      commit(open.call);
      await vi.waitUntil(() => open.line.ending, PATIENCE_MS);
      await open.connection.close();
      expect(open.server.countOpen()).toBe(0);
      return open.line.ending.message;
    });
    expect(await Promise.all(messages)).toMatchInlineSnapshot(`
      [
        "The call to the agent broke at 0.20 s: it closed the connection. Check the server's log.",
        "The call to the agent broke at 0.20 s: it flooded the line with SIP messages. Look for a loop that sends without end.",
        "The call to the agent broke at 0.20 s: it sent a SIP message of over 16 KB. Check the server's log.",
      ]
    `);
  });

  test('a re-INVITE or an UPDATE moves the audio, changes its codec, and holds it', async ({ expect }) => {
    await using open = await establish();
    const { audio, sdp } = await open.call.openAudio();
    const levels = [];
    audio.listen({ hear: ([sample]) => levels.push(sample), press() {} });
    /** Sends one frame. The two laws round its level differently. */
    async function change(method, content) {
      const { kind, body } = await open.call.request(method, content);
      await open.call.request('OPTIONS');
      open.connection.send(new Int16Array(160).fill(1000));
      await open.call.request('INFO');
      await setTimeout(20);
      return `${kind}: ${body.match(/RTP\/AVP.*|a=(send|recv|inactive).*/g)}; heard ${levels.splice(0).join() || 'nothing'}`;
    }
    expect([
      await change('INVITE', { body: sdp }),
      await change('UPDATE', { body: writeSdp(audio.port, { types: '8' }) }),
      await change('INVITE', { body: `${sdp}a=sendonly\r\n` }),
      await change('INVITE', { ackBody: sdp }),
      await change('INVITE', { body: sdp.replace('AVP', 'SAVP') }),
      await change('UPDATE'),
    ]).toMatchInlineSnapshot(`
      [
        "200 INVITE: RTP/AVP 0 101,a=sendrecv; heard 988",
        "200 UPDATE: RTP/AVP 8,a=sendrecv; heard 1008",
        "200 INVITE: RTP/AVP 0 101,a=recvonly; heard nothing",
        "200 INVITE: RTP/AVP 0 8 101,a=sendrecv; heard 988",
        "488 INVITE: null; heard 988",
        "200 UPDATE: null; heard 988",
      ]
    `);
    expect(open.line.ending).toBeUndefined();
  });

  test('an agent that puts the caller on hold has not yielded', async ({ expect }) => {
    await using server = await startSipServer(async (call) => {
      const [audio, greeting] = [await call.answer(), sound(8)];
      let [frames, isHolding] = [0, false];
      function hear(samples) {
        if (isHolding) return;
        audio.play(greeting.subarray(160 * frames, 160 * ++frames));
        isHolding = samples.some((sample) => sample > 500);
        if (isHolding) call.request('INVITE', { body: writeSdp(audio.port, { more: ['a=sendonly'] }) });
      }
      audio.listen({ hear, press() {} });
    });
    const script = [interrupt('stop', { after: 0.5 }), hangUp()];
    const call = await callAgent(sipCall(server.address), { script, timeout: 9 });
    // A busy machine would give a reason of its own.
    const score = scoreCall({ ...call, live: { ...call.live, latenessSec: 0, stalls: [] } }, { expect: 'yield' });
    expect(score.reason).toMatch(/^The agent had the call on hold from [\d.]+ s, and could not hear the caller\.$/);
  });

  test.for(['UPDATE', 'INVITE'])(
    'the session is refreshed by %s until the agent forgets it',
    async (method, { expect }) => {
      const headers = ['Session-Expires: 1;refresher=uac', `Allow: BYE, ${method}`];
      const intercept = ({ kind, header }, reply) => {
        const sequence = parseInt(header('CSeq'), 10);
        if (kind === 'ACK' || kind === 'BYE' || sequence === 2) return false;
        if (sequence === 1) reply(422, { headers: ['Min-SE: 1800'] });
        else reply(sequence === 3 ? 200 : 481, { headers });
        return true;
      };
      await using open = await establish({ content: { headers }, intercept });
      expect(open.call.invite.header('Session-Expires')).toBe('1800');
      await vi.waitUntil(() => open.line.ending, PATIENCE_MS);
      expect(listKinds(open.server)).toEqual(expect.arrayContaining([`${method} 3`, `${method} 4`]));
      expect(open.line.ending.message).toBe(
        'At 0.20 s the agent no longer knew of the call, and had not hung up. Check its log.',
      );
    },
  );

  test('early media is never judged, and a refusal after it gives no verdict', async ({ expect }) => {
    const announcing = (status) => async (call) => {
      const { audio, sdp } = await call.openAudio();
      call.reply(183, { body: sdp });
      audio.play(sound(1));
      await setTimeout(500);
      call.reply(status);
    };
    await using answered = await startSipServer(announcing(200));
    await using refused = await startSipServer(announcing(480));
    const place = ({ address }) => explain(callAgent(sipCall(address), { script: [pause(1), hangUp()] }));
    expect(await Promise.all([answered, refused].map(place))).toMatchInlineSnapshot(`
      [
        "The agent at sip:HOST stayed silent for the whole call (1.20 s). The call was answered, but no RTP arrived. Behind NAT or in a container, give sipCall() "publicAddress" and "ports", and let UDP in on those ports.",
        "Cannot call the agent at sip:HOST: it answered 480 Status, which means that nobody took the call. Check that the agent is running, and registered with its server.",
      ]
    `);
  });

  test('a REFER is a hand-off, whose target is never dialled', async ({ expect }) => {
    await using target = await startSipServer(answering);
    const referTo = `Refer-To: <sip:+1-555-010-0123@127.0.0.1:${target.port}>`;
    await using server = await startSipServer(async (call) => {
      const audio = await call.answer();
      audio.play(sound(0.5));
      let quietFrames = Number.NEGATIVE_INFINITY;
      const hear = (samples) => {
        quietFrames = samples.some((sample) => sample > 500) ? 0 : quietFrames + 1;
        if (quietFrames === 60) call.request('REFER', { headers: [referTo] });
      };
      audio.listen({ hear, press() {} });
    });
    const call = await callAgent(sipCall(server.address), { script: [say('stop')] });
    const assertions = [{}, { to: '+15550100123' }, { to: 'billing' }, { absent: true }];
    const deterministic = assertions.map((fields, index) => ({ id: `a${index}`, kind: 'handoff', ...fields }));
    const { runs } = await runTest(loadTest({ id: 'test', assertions: { deterministic } }), [call], {});
    expect(runs[0].assertions.results.map(({ status, seen }) => `${status}: ${seen}`)).toMatchInlineSnapshot(`
      [
        "PASS: It was handed off to "sip:…@127.0.0.1".",
        "PASS: It was handed off to "sip:…@127.0.0.1".",
        "FAIL: It was handed off to "sip:…@127.0.0.1".",
        "FAIL: It was handed off to "sip:…@127.0.0.1".",
      ]
    `);
    expect(listKinds(server)).toEqual(['INVITE 1', 'ACK 1', '202 REFER 101', 'NOTIFY 2', 'BYE 3']);
    expect(target.heard).toEqual([]);
  });
});
