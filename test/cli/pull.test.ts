import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { readEvidence } from '@hotato/conversation';
import { PLATFORMS, recordBeside, scoreCall, withAudio } from '@hotato/core';
import { exitCodeOfPull, pullCalls, readWebhook, resolveAccess, VENDORS } from '@hotato/platforms';
import { describe, expect, test } from 'vitest';
import { expectToFitSchema, folderWith, ROOT } from '../support/index.js';
import { MONO, STEREO, SWAPPED, startPlatform, TURNS, withChannels } from '../support/platform.js';
import { ACCOUNT_SID, KEY, REPLIES } from '../support/platform-replies.js';

const DAY_SEC = 86_400;

async function account(context, platform, calls, intercept) {
  const server = await startPlatform(context, platform, calls, intercept);
  const vendor = VENDORS[platform];
  const folder = folderWith();
  const pull = ({ apiKey = KEY, ...request } = {}) =>
    pullCalls(resolveAccess(vendor, { apiKey, accountSid: ACCOUNT_SID, baseUrl: server.url }, {}), {
      folder,
      since: Date.now() / 1000 - DAY_SEC,
      maxMb: 10,
      allowMono: vendor.isMono,
      agentId: vendor.agentFilter === 'required' ? 'agent' : undefined,
      ...request,
    });
  return { ...server, folder, pull, files: () => readdirSync(folder).sort() };
}

const statusesOf = ({ calls }) => calls.map(({ status }) => status);
const many = (count) => Array.from({ length: count }, () => ({}));

function dropHalfway(response, audio) {
  response
    .writeHead(200, { 'content-length': audio.length })
    .write(audio.subarray(0, 50_000), () => response.destroy());
  return true;
}

describe.concurrent.each(PLATFORMS)('%s', (platform) => {
  const { isMono, title } = VENDORS[platform];
  const audio = isMono ? MONO : STEREO;

  test('follows every page back to --since, and fetches nothing twice', async (context) => {
    const old = { startedMs: Date.now() - 3000 * DAY_SEC };
    const { pull, downloads, files } = await account(context, platform, [...many(7), old]);
    expect(statusesOf(await pull({ limit: 3 }))).toEqual(['pulled', 'pulled', 'pulled']);
    const pulled = await pull();
    expect(statusesOf(pulled)).toEqual(['kept', 'kept', 'kept', 'pulled', 'pulled', 'pulled', 'pulled']);
    expect(pulled.listError).toBeUndefined();
    expect(downloads.map(({ id }) => id).sort()).toEqual(['c0', 'c1', 'c2', 'c3', 'c4', 'c5', 'c6']);
    expect(files()).toHaveLength(14);
  });

  test('saves the audio as it came, with the transcript and tool calls beside it', async (context) => {
    const { pull, folder, calls } = await account(context, platform, many(2));
    const [saved] = (await pull({ callIds: ['c1'] })).calls;
    expect(saved).toEqual({
      id: 'c1',
      status: 'pulled',
      audio: join(folder, `${platform}-c1.wav`),
      isMono: Boolean(isMono),
    });
    expect(readFileSync(saved.audio).equals(audio)).toBe(true);
    const { record, transcriptPath } = recordBeside(saved.audio);
    expectToFitSchema(record, 'call');
    expect(record.started_at).toBe(new Date(calls[1].startedMs).toISOString());
    expect(JSON.stringify(record)).not.toContain('secret');

    const { transcript, trace } = isMono ? loadCall({ transcript: transcriptPath }) : loadCall(saved.audio);
    expect(transcript?.map(({ role, text }) => `${role}: ${text}`)).toEqual(
      platform === 'twilio' ? undefined : ['agent: We are open from nine', 'caller: Wait hold on'],
    );
    const hasTools = ['vapi', 'retell', 'elevenlabs', 'cartesia'].includes(platform);
    expect(trace?.spans[0]).toEqual(
      hasTools
        ? expect.objectContaining({ name: 'refund', payload: expect.objectContaining({ arguments: { order: 7 } }) })
        : undefined,
    );
    if (platform === 'cartesia') expect(trace.spans[0].payload.result).toBe('done');
  });

  test('has nothing to do for an empty list', async (context) => {
    const { pull, files } = await account(context, platform, []);
    const pulled = await pull();
    expect([pulled.calls, exitCodeOfPull(pulled), files()]).toEqual([[], 0, []]);
  });

  test('does not take a reply with no list for an empty one', async (context) => {
    const { pull } = await account(context, platform, [], (_, response) => response.end('{"error":"moved"}'));
    await expect(pull()).rejects.toThrow('is not a list of calls');
  });

  test('says that a key was refused, once, and does not show it', async (context) => {
    const { pull, requests } = await account(context, platform, many(1));
    const { message } = await pull({ apiKey: 'wrong-key' }).catch((error) => error);
    expect(message).toContain(`${title} refused the key from --api-key (401).`);
    expect(message).not.toContain('wrong-key');
    expect(requests).toHaveLength(1);
  });

  test('waits as long as a 429 asks', async (context) => {
    const times = [];
    const { pull } = await account(context, platform, many(1), (_, response) => {
      return times.push(Date.now()) === 1 && response.writeHead(429, { 'retry-after': '2' }).end();
    });
    expect(statusesOf(await pull())).toEqual(['pulled']);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000);
  });

  test('sends no key to the second host, or along a redirect back', async (context) => {
    const server = await account(context, platform, many(1), (request, response, isStorage) => {
      if (isStorage) return response.writeHead(307, { location: `${server.url}/back` }).end();
      return request.url === '/back' && response.end(audio);
    });
    expect(statusesOf(await server.pull())).toEqual(['pulled']);
    const redirected = [...server.downloads, ...server.requests.filter(({ url }) => url === '/back')];
    expect(redirected).toHaveLength(2);
    for (const { headers } of redirected) expect(Object.keys(headers).join()).not.toMatch(/authorization|key/);
  });

  test('does not follow a redirect of its list', async (context) => {
    const server = await account(context, platform, many(1), (_, response) =>
      response.writeHead(307, { location: server.storage }).end(),
    );
    await expect(server.pull()).rejects.toThrow('a key follows no redirect');
    expect(server.downloads).toEqual([]);
  });

  test('skips a call with no recording, and one that has not ended', async (context) => {
    const { pull } = await account(context, platform, [{ audio: null }, { isLive: true }, {}]);
    const pulled = await pull();
    expect(pulled.calls).toMatchObject([
      { status: 'skipped', reason: expect.stringContaining('no recording') },
      { status: 'skipped', reason: expect.stringContaining('has not ended') },
      { status: 'pulled' },
    ]);
    expect([exitCodeOfPull(pulled), exitCodeOfPull(await pull({ limit: 2 }))]).toEqual([0, 2]);
  });

  test('starts a dropped download again, and leaves nothing of one that keeps dropping', async (context) => {
    let drops = 0;
    const { pull, files } = await account(context, platform, many(2), ({ url }, response, isStorage) => {
      return isStorage && (url.startsWith('/c1') || drops++ === 0) && dropHalfway(response, audio);
    });
    const [saved, lost] = (await pull()).calls;
    expect(readFileSync(saved.audio).equals(audio)).toBe(true);
    expect(lost).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/^The connection to [\d.:]+ failed/),
    });
    expect(files()).toEqual([`${platform}-c0.call.json`, `${platform}-c0.wav`]);
  });

  test('reads the id in an end-of-call webhook, and tells other events and bodies from it', () => {
    const read = (body) =>
      readWebhook(VENDORS[platform], typeof body === 'string' ? body : JSON.stringify(body), 'body');
    expect(read(REPLIES[platform].webhook('c7'))).toBe('c7');
    expect(read(REPLIES[platform].otherEvent)).toBeUndefined();
    for (const other of [{}, [], null, 'a=b']) expect(() => read(other)).toThrow(`is not a webhook from ${title}`);
  });
});

describe.concurrent('channel order', () => {
  const UNKNOWN = { status: 'failed', reason: expect.stringContaining('which channel is the caller') };

  test.for([
    ['retell', {}, 0, 'transcript'],
    ['retell', { audio: SWAPPED }, 1, 'transcript'],
    ['retell', { audio: SWAPPED, isScrubbed: true }, 1, 'transcript'],
    ['cartesia', { audio: SWAPPED }, 1, 'transcript'],
    ['vapi', { turns: undefined }, 0, 'platform'],
    ['twilio', { direction: 'trunking-originating' }, 0, 'platform'],
    ['twilio', { direction: 'trunking-terminating', audio: SWAPPED }, 1, 'platform'],
  ])(
    '%s puts the caller on channel 0, whatever the flag says (%#)',
    async ([platform, call, channel, from], context) => {
      const { pull } = await account(context, platform, [call]);
      const [{ audio }] = (await pull({ callerChannel: 1 - channel })).calls;
      expect(readFileSync(audio).equals(STEREO)).toBe(true);
      expect(recordBeside(audio).record.original_order).toEqual({ caller_channel: channel, known_from: from });
    },
  );

  test.for([
    ['retell', { turns: undefined }],
    ['retell', { turns: TURNS.map((turn) => ({ ...turn, start: 0, end: 7 })) }],
    ['vapi', {}],
    ['twilio', { direction: 'outbound-api' }],
    ['twilio', { direction: 'outbound-dial' }],
    ['twilio', { from: 'sip:agent@example.com' }],
    ['twilio', { conferenceSid: 'CF1' }],
  ])('%s does not guess, but takes the flag and a correction of it (%#)', async ([platform, call], context) => {
    const { pull, files } = await account(context, platform, [{ ...call, audio: SWAPPED }]);
    expect((await pull()).calls).toMatchObject([UNKNOWN]);
    expect(files()).toEqual([]);
    await pull({ callerChannel: 0 });
    const [{ audio }] = (await pull({ callerChannel: 1 })).calls;
    expect(readFileSync(audio).equals(STEREO)).toBe(true);
    expect(statusesOf(await pull())).toEqual(['kept']);
  });

  test('a mono platform has two channels of unknown order mixed, so that they get no verdict', async (context) => {
    const [{ audio, isMono }] = (await (await account(context, 'bland', [{ audio: SWAPPED }])).pull()).calls;
    expect([isMono, withAudio(audio, ({ channels }) => channels)]).toEqual([true, 1]);
  });

  test('an MP3 is kept as one, unless its channels must be swapped', async (context) => {
    const mp3 = readFileSync(join(ROOT, 'test/audio/call.mp3'));
    const calls = [{ audio: mp3 }, { audio: mp3, direction: 'trunking-terminating' }];
    const [kept, swapped] = (await (await account(context, 'twilio', calls)).pull()).calls;
    expect([kept.audio.slice(-4), swapped.audio.slice(-4)]).toEqual(['.mp3', '.wav']);
    const momentOf = (...args) => scoreCall(loadCall(...args), { expect: 'yield' }).moment;
    expect(momentOf(kept.audio)).toBeDefined();
    expect(momentOf(swapped.audio, { callerChannel: 1 })).toEqual(momentOf(kept.audio));
  });
});

describe.concurrent('a pull', () => {
  test.for(['vapi', 'retell', 'twilio'])(
    'from %s takes a mono recording only when allowed',
    async (platform, context) => {
      const twice = withChannels(MONO, 0, 0);
      const { pull } = await account(context, platform, [{ audio: MONO, isMono: true }, { audio: twice }]);
      const refused = { status: 'failed', reason: expect.stringContaining('--allow-mono') };
      expect((await pull()).calls).toMatchObject([refused, refused]);
      expect((await pull({ allowMono: true })).calls).toMatchObject([{ isMono: true }, { isMono: true }]);
      expect((await pull()).calls).toMatchObject([refused, refused]);
    },
  );

  test.for([
    ['a web page', Buffer.from('<html>Sign in</html>'), 'Cannot read the recording: it holds a web page'],
    ['a cut-off file', STEREO.subarray(0, 100_000), 'is cut off'],
    ['three channels', withChannels(STEREO, 0, 1, 1), 'more than two channels'],
    ['a file over the limit', Buffer.concat([STEREO, Buffer.alloc(2 ** 20)]), 'over the limit of 1 MB'],
  ])('does not save %s', async ([, audio, reason], context) => {
    const { pull, files } = await account(context, 'retell', [{ audio }]);
    expect((await pull({ maxMb: 1 })).calls).toMatchObject([
      { status: 'failed', reason: expect.stringContaining(reason) },
    ]);
    expect(files()).toEqual([]);
  });

  test('counts a recording that its storage has lost as a failure, and shows no signed URL', async (context) => {
    const { pull } = await account(
      context,
      'vapi',
      many(1),
      (_, response, isStorage) => isStorage && response.writeHead(404).end(),
    );
    const { calls } = await pull();
    expect(calls).toMatchObject([
      { status: 'failed', reason: expect.stringContaining('would not give the recording (404)') },
    ]);
    expect(calls[0].reason).not.toContain('signed-secret');
  });

  test('gives up on a loop of redirects', async (context) => {
    const { pull } = await account(
      context,
      'vapi',
      many(1),
      ({ url }, response, isStorage) => isStorage && response.writeHead(302, { location: url }).end(),
    );
    expect((await pull()).calls[0].reason).toContain('more than 5 redirects');
  });

  test("sends the key with a recording's URL on the API's own host", async (context) => {
    const server = await account(context, 'bland', many(1), ({ url, headers }, response) => {
      return url === '/v1/recordings/c0' && response.writeHead(headers.authorization === KEY ? 200 : 401).end(MONO);
    });
    server.calls[0].url = `${server.url}/v1/recordings/c0`;
    expect(statusesOf(await server.pull())).toEqual(['pulled']);
  });

  test('makes no path or request of an unsafe id', async (context) => {
    const { pull, requests, files } = await account(context, 'retell', [{ id: '../up' }, { id: 'a/b' }]);
    expect(statusesOf(await pull())).toEqual(['failed', 'failed']);
    await expect(pull({ callIds: ['../up'] })).rejects.toThrow('only letters');
    expect([requests.length, files()]).toEqual([1, []]);
  });

  test('overwrites no file that it did not save, and fetches deleted audio again', async (context) => {
    const { pull, folder } = await account(context, 'vapi', many(3));
    for (const name of ['vapi-c0.wav', 'vapi-c1.call.json']) writeFileSync(join(folder, name), '{}');
    rmSync((await pull()).calls[2].audio);
    expect(statusesOf(await pull())).toEqual(['failed', 'failed', 'pulled']);
    for (const name of ['vapi-c0.wav', 'vapi-c1.call.json'])
      expect(readFileSync(join(folder, name), 'utf8')).toBe('{}');
  });

  test('clears what a killed pull left, but not what a running one holds', async (context) => {
    const { pull, folder, files } = await account(context, 'vapi', many(1));
    for (const name of ['.pulling-old', '.pulling-new']) mkdirSync(join(folder, name));
    utimesSync(join(folder, '.pulling-old'), 0, 0);
    await pull();
    expect(files()).toEqual(['.pulling-new', 'vapi-c0.call.json', 'vapi-c0.wav']);
  });

  test('stops asking once a limit will not lift', async (context) => {
    const tomorrow = new Date(Date.now() + 1000 * DAY_SEC).toUTCString();
    const { pull, requests } = await account(context, 'retell', many(12), ({ url }, response) => {
      return url.includes('get-call') && response.writeHead(429, { 'retry-after': tomorrow }).end();
    });
    const { calls } = await pull();
    expect(calls.filter(({ reason }) => reason.includes('a wait of 1440 minutes'))).toHaveLength(12);
    expect(requests.filter(({ url }) => url.includes('get-call')).length).toBeLessThanOrEqual(4);
  });

  test('keeps the calls of a list that repeats itself, and says that it broke off', async (context) => {
    const page = JSON.stringify({ items: [{ call_id: 'c0' }], has_more: true, pagination_key: 'same' });
    const { pull } = await account(
      context,
      'retell',
      many(1),
      ({ url }, response) => url.includes('list') && response.end(page),
    );
    expect(await pull()).toMatchObject({
      calls: [{ status: 'pulled' }],
      listError: expect.stringContaining('same page twice'),
    });
  });

  test("loses no Vapi call that shares a page's last millisecond", async (context) => {
    const shared = { startedMs: Date.now() - 2.5 * 3_600_000 };
    const { pull } = await account(context, 'vapi', [{}, {}, shared, shared, {}]);
    expect((await pull()).calls).toHaveLength(5);
  });

  test.for([
    ['vapi', 'assistantId=a1'],
    ['retell', '"agent":[{"agent_id":"a1"}]'],
    ['elevenlabs', 'agent_id=a1'],
    ['millis', 'agent_id=a1'],
  ])('from %s asks for one agent', async ([platform, filter], context) => {
    const { pull, requests } = await account(context, platform, []);
    await pull({ agentId: 'a1' });
    expect(requests[0].url + requests[0].body).toContain(filter);
  });

  test("finds a Twilio recording by its call's id", async (context) => {
    const { pull } = await account(context, 'twilio', many(2));
    expect((await pull({ callIds: ['CAc1'] })).calls).toMatchObject([{ id: 'c1', status: 'pulled' }]);
    await expect(pull({ callIds: ['CAc9'] })).rejects.toThrow('Twilio has no recording of CAc9');
  });
});

describe('the record beside a recording', () => {
  test.for([
    ['vapi', '/call/c0'],
    ['retell', '/v2/get-call/c0'],
  ])("gives the evidence that %s's own reply gives, and its stack", async ([platform, path], context) => {
    const { pull, url } = await account(context, platform, many(1));
    const [{ audio }] = (await pull()).calls;
    const reply = await (await fetch(url + path, { headers: VENDORS[platform].headers(KEY) })).json();
    const { transcript, trace, stack } = loadCall(audio);
    expect({ transcript, trace, stack }).toEqual({ ...readEvidence({ transcript: reply }), stack: platform });
    const own = loadCall(audio, { stack: 'twilio', transcript: [{ role: 'agent', text: 'Mine' }] });
    expect(own).toMatchObject({ stack: 'twilio', transcript: [{ text: 'Mine' }], trace: undefined });
  });

  test("is refused if damaged, and ignored if it is another program's", () => {
    const folder = folderWith({
      'a.wav': STEREO,
      'a.call.json': { kind: 'hotato.call' },
      'b.wav': STEREO,
      'b.call.json': { id: 1 },
    });
    expect(() => loadCall(join(folder, 'a.wav'))).toThrow('a.call.json:1');
    expect(loadCall(join(folder, 'b.wav')).transcript).toBeUndefined();
  });
});

test("Synthflow's audio comes from its recording's own path, and only that request has the key", async (context) => {
  const { pull, requests, downloads } = await account(context, 'synthflow', many(1));
  expect(statusesOf(await pull())).toEqual(['pulled']);
  expect(requests.at(-1)).toMatchObject({ url: '/v2/calls/c0/recording', headers: { authorization: `Bearer ${KEY}` } });
  expect(downloads.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/c0?signature=signed-secret', undefined],
  ]);
});

describe("past a Vapi plan's retention", () => {
  const refuse = (path, message) => (request, response) =>
    path.test(request.url) && response.writeHead(400).end(JSON.stringify({ message, echo: request.headers }));
  const expired = (period) => `Your subscription plan only covers the last ${period} of call history.`;

  test.for([
    [
      expired('14 days'),
      'Your Vapi plan covers only the last 14 days of calls (400), and --since goes back further. Use --since 13d or less.',
    ],
    [
      expired('1 day'),
      'Your Vapi plan covers only the last 1 day of calls (400), and --since goes back further. Use --since 12h or less.',
    ],
    ['Worded another way.', 'Vapi answered 400. Check any --call-id, --agent-id, --since and --base-url.'],
  ])('a list names --since: %s', async ([reply, message], context) => {
    const { pull, files } = await account(context, 'vapi', many(1), refuse(/^\/call\?/, reply));
    await expect(pull()).rejects.toMatchObject({ message });
    expect(files()).toEqual([]);
  });

  test.for([/c0$/, /c0\/stereo-recording$/])('a call fails at %s, and the others are pulled', async (path, context) => {
    const { pull } = await account(context, 'vapi', many(2), refuse(path, expired('14 days')));
    expect((await pull()).calls).toMatchObject([
      {
        status: 'failed',
        reason:
          'Your Vapi plan covers only the last 14 days of calls (400), and this call is older. Pull calls before they expire.',
      },
      { status: 'pulled' },
    ]);
  });
});
