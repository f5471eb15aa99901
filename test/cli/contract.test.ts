import { createHash, createHmac } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { editContract } from '../support/contracts.js';
import {
  BIN,
  example,
  expectToFitSchema,
  folderWith,
  hotato,
  hotatoJson,
  interruption,
  JEST,
  node,
  spawnHotato,
} from '../support/index.js';
import { person } from '../support/keys.js';
import { screen } from '../support/screen.js';

const CREATE = 'contract create --stereo jane-doe.wav --id cut-in --onset 2 --expect yield --out contracts';
const CONTRACT = 'contracts/cut-in.hotato';
const KEY = { HOTATO_ATTEST_KEY: 'a key' };
const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const read = (folder, name) => readFileSync(join(folder, CONTRACT, name));

async function pinned({ stopAfter = 0.3, flags = '', env = {}, folder = folderWith() } = {}) {
  writeFileSync(join(folder, 'jane-doe.wav'), interruption({ stopAfter }));
  const { status, json } = await hotatoJson(`${CREATE} ${flags}`.trim(), folder, env);
  expect(status).toBe(0);
  return { folder, json };
}

function edit(folder, from, to) {
  writeFileSync(join(folder, CONTRACT, 'contract.json'), String(read(folder, 'contract.json')).replace(from, to));
}

describe('contract create', () => {
  test('writes three sealed files, with a real bound and no name of the source', async () => {
    const { folder, json } = await pinned({ flags: '--stack vapi --rationale pidió', env: KEY });
    expectToFitSchema(json, 'contract-report');
    expect(readdirSync(join(folder, 'contracts'), { recursive: true })).toHaveLength(5);
    const text = String(read(folder, 'contract.json'));
    expect(text).toContain('"max_time_to_yield_sec": 1.0,');
    expect(text).toContain('pidi\\u00f3');
    expect(text).not.toContain('jane-doe');

    const wav = read(folder, 'audio/event.wav');
    expect(json.contract.source).toMatchObject({
      bundle_audio_sha256: sha256(wav),
      bundle_pcm_sha256: sha256(wav.subarray(44)),
      source_audio_sha256: sha256(interruption()),
    });
    const digest = json.contract.attestation.canonical_digest;
    expect(JSON.parse(read(folder, 'attestation.json'))).toMatchObject({
      subject_digest: digest,
      signature: createHmac('sha256', 'a key').update(digest).digest('hex'),
    });
  });

  test('stores the name of the source when asked', async () => {
    expect((await pinned({ flags: '--include-identifiers' })).json.contract.source.file_names).toEqual([
      'jane-doe.wav',
    ]);
  });

  test('a pinned slow stop fails, until its bound is changed on purpose', async () => {
    const { folder } = await pinned({ stopAfter: 1.5 });
    expect(screen(await hotato('contract verify contracts', folder))).toMatchInlineSnapshot(`
      "FAIL cut-in (contracts/cut-in.hotato)
        The agent stopped after 1.51 s, 0.51 s too late (allowed: stop within 1.00 s).
        Its voice was cut off in mid-sound.

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   █████████████████████████···································
                            ▲ 2.00 s

        Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

      1 contract in contracts: 0 passed, 1 failed
      These are stored recordings, so a change to the agent cannot change these verdicts. To test today's agent, add --live or --agent-url.

      Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
      [exit 1]"
    `);

    const updated = await hotato(`contract update ${CONTRACT} --max-time-to-yield 2.5`, folder);
    expect(screen(updated)).toMatchInlineSnapshot(`
      "Sealed contracts/cut-in.hotato: yield at 2.00 s, within 2.50 s (was: yield at 2.00 s, within 1.00 s). As it stands:

      PASS cut-in (contracts/cut-in.hotato)
        The agent stopped 1.51 s after the caller cut in at 2.00 s (allowed: 2.50 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   █████████████████████████···································
                            ▲ 2.00 s
      [exit 0]"
    `);
    expect((await hotato('contract verify contracts', folder)).status).toBe(0);
    expect(screen(await hotato(`contract inspect ${CONTRACT}`, folder))).toMatchInlineSnapshot(`
      "Label       yield at 2.00 s, within 2.50 s
      Stack       generic
      Created     <time>
      Seal        unsigned: sealed, with no signature

      PASS cut-in (contracts/cut-in.hotato)
        The agent stopped 1.51 s after the caller cut in at 2.00 s (allowed: 2.50 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   █████████████████████████···································
                            ▲ 2.00 s
      [exit 0]"
    `);
  });

  test.each([
    ['--onset 6.9', 'not_scorable'],
    ['--post 0.1', 'not_scorable'],
    ['--id ../up', 'usage_error'],
    ['--max-time-to-yield 600', 'usage_error'],
  ])('refuses %s, and leaves nothing', async (flags, code) => {
    const folder = folderWith({ 'jane-doe.wav': interruption() });
    const command = flags.startsWith('--onset') ? CREATE.replace('--onset 2', flags) : `${CREATE} ${flags}`;
    expect(await hotatoJson(command, folder)).toMatchObject({ status: 2, json: { error_code: code } });
    expect(readdirSync(folder)).toEqual(['jane-doe.wav']);
  });

  test('replaces a contract only with --force, and never its own input', async () => {
    const { folder } = await pinned();
    writeFileSync(join(folder, CONTRACT, 'stale.txt'), '');
    expect((await hotatoJson(CREATE, folder)).json.error_code).toBe('file_exists');
    expect(
      screen(await hotato(`${CREATE.replace('jane-doe.wav', `${CONTRACT}/audio/event.wav`)} --force`, folder)),
    ).toMatchInlineSnapshot(`
      "[stderr] hotato: contracts/cut-in.hotato/audio/event.wav is inside contracts/cut-in.hotato, and would be deleted. Copy it elsewhere first.
      [exit 2]"
    `);
    await pinned({ folder, flags: '--force' });
    expect(readdirSync(join(folder, 'contracts'), { recursive: true })).toHaveLength(5);
  });
});

describe('contract verify', () => {
  test('counts what passes, fails and is tampered, and splits the set into shards', async () => {
    const { folder } = await pinned();
    cpSync(join(folder, CONTRACT), join(folder, 'contracts/more/good.hotato'), { recursive: true });
    await pinned({ folder, stopAfter: null, flags: '--id deaf' });
    edit(folder, '"max_time_to_yield_sec": 1.0', '"max_time_to_yield_sec": 3.0');

    const { status, json } = await hotatoJson('contract verify contracts', folder);
    expectToFitSchema(json, 'contract-verify');
    expect(status).toBe(1);
    expect(json).toMatchObject({ count: 3, summary: { passed: 1, failed: 2 }, tampered: 1, refused: 0 });
    const verifyShard = async (shard) => (await hotatoJson(`contract verify contracts --shard ${shard}`, folder)).json;
    const shards = [await verifyShard('1/2'), await verifyShard('2/2')];
    expect(shards.flatMap(({ results }) => results.map(({ dir }) => dir)).sort()).toEqual(
      json.results.map(({ dir }) => dir),
    );
    expect(screen(await hotato('contract verify contracts', folder))).toMatchInlineSnapshot(`
      "PASS cut-in: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

      TAMPERED cut-in (contracts/cut-in.hotato)
        contract.json was changed after it was sealed.
        Next: Restore it from version control or, if the change is meant, seal it with "hotato contract update contracts/cut-in.hotato".

      FAIL deaf (contracts/deaf.hotato)
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   ████████████████████████████████████████████████████████████
                            ▲ 2.00 s

        Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

      3 contracts in contracts: 1 passed, 2 failed (1 tampered)
      These are stored recordings, so a change to the agent cannot change these verdicts. To test today's agent, add --live or --agent-url.

      Strength of the evidence: 0 of 4 ("none") for 1 check, since a contract's seal or signature does not hold; 2 of 4 ("measured") for 2.
      [exit 1]"
    `);
    for (const shard of ['0/2', '3/2', '4/4'])
      expect((await hotato(`contract verify contracts --shard ${shard}`, folder)).status).toBe(2);
  });

  test('runs assertions on the trace and the transcript, and loads their code only then', async () => {
    const folder = folderWith({
      'said.json': [{ role: 'agent', text: 'Your refund is on its way.' }],
      'loaded.cjs': `process.on('exit', () => console.error(Object.keys(require.cache).some((path) => /lib.conversation/.test(path))));`,
    });
    await pinned({ folder });
    const loadsConversation = () => node(['-r', './loaded.cjs', BIN, 'contract', 'verify', 'contracts'], folder).stderr;
    expect(loadsConversation()).toBe('false\n');

    const assertions = [
      { id: 'said', kind: 'phrase', regex: 'refund' },
      { id: 'done', kind: 'tool_call', name: 'refund' },
    ];
    editContract(join(folder, CONTRACT), (file) => Object.assign(file, { assertions: { version: 1, assertions } }));
    expect(loadsConversation()).toBe('true\n');
    const verify = () => hotatoJson('contract verify contracts --transcript said.json', folder);
    expect(await verify()).toMatchObject({ status: 1, json: { assertions_failed: 1, summary: { failed: 1 } } });
    mkdirSync(join(folder, CONTRACT, 'traces'));
    writeFileSync(
      join(folder, CONTRACT, 'traces/voice_trace.jsonl'),
      '{"type":"tool_call","name":"refund","time_sec":1}',
    );
    const { status, json } = await verify();
    expectToFitSchema(json, 'contract-verify');
    expect([status, json.results[0].assertions.summary.deterministic.pass]).toEqual([0, 2]);
  });

  test('finding nothing is an error', async () => {
    const { status, json } = await hotatoJson('contract verify .', folderWith());
    expect([status, json.error_code]).toEqual([2, 'missing_input']);
  });

  test('takes the key from the home folder, whatever its line ending', async () => {
    const { folder } = await pinned({ env: KEY });
    const home = folderWith({ '.hotato/attest.key': 'a key\r\n' });
    const { json } = await hotatoJson('contract verify contracts', folder, {
      HOME: home,
      USERPROFILE: home,
      HOTATO_ATTEST_KEY: '',
    });
    expect(json.results[0]).toMatchObject({ passed: true, authenticated: true });
  });
});

describe('contract pack', () => {
  test('gives the same bytes at any time and place, and unpacks to the same files', async () => {
    const { folder } = await pinned();
    await spawnHotato(`contract pack ${CONTRACT}`, folder, { TZ: 'Pacific/Kiritimati' });
    utimesSync(join(folder, CONTRACT, 'contract.json'), 0, 0);
    writeFileSync(join(folder, CONTRACT, '.DS_Store'), 'x');
    const { json } = await hotatoJson(`contract pack ${CONTRACT} --out again.pack`, folder, {
      TZ: 'America/Los_Angeles',
    });
    const bytes = readFileSync(join(folder, `${CONTRACT}.pack`));
    expect(sha256(bytes)).toBe(json.sha256);
    expect(bytes.toString('latin1', 30, 50)).toBe('MANIFEST.sha256.json');

    const { files } = (await hotatoJson('contract unpack again.pack --out got', folder)).json;
    expect(files).toEqual(['attestation.json', 'audio/event.wav', 'contract.json']);
    for (const name of files)
      expect(sha256(readFileSync(join(folder, 'got/cut-in.hotato', name)))).toBe(sha256(read(folder, name)));
    expect((await hotatoJson('contract unpack again.pack --out got', folder)).json.error_code).toBe('file_exists');

    writeFileSync(join(folder, 'again.pack'), bytes.fill(1, 5000, 5010));
    expect(screen(await hotato('contract unpack again.pack --out none', folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: again.pack is refused: "audio/event.wav" does not match its hash. Get it again, or pack the contract again.
      [exit 2]"
    `);
    expect(existsSync(join(folder, 'none'))).toBe(false);
  });

  test('refuses a link, and a tampered contract', async () => {
    const { folder } = await pinned();
    symlinkSync(folderWith(), join(folder, CONTRACT, 'link'), 'junction');
    expect(screen(await hotato(`contract pack ${CONTRACT}`, folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: contracts/cut-in.hotato cannot be packed: "link" is a link or a folder, not a file. Replace or remove it.
      [exit 2]"
    `);
    rmSync(join(folder, CONTRACT, 'link'));
    edit(folder, '"rationale": null', '"rationale": "x"');
    expect((await hotatoJson(`contract pack ${CONTRACT}`, folder)).json.error_code).toBe('tampered');
  });
});

test('in Jest, contracts are fixtures, and the gate verifies them', async () => {
  const folder = example('jest', {
    'agent.test.js': `const { loadFixtures } = require('hotato');
      test.each(loadFixtures('contracts'))('$id', (fixture) => expect(fixture).toMatchLabel());`,
  });
  await pinned({ folder });
  const jest = (...args) => node([...JEST, '--hotato-suite-contracts=contracts', ...args], folder);
  const green = jest();
  expect([green.status, green.stderr]).toEqual([
    0,
    expect.stringMatching(/1 passed, 1 total.*1 contract in contracts: 1 passed/s),
  ]);
  expect(green.stderr).not.toContain('bundled');

  const unsigned = jest(`--hotato-suite-trusted-keys=${person('alice').keys}`, '--passWithNoTests', 'no-such-test');
  expect([unsigned.status, unsigned.stderr]).toEqual([1, expect.stringContaining('not signed by a key in')]);

  edit(folder, '"onset_sec": 2', '"onset_sec": 2.1');
  const red = jest('--passWithNoTests', 'no-such-test');
  expect([red.status, red.stderr]).toEqual([1, expect.stringContaining('TAMPERED cut-in')]);
});
