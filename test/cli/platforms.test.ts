import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, interruption, spawnHotato } from '../support/index.js';
import { MONO, SWAPPED, startPlatform, TURNS } from '../support/platform.js';
import { ACCOUNT_SID, KEY, REPLIES } from '../support/platform-replies.js';

const TALKS_OVER = { audio: interruption({ stopAfter: null }), turns: [{ ...TURNS[0], end: 7 }, TURNS[1]] };

/** A user with a home folder of their own, whose every command goes to the loopback platform. */
async function user(context, platform, calls, { files, intercept } = {}) {
  const server = await startPlatform(context, platform, calls, intercept);
  const [home, folder] = [folderWith(), folderWith(files)];
  const keys = { [`${platform.toUpperCase()}_API_KEY`]: KEY, TWILIO_AUTH_TOKEN: KEY, TWILIO_ACCOUNT_SID: ACCOUNT_SID };
  const run = (command, env, input) => {
    const args = [`${command} --base-url ${server.url}`, folder, { HOME: home, USERPROFILE: home, ...keys, ...env }];
    // Only a process of its own has a standard input.
    return input === undefined ? hotato(...args) : spawnHotato(...args, input);
  };
  const json = async (command, ...rest) => JSON.parse((await run(`${command} --format json`, ...rest)).stdout);
  return { ...server, folder, store: join(home, '.hotato/credentials.json'), run, json };
}

describe('pull', () => {
  test('says what it saved and skipped, and scan and pin take it from there', async (context) => {
    const { run, json, folder } = await user(context, 'vapi', [TALKS_OVER, { audio: null }, { turns: undefined }]);
    const { status, stdout } = await run('pull --stack vapi');
    expect(stdout).toMatch(/^Saved 2 of 3 Vapi calls since .*Z in hotato-output.calls.vapi \(2 new\)/);
    expect(stdout).toMatch(/Skipped c1:\n {2}It has no recording.*\n\nNo transcript for c2:/);
    expect(status).toBe(0);
    expect(readFileSync(join(folder, 'hotato-output/calls/vapi/.gitignore'), 'utf8')).toBe('*\n');

    const again = await json('pull --stack vapi --since 150m');
    expectToFitSchema(again, 'pull');
    expect(again.counts).toEqual({ pulled: 0, kept: 1, skipped: 1, failed: 0 });

    const scanned = await hotato(['scan', again.dir, '--format', 'json'], folder);
    expect(JSON.parse(scanned.stdout).calls).toHaveLength(2);
    expect((await hotato(['pin', 'hotato-output/scan.json#1', '--id', 'late'], folder)).stdout).toContain('Try (vapi)');
  });

  test('exits 2 when no call could be had', async (context) => {
    const { run } = await user(context, 'retell', [{ audio: null }]);
    expect(await run('pull --stack retell --out calls')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('none could be pulled'),
    });
  });

  test.for([
    ['vapi', '', 'There is no key for Vapi. Set VAPI_API_KEY', { VAPI_API_KEY: '' }],
    ['vapi', '', 'The key from VAPI_API_KEY is empty, or has a space', { VAPI_API_KEY: 'Bearer abc' }],
    ['twilio', '', 'Set TWILIO_ACCOUNT_SID', { TWILIO_ACCOUNT_SID: '' }],
    ['twilio', ' --agent-id a', 'cannot list calls by agent'],
    ['bland', '', 'Add --allow-mono'],
    ['cartesia', ' --allow-mono', 'Add --agent-id'],
    ['vapi', ' --stack livekit', 'hotato setup --stack livekit'],
    ['vapi', ' --since 7', 'such as 90m, 12h, 7d'],
    ['vapi', ' --since 2999-01-01', 'in the past'],
    ['vapi', ' --call-id=', 'It is empty'],
    ['vapi', ' --call-id c0 --limit 2', 'cannot be used with'],
  ])('from %s%s refuses before any request: %s', async ([platform, flags, message, env], context) => {
    const { run, requests } = await user(context, platform, [{}]);
    expect(await run(`pull --stack ${platform}${flags}`, env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(requests).toEqual([]);
  });
});

describe('sweep and health', () => {
  test("scan this period's calls only", async (context) => {
    const { run, json } = await user(context, 'vapi', [{}, TALKS_OVER]);
    const swept = await json('sweep --stack vapi --fail-on critical');
    expectToFitSchema(swept, 'scan');
    expect(swept).toMatchObject({ exit_code: 1, pull: { counts: { pulled: 2 } } });
    const { status, stdout } = await run('vapi health --since 90m --fail-on critical');
    expect(stdout).toMatch(/1 already there.*Voice Stability Score/s);
    expect(status).toBe(0);
  });

  test('do not pass --fail-on while a call could not be pulled, or when there is none', async (context) => {
    const { run } = await user(context, 'retell', [{}, { audio: null }, { audio: Buffer.from('<html>') }]);
    expect((await run('retell health')).status).toBe(0);
    expect((await run('retell health --limit 2 --fail-on critical')).status).toBe(0);
    expect(await run('retell health --fail-on critical')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('cannot pass'),
    });
    expect(await run('retell health --since 5m')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('has no calls'),
    });
  });

  test('give a mono platform no pass', async (context) => {
    const { run } = await user(context, 'elevenlabs', [{}]);
    expect(await run('elevenlabs health --allow-mono')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 mono'),
    });
    expect((await run('elevenlabs health --allow-mono --fail-on critical')).status).toBe(2);
  });
});

describe('capture', () => {
  test("scores one call, with its platform's advice", async (context) => {
    const { run, json, folder } = await user(context, 'twilio', [{ audio: SWAPPED, direction: 'outbound-api' }]);
    const passed = await json('capture --stack twilio --call-id CAc0 --caller-channel 1 --onset 2');
    expectToFitSchema(passed, 'envelope');
    expect(passed).toMatchObject({ exit_code: 0, stack: 'twilio', pull: { counts: { pulled: 1 } } });
    const failed = await run('capture --stack twilio --call-id c0 --max-time-to-yield 0.1 --junit out.xml');
    expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining('Try (twilio)') });
    expect(readFileSync(join(folder, 'out.xml'), 'utf8')).toContain('<failure');
  });

  test('gives no verdict on a mix or a missing call, and --demo needs no key', async (context) => {
    const { run, requests } = await user(context, 'vapi', [{ audio: MONO, isMono: true }]);
    expect(await run('capture --demo', { VAPI_API_KEY: '' })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('synthetic'),
    });
    expect(requests).toEqual([]);
    expect(await run('capture --stack vapi --call-id c0 --allow-mono')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('hotato autopsy'),
    });
    expect(await run('capture --stack vapi --call-id c9')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Could not pull c9. Vapi answered 404'),
    });
  });
});

describe('ingest', () => {
  test('takes only the id from a body, in a file as Windows saves it or piped in', async (context) => {
    const { run, json, storage, downloads } = await user(context, 'retell', [TALKS_OVER], {
      files: { 'body.json': Buffer.from(`\uFEFF${JSON.stringify(REPLIES.retell.webhook('c0'))}\r\n`, 'utf16le') },
    });
    const body = { event: 'call_ended', call: { call_id: 'c0', recording_multi_channel_url: `${storage}/other` } };
    const found = await json('ingest --stack retell', {}, JSON.stringify(body));
    expectToFitSchema(found, 'autopsy');
    expect(found).toMatchObject({ exit_code: 0, incidents: [{ kind_key: 'barge-in' }] });
    expect((await run('ingest body.json --stack retell --fail-on critical')).status).toBe(1);
    expect(downloads.map(({ id }) => id)).toEqual(['c0']);
  });

  test('ignores another event, but does not pass it or a stray body', async (context) => {
    const { run, requests } = await user(context, 'twilio', []);
    expect((await run('ingest --stack twilio', {}, REPLIES.twilio.otherEvent)).status).toBe(0);
    expect((await run('ingest --stack twilio --fail-on warning', {}, REPLIES.twilio.otherEvent)).status).toBe(2);
    expect(await run('ingest --stack twilio', {}, '{"a":')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('standard input:1'),
    });
    expect(requests).toEqual([]);
  });
});

describe('connect', () => {
  test('stores a key that works for its owner only; a flag beats it, and it beats the variable', async (context) => {
    const { run, store, url } = await user(context, 'vapi', [{}]);
    const wrong = { VAPI_API_KEY: 'wrong' };
    expect(await run('connect vapi', wrong)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('key from VAPI_API_KEY (401)'),
    });
    expect(existsSync(store)).toBe(false);

    const { status, output } = await run('connect vapi --api-key -', wrong, `${KEY}\r\n`);
    expect([status, output.includes(KEY)]).toEqual([0, false]);
    if (process.platform !== 'win32') expect(statSync(store).mode & 0o777).toBe(0o600);
    await run('connect --stack twilio --no-verify');
    expect(JSON.parse(readFileSync(store, 'utf8'))).toEqual({
      vapi: { api_key: KEY, base_url: url },
      twilio: { api_key: KEY, account_sid: ACCOUNT_SID, base_url: url },
    });

    expect((await run('pull --stack vapi', wrong)).status).toBe(0);
    expect((await run('pull --stack vapi --api-key wrong')).stderr).toContain('key from --api-key (401)');
    await run('connect vapi --forget');
    expect(Object.keys(JSON.parse(readFileSync(store, 'utf8')))).toEqual(['twilio']);
  });
});

test.each([
  ['livekit', 'record: true'],
  ['pipecat', 'num_channels=2'],
  ['twilio', 'recordingChannels'],
  ['bland', 'one mix'],
])('setup tells how %s records', async (stack, words) => {
  expect(await hotato(['setup', '--stack', stack])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(words),
  });
});
