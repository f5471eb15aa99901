import { createHash } from 'node:crypto';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toPythonJson } from '../../packages/contracts/src/seal/python-json.js';
import { seal } from '../../packages/contracts/src/seal/seal.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson, interruption, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';

describe('a pack of assertions', () => {
  const PACK = {
    name: 'no-promises',
    version: 1,
    title: 'No promises',
    assertions: [{ id: 'no-promises.words', kind: 'phrase', regex: 'i promise', role: 'agent', absent: true }],
  };
  const run = (pack, text = 'It will come on Monday.') =>
    hotato(
      'assert run --assertions pack.json --transcript said.json',
      folderWith({ 'pack.json': pack, 'said.json': [{ role: 'agent', text }] }),
    );

  test.each([
    {},
    { name: undefined },
    { kind: 'pack', tags: ['legal'], owner: { kind: 'team' }, revision: 3, notes: 'Read by legal.' },
  ])('is judged whatever its free keys: %j', async (notes) => {
    const pack = { ...PACK, ...notes };
    expect([(await run(pack)).status, (await run(pack, 'I promise it will.')).status]).toEqual([0, 1]);
  });

  test('keeps its policy', async () => {
    const assertions = [{ id: 'looked', kind: 'tool_call', name: 'look_up' }];
    expect((await run({ ...PACK, assertions, inconclusive_policy: 'fail' })).status).toBe(1);
  });

  test('is refused where a key may be meant to decide something, as is any unknown key outside a pack', async () => {
    const screens = [];
    for (const keys of [
      { inconclusive_polcy: 'report' },
      { on_missing_evidence: 'fail' },
      { more_checks: [{ id: 'polite', kind: 'phrase', regex: 'thank' }] },
      { overall_score: 1 },
      { name: undefined, title: undefined, owner: 'support' },
    ])
      screens.push(screen(await run({ ...PACK, ...keys })));
    expect(screens.join('\n')).toMatchInlineSnapshot(`
      "[stderr] hotato: pack.json:14: the top level has an unknown key, "inconclusive_polcy". Did you mean "inconclusive_policy"?
      [exit 2]
      [stderr] hotato: pack.json:14: the top level has an unknown key, "on_missing_evidence". Use one of: $schema, version, name, title, inconclusive_policy, assertions, description.
      [exit 2]
      [stderr] hotato: pack.json:14: the top level has an unknown key, "more_checks". Use one of: $schema, version, name, title, inconclusive_policy, assertions, description.
      [exit 2]
      [stderr] hotato: pack.json:14: there is no "overall_score", as one number would hide a failure. Remove it.
      [exit 2]
      [stderr] hotato: pack.json:12: the top level has an unknown key, "owner". Use one of: $schema, version, name, title, inconclusive_policy, assertions, description.
      [exit 2]"
    `);
  });
});

describe('a run that the Python tool saved', () => {
  const FILES = {
    transcript: ['transcript.json', '[{"role": "agent", "text": "Hello"}]\n'],
    trace: ['evidence/trace.jsonl', '{"type": "tool_call", "name": "look_up", "time_sec": 1}\n'],
    assertions: ['result.json', '{"schema": "assert.v1", "exit_code": 1}\n'],
  };

  function save(edit = (_) => {}) {
    const artifacts = Object.entries(FILES).map(([role, [path, text]]) => [
      role,
      { path, bytes: text.length, sha256: createHash('sha256').update(text).digest('hex') },
    ]);
    const manifest = {
      kind: 'hotato.conversation',
      version: 1,
      created_at: '2026-01-02T03:04:05Z',
      origin: { kind: 'fixture' },
      artifacts: Object.fromEntries(artifacts),
    };
    edit(manifest);
    return folderWith({ ...Object.fromEntries(Object.values(FILES)), 'conversation.json': manifest });
  }

  test('verifies, and is not taken for a real call', async () => {
    expect(screen(await hotato('conversation verify .', save()))).toMatchInlineSnapshot(`
      ". matches its manifest: 3 files.

      Its evidence is marked "fixture", and not as a real call.
      [exit 0]"
    `);
    expect((await hotatoJson('conversation verify .', save())).json).toMatchObject({ ok: true, origin: 'fixture' });
  });

  test.each([
    ['a simulator', (manifest) => Object.assign(manifest.origin, { kind: 'simulated', simulator: { seed: 1 } })],
    ['a path from Windows', ({ artifacts }) => Object.assign(artifacts.trace, { path: '.\\evidence\\trace.jsonl' })],
  ])('verifies with %s', async (_, edit) => {
    expect((await hotato('conversation verify .', save(edit))).status).toBe(0);
  });

  test.each(Object.values(FILES))('fails once %s is edited, even to the same size, or is gone', async (path, text) => {
    const folder = save();
    addFiles(folder, { [path]: text.replace(/[1H]/, '0') });
    expect(await hotatoJson('conversation verify .', folder)).toMatchObject({ status: 2, json: { changed: [path] } });
    rmSync(join(folder, path));
    expect(await hotatoJson('conversation verify .', folder)).toMatchObject({ status: 2, json: { missing: [path] } });
  });

  test.each([
    ['a wrong size', ({ artifacts }) => artifacts.transcript.bytes++, { changed: ['transcript.json'] }],
    ['a file left out', ({ artifacts }) => delete artifacts.assertions, { unlisted: ['result.json'] }],
    ['a hash left out', ({ artifacts }) => delete artifacts.trace.sha256, { error_code: 'invalid_file' }],
    [
      'a path that leaves the folder',
      ({ artifacts }) => Object.assign(artifacts.transcript, { path: '../transcript.json' }),
      { missing: ['../transcript.json'] },
    ],
  ])('fails with %s in its manifest', async (_, edit, json) => {
    expect(await hotatoJson('conversation verify .', save(edit))).toMatchObject({ status: 2, json });
  });
});

describe('a contract, for the Python tool', () => {
  const readContract = (folder, name = 'moment.hotato') =>
    JSON.parse(readFileSync(join(folder, name, 'contract.json'), 'utf8'));
  const PARTS = ['audio', 'ci', 'contract', 'evidence', 'policy', 'provenance', 'reports', 'source', 'traces_dir'];

  async function create(label) {
    const folder = folderWith({ 'call.wav': interruption({ replyAt: 5 }) });
    await hotato(`contract create --stereo call.wav --id moment --onset 2 --expect ${label} --out .`, folder);
    return folder;
  }

  test.each([
    ['yield', 'hotato.contract.v1'],
    ['hold', 'hotato.contract.v1'],
    ['respond', 'hotato.contract.v2'],
  ])('on a %s is a %s, with what its inspect reads', async (label, schema) => {
    const file = readContract(await create(label));
    expectToFitSchema(file, 'contract');
    expect(file).toMatchObject({ schema, trust: { status: 'eligible for scan', scorable: true } });
    expect(Object.keys(file.bundle.paths)).toEqual(PARTS);
  });

  test.each([
    ['yield', true],
    ['respond', false],
  ])('on a %s has a seal that matches by the rules of v1: %s', async (label, matches) => {
    const file = readContract(await create(label));
    const moved = { contract_schema: 'schema', 'identity.created_by': 'created_by' };
    const valueAt = (name) => (moved[name] ?? name).split('.').reduce((parent, key) => parent?.[key], file) ?? null;
    const fields = Object.fromEntries(file.attestation.digest_fields.map((name) => [name, valueAt(name)]));
    expect(createHash('sha256').update(toPythonJson(fields)).digest('hex') === file.attestation.canonical_digest).toBe(
      matches,
    );
  });

  test('changes its schema with its label', async () => {
    const folder = await create('yield');
    const schemas = [];
    for (const label of ['respond', 'yield']) {
      await hotato(`contract update moment.hotato --expect ${label}`, folder);
      expect((await hotato('contract verify .', folder)).status).toBe(0);
      schemas.push(readContract(folder).schema);
    }
    expect(schemas).toEqual(['hotato.contract.v2', 'hotato.contract.v1']);
  });

  test('on a respond is tampered if it is passed off as v1, but verifies if it was sealed as one', async () => {
    const folder = await create('respond');
    const bundle = join(folder, 'moment.hotato');
    const older = { ...readContract(folder), schema: 'hotato.contract.v1' };
    addFiles(bundle, { 'contract.json': older });
    expect((await hotatoJson('contract verify .', folder)).json.tampered).toBe(1);
    addFiles(bundle, seal(older, null));
    expect((await hotatoJson('contract verify .', folder)).json.results).toMatchObject([
      { expect: 'respond', passed: true },
    ]);
    await hotato('contract update moment.hotato', folder);
    expect(readContract(folder).schema).toBe('hotato.contract.v2');
  });

  test('gains on an update what it lacks, and keeps what it has', async () => {
    const folder = folderWith();
    cpSync(join(ROOT, 'test/stored/contracts'), folder, { recursive: true });
    const old = readContract(folder, 'late-stop.hotato');
    const trust = { ...old.trust, channel_mapping_confirmed: true, possible_swap: true };
    addFiles(folder, { 'late-stop.hotato/contract.json': { ...old, trust } });
    await hotato('contract update late-stop.hotato', folder, { HOTATO_ATTEST_KEY: 'stored-test-key' });
    const updated = readContract(folder, 'late-stop.hotato');
    expect(updated.trust).toEqual({ ...trust, status: 'eligible for scan', warnings: [] });
    expect(Object.keys(updated.bundle.paths)).toEqual(PARTS);
  });
});
