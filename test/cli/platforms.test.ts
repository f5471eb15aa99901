import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentLike } from '../support/calls.js';
import { expectToFitSchema, folderWith, hotato, interruption, spawnHotato } from '../support/index.js';
import { MONO, SWAPPED, startPlatform, TURNS } from '../support/platform.js';
import { ACCOUNT_SID, KEY, REPLIES } from '../support/platform-replies.js';
import { screen } from '../support/screen.js';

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
    expect(screen(await run('pull --stack vapi'))).toMatchInlineSnapshot(`
      "Saved 2 of 3 Vapi calls since <time> in hotato-output/calls/vapi (2 new).

      Skipped c1:
        It has no recording. Check that recording is on, and how long recordings are kept.

      No transcript for c2:
        The transcript: artifact.messages is missing. Fetch the whole record, and check that the platform stores transcripts.

      Next: hotato scan hotato-output/calls/vapi
      [exit 0]"
    `);
    expect(readFileSync(join(folder, 'hotato-output/calls/vapi/.gitignore'), 'utf8')).toBe('*\n');

    const again = await json('pull --stack vapi --since 150m');
    expectToFitSchema(again, 'pull');
    expect(again.counts).toEqual({ pulled: 0, kept: 1, skipped: 1, failed: 0 });

    const scanned = await hotato(['scan', again.dir, '--format', 'json'], folder);
    expect(JSON.parse(scanned.stdout).calls).toHaveLength(2);
    expect(screen(await hotato(['pin', 'hotato-output/scan.json#1', '--id', 'late'], folder))).toMatchInlineSnapshot(`
      "Wrote contracts/late.hotato. As it stands:

      FAIL late (contracts/late.hotato)
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   ████████████████████████████████████████████████████████████
                            ▲ 2.00 s

        Try (vapi): lower stopSpeakingPlan.voiceSeconds or numWords. Risk: it may then stop for "mhm".
        stopSpeakingPlan.voiceSeconds is 0 to 0.5 s, and 0.2 s by default. It is used only while numWords is 0.
        stopSpeakingPlan.numWords is 0 to 10, and 0 by default. It goes no lower, so this helps only if you have changed it.

      A replay cuts into the agent's turn 1 (its first reply).
      The recording has no earlier turn of the caller. If the moment was in the greeting, add --turn 0 --force.

      Next, commit it, and replay it against your agent: hotato contract verify contracts --agent-url ws://127.0.0.1:3000/media
      [exit 0]"
    `);
  });

  test('exits 2 when no call could be had', async (context) => {
    const { run } = await user(context, 'retell', [{ audio: null }]);
    expect(screen(await run('pull --stack retell --out calls'))).toMatchInlineSnapshot(`
      "Retell has 1 call since <time>, and none could be pulled.

      Skipped c0:
        It has no recording. Check that recording is on, and how long recordings are kept.
      [exit 2]"
    `);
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
    expect(screen(await run('retell health --fail-on critical'))).toMatchInlineSnapshot(`
      "Saved 1 of 3 Retell calls since <time> in hotato-output/calls/retell (0 new, 1 already there).

      Skipped c1:
        It has no recording. Check that recording is on, and how long recordings are kept.

      Could not pull c2:
        Cannot read the recording: it holds a web page or JSON, not audio, as a failed download does. Download it again.

      Voice Stability Score: 100 %. 1 of 1 two-channel call had no critical incident (95 % interval 20.7 % to 100 %).

      Time to yield  p50 0.44 s, p90 0.44 s, p95 0.44 s (1 measured)
      Response gap   none measured

      Saved in hotato-output/scan.json
      Listen: hotato-output/scan.html

      Some calls could not be pulled, so --fail-on cannot pass.
      [exit 2]"
    `);
    expect(screen(await run('retell health --since 5m'))).toMatchInlineSnapshot(`
      "Retell has no calls since <time>. To look further back, raise --since.
      [exit 2]"
    `);
  });

  test('give a mono platform no pass', async (context) => {
    const { run } = await user(context, 'elevenlabs', [{}]);
    expect(screen(await run('elevenlabs health --allow-mono'))).toMatchInlineSnapshot(`
      "Saved 1 of 1 ElevenLabs call since <time> in hotato-output/calls/elevenlabs (1 new, 1 mono).

      No Voice Stability Score: no two-channel call could be scored.

      Time to yield  none measured
      Response gap   none measured

      1 mono call left out of the score: a mix shows silences only.

      Warnings
        hotato-output/calls/elevenlabs/elevenlabs-c0.wav: The turns do not fit the audio: 50 % of them have their times where speech starts or stops, and no one shift of up to 60 s clearly mends that. Each line has only one time, which in a log is often when it was written. Give a transcript of this recording with each line's start and end, or a diariser's turns.

      Saved in hotato-output/scan.json
      Listen: hotato-output/scan.html
      [exit 0]"
    `);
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
    expect(screen(failed)).toMatchInlineSnapshot(`
      "Saved 1 of 1 Twilio call in hotato-output/calls/twilio (0 new, 1 already there).

      FAIL twilio-c0.wav
        The agent stopped after 0.44 s, 0.34 s too late (allowed: stop within 0.10 s).
        Its voice was cut off in mid-sound.

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   ██████████████··············································
                            ▲ 2.00 s

        Try (twilio): raise ConversationRelay.interruptSensitivity, or on Media Streams send "clear" when the caller speaks. Risk: it may then stop for "mhm".
        ConversationRelay.interruptSensitivity is low, medium or high, and high by default. It goes no higher, so this helps only if you have changed it.

      Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
      [exit 1]"
    `);
    expect(readFileSync(join(folder, 'out.xml'), 'utf8')).toContain('<failure');
  });

  test('gives no verdict on a mix or a missing call, and --demo needs no key', async (context) => {
    const { run, requests } = await user(context, 'vapi', [{ audio: MONO, isMono: true }]);
    expect(screen(await run('capture --demo', { VAPI_API_KEY: '' }))).toMatchInlineSnapshot(`
      "This is a bundled, synthetic call. For one of yours, give --stack and --call-id in place of --demo.

      PASS hard-interruption.example.wav
        The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████······················
          agent   ██████████████··························█████████████··
                            ▲ 2.00 s

      Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
      [exit 0]"
    `);
    expect(requests).toEqual([]);
    expect(screen(await run('capture --stack vapi --call-id c0 --allow-mono'))).toMatchInlineSnapshot(`
      "[stderr] hotato: The call is saved, but one mix of both parties gets no verdict. To find its silences: hotato autopsy hotato-output/calls/vapi/vapi-c0.wav
      [exit 2]"
    `);
    expect(screen(await run('capture --stack vapi --call-id c9'))).toMatchInlineSnapshot(`
      "[stderr] hotato: Could not pull c9. Vapi answered 404. Check any --call-id, --agent-id and --base-url.
      [exit 2]"
    `);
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

  test('trusts the order that the platform gives, where the caller speaks first and most', async (context) => {
    const { run } = await user(context, 'vapi', [{ audio: agentLike, turns: undefined }], {
      files: { 'body.json': REPLIES.vapi.webhook('c0') },
    });
    expect((await run('ingest body.json --stack vapi --fail-on critical')).status).toBe(0);
  });

  test('ignores another event, but does not pass it or a stray body', async (context) => {
    const { run, requests } = await user(context, 'twilio', []);
    expect((await run('ingest --stack twilio', {}, REPLIES.twilio.otherEvent)).status).toBe(0);
    expect((await run('ingest --stack twilio --fail-on warning', {}, REPLIES.twilio.otherEvent)).status).toBe(2);
    expect(screen(await run('ingest --stack twilio', {}, '{"a":'))).toMatchInlineSnapshot(`
      "[stderr] hotato: standard input:1: this is not valid JSON: it ends too soon. Check that the file is whole.
      [exit 2]"
    `);
    expect(requests).toEqual([]);
  });
});

describe('connect', () => {
  test('stores a key that works for its owner only; a flag beats it, and it beats the variable', async (context) => {
    const { run, store, url } = await user(context, 'vapi', [{}]);
    const wrong = { VAPI_API_KEY: 'wrong' };
    expect(screen(await run('connect vapi', wrong))).toMatchInlineSnapshot(`
      "[stderr] hotato: Vapi refused the key from VAPI_API_KEY (401). Use a private key that may read calls, and check the account's region.
      [exit 2]"
    `);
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
    expect(screen(await run('pull --stack vapi --api-key wrong'))).toMatchInlineSnapshot(`
      "[stderr] hotato: Vapi refused the key from --api-key (401). Use a private key that may read calls, and check the account's region.
      [exit 2]"
    `);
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
