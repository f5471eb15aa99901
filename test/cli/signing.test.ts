import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buzz } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { quick } from '../support/calls.js';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { ollamaChat, serveJudge } from '../support/judge.js';
import { homeAt, person } from '../support/keys.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const [alice, bob] = [person('alice'), person('bob')];
const NOBODY = homeAt();
const CONTRACT = 'contracts/cut-in.hotato';
const MOMENT = '--stereo call.wav --id cut-in --onset 2 --expect yield';
const CREATE = `contract create ${MOMENT} --out contracts`;
const VERIFY = 'contract verify contracts --trusted-keys keys';
const REVIEWED = '--reviewer dana --i-attest-human-review';

const project = (files) => folderWith({ 'call.wav': quick, 'keys/alice.pub': alice.pem, ...files });
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const said = (status, words) => ({ status, output: expect.stringContaining(words) });

function pinned(signer, files) {
  const cwd = project(files);
  const folder = contractWith({ parent: join(cwd, 'contracts') });
  signer?.sign(folder);
  return cwd;
}

test('from no key to a contract that is checked with no secret', async () => {
  const [cwd, env] = [folderWith({ 'call.wav': quick }), homeAt()];
  const made = await hotato('keys create', cwd, env);
  const [id] = /[\da-f]{16}/.exec(made.stdout);
  const show = (run) => screen(run).replaceAll(id, 'ID').replaceAll(env.HOME, '~');
  expect(show(made)).toMatchInlineSnapshot(`
    "Made key ID. Its private half is ~/.hotato/keys/ID.ed25519: never share or commit that.

    From now on, "pin", "contract create" and "contract update" sign with it.

    Next, write its public half into your repository, and commit it: hotato keys export trusted-keys

    Sign the contracts that you have:  hotato contract sign contracts
    Check them with no secret:         hotato contract verify contracts --trusted-keys trusted-keys
    Once the folder is merged, give the GitHub Action the input "trusted-keys: trusted-keys".
    [exit 0]"
  `);
  const secret = statSync(join(env.HOME, `.hotato/keys/${id}.ed25519`));
  expect(secret.size).toBe(32);
  if (process.platform !== 'win32') expect(secret.mode & 0o777).toBe(0o600);
  const published = readFileSync(join(env.HOME, `.hotato/trust/${id}.pub`));
  expect(createHash('sha256').update(published).digest('hex').slice(0, 16)).toBe(id);

  expect(await hotato('keys export trusted-keys', cwd, env)).toMatchObject(said(0, `${id}.pub`));
  expect(await hotato(CREATE, cwd, env)).toMatchObject(said(0, `signed it with key ${id}`));
  expect(
    show(await hotato('contract verify contracts --trusted-keys trusted-keys', cwd, NOBODY)),
  ).toMatchInlineSnapshot(`
    "PASS cut-in: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

    1 contract in contracts: 1 passed, 0 failed
    1 signed by key ID, which you trust.
    These are stored recordings, so a change to the agent cannot change these verdicts. To test today's agent, add --live or --agent-url.

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 0]"
  `);
  const { json } = await hotatoJson(`contract verify contracts --trusted-keys ${env.HOME}/.hotato/trust`, cwd, NOBODY);
  expectToFitSchema(json, 'contract-verify');
  expect(json.results).toMatchObject([{ authenticated: true, signatures: [{ key_id: id, checked: true }] }]);
});

test('with two keys, one must be chosen before anything is written', async () => {
  const [cwd, { env }] = [project(), person('alice')];
  const { key_id: second } = (await hotatoJson('keys create', cwd, env)).json;
  expect(await hotato(CREATE, cwd, env)).toMatchObject(said(2, 'Set HOTATO_SIGN_KEY_ID to'));
  expect(await hotato(CREATE, cwd, { ...env, HOTATO_SIGN_KEY_ID: bob.id })).toMatchObject(said(2, 'names no key'));
  expect(existsSync(join(cwd, 'contracts'))).toBe(false);
  const chosen = { ...env, HOTATO_SIGN_KEY_ID: alice.id };
  const { keys } = (await hotatoJson('keys list', cwd, chosen)).json;
  expect(Object.fromEntries(keys.map(({ key_id, signs }) => [key_id, signs]))).toEqual({
    [alice.id]: true,
    [second]: false,
  });
  await hotato(CREATE, cwd, chosen);
  expect((await hotato(VERIFY, cwd, NOBODY)).status).toBe(0);
});

test.each([[[alice]], [[alice, bob]]])("the Python tool's keys sign nothing unasked (%#)", async (people) => {
  const keys = Object.fromEntries(people.map(({ id, secret }) => [`.hotato/keys/${id}.ed25519`, secret]));
  const [cwd, env] = [project(), { ...homeAt(folderWith(keys)), CI: '', GITHUB_ACTIONS: '' }];
  const { url } = await steppedAgent({ greeting: buzz(8), stopAfter: 0.3 });
  const update = `contract update ${CONTRACT} --max-time-to-yield 2`;
  for (const command of [CREATE, update, `contract verify contracts --agent-url ${url} --turn 0 --update`])
    expect(await hotato(command, cwd, env)).toMatchObject({ status: 0 });
  expect(existsSync(join(cwd, CONTRACT, 'signature.json'))).toBe(false);

  const chosen = { ...env, HOTATO_SIGN_KEY_ID: alice.id };
  for (const commands of [
    [`${CREATE} --force ${REVIEWED}`, update],
    [`${update} --no-sign`, 'keys export keys', update],
  ]) {
    for (const command of commands) await hotato(command, cwd, chosen);
    expect((await hotato(VERIFY, cwd, NOBODY)).status).toBe(0);
  }
});

test("no test meets the developer's own ~/.hotato", () => {
  expect(homedir()).toContain('hotato-home-');
});

test('contract sign shows the thresholds that it approves', async () => {
  const cwd = project();
  contractWith({ parent: join(cwd, 'contracts'), thresholds: { minStopSec: 0.5 } });
  expect(await hotato('contract sign contracts', cwd, alice.env)).toMatchObject(said(0, 'thresholds: minStopSec 0.5'));
});

test("contract sign lists what it signs, and leaves another's signature unless forced", async () => {
  const cwd = pinned(bob);
  contractWith({ parent: join(cwd, 'contracts'), id: 'new' });
  expect(screen(await hotato('contract sign contracts', cwd, alice.env))).toMatchInlineSnapshot(`
    "Signed contracts/new.hotato: yield at 2.00 s, within 1.00 s
    Left contracts/cut-in.hotato, which key 34fec43c7fcab9ae has signed.

    Signed 1 contract with key 1c0c490f1b5528d8. To put yours in place of another key's, add --force. Read the terms above, and commit each signature.json.
    [exit 0]"
  `);
  expect(screen(await hotato(VERIFY, cwd, NOBODY))).toMatchInlineSnapshot(`
    "PASS new: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

    FAIL cut-in (contracts/cut-in.hotato)
      It is signed by key 34fec43c7fcab9ae, which is not in keys.
      Next: Have that key added, or have the owner of a trusted key review it and run "hotato contract sign contracts/cut-in.hotato --force".

    2 contracts in contracts: 1 passed, 1 failed
    1 signed by key 1c0c490f1b5528d8, which you trust.
    These are stored recordings, so a change to the agent cannot change these verdicts. To test today's agent, add --live or --agent-url.

    Strength of the evidence: 0 of 4 ("none") for 1 check, since a contract's seal or signature does not hold; 2 of 4 ("measured") for 1.
    [exit 1]"
  `);
  await hotato('contract sign contracts --force', cwd, alice.env);
  expect((await hotato(VERIFY, cwd, NOBODY)).status).toBe(0);
});

test('a signature is renewed, or removed on purpose and with a word', async () => {
  const cwd = pinned(alice);
  const update = `contract update ${CONTRACT} --max-time-to-yield 2`;
  expect(screen(await hotato(update, cwd, NOBODY))).toMatchInlineSnapshot(`
    "[stderr] hotato: contracts/cut-in.hotato is signed, and there is no key here to sign it again. Ask its signer to make the change, or add --no-sign to remove the signature, and have a trusted signer run "hotato contract sign contracts/cut-in.hotato".
    [exit 2]"
  `);
  expect(await hotato(VERIFY, cwd, NOBODY)).toMatchObject(said(0, 'allowed: 1.00 s'));
  expect(await hotato(update, cwd, alice.env)).toMatchObject(said(0, 'Sealed and signed'));
  expect(await hotato(VERIFY, cwd, NOBODY)).toMatchObject(said(0, 'allowed: 2.00 s'));
  expect(await hotato(`${update} --no-sign`, cwd, alice.env)).toMatchObject(said(0, 'Its signature was removed'));
  expect(await hotato(VERIFY, cwd, NOBODY)).toMatchObject(said(1, 'not signed by a key in keys'));
  expect(await hotato(`${CREATE} --force`, pinned(alice), NOBODY)).toMatchObject(said(0, 'replaces was signed'));
});

test('signing a contract does not count as fixing the agent', async () => {
  const cwd = pinned();
  const save = async (name) => addFiles(cwd, { [name]: (await hotatoJson(VERIFY, cwd, NOBODY)).json });
  await save('before.json');
  alice.sign(join(cwd, CONTRACT));
  await save('after.json');
  const { stdout } = await hotato('verify --before before.json --after after.json', cwd, NOBODY);
  expect(stdout).toContain('cut-in');
  expect(stdout).not.toContain('1 fixed');
});

test('trace attach renews a signature that is whole and your own, and no other', async () => {
  const cwd = pinned(alice, { 't.jsonl': '{"type":"tool_call","name":"refund"}\n' });
  const attach = `trace attach ${CONTRACT} --trace t.jsonl --force`;
  expect(await hotato(attach, cwd, NOBODY)).toMatchObject(said(2, 'no key here'));
  expect(await hotato(attach, cwd, bob.env)).toMatchObject(said(2, 'which is not yours'));
  expect([await hotato(attach, cwd, alice.env), await hotato(VERIFY, cwd, NOBODY)]).toMatchObject([
    { status: 0 },
    { status: 0 },
  ]);
  editContract(join(cwd, CONTRACT), (file) => (file.id = 'other'));
  expect(await hotato(attach, cwd, alice.env)).toMatchObject(said(2, 'is tampered'));
  expect(await hotato(`${attach} --no-sign`, cwd, bob.env)).toMatchObject(said(0, 'Its signature was removed'));
});

test.each([CONTRACT, 'contracts/renamed.hotato'])('a pack of %s keeps the signature', async (folder) => {
  const cwd = pinned();
  renameSync(join(cwd, CONTRACT), join(cwd, folder));
  alice.sign(join(cwd, folder));
  await hotato(`contract pack ${folder} --out packs`, cwd, NOBODY);
  await hotato('contract unpack packs/cut-in.hotato.pack --out again', cwd, NOBODY);
  expect((await hotato('contract verify again --trusted-keys keys', cwd, NOBODY)).status).toBe(0);
});

describe('--trusted-keys', () => {
  const assertions = [{ id: 'timing', kind: 'timing_contract', bundle: CONTRACT }];
  const files = { 'assertions.json': { version: 1, assertions }, 'said.json': [{ role: 'agent', text: 'Hello.' }] };
  const [trusted, stranger] = [pinned(alice, files), pinned(bob, files)];
  for (const cwd of [trusted, stranger]) cpSync(join(cwd, 'contracts'), join(cwd, 'later'), { recursive: true });

  test.each([
    'prove --contracts contracts',
    'assert run --assertions assertions.json --transcript said.json',
    `contract inspect ${CONTRACT}`,
    'verify --before contracts --after later',
  ])('reaches %s', async (command) => {
    const run = async (cwd) => (await hotato(`${command} --trusted-keys keys`, cwd, NOBODY)).output;
    expect(await run(stranger)).toContain('which is not in keys');
    expect(await run(trusted)).not.toContain('which is not in keys');
  });

  test('keeps drive and tune from calling for a contract that is not trusted', async () => {
    const { url } = await steppedAgent({});
    const drive = `drive ${CONTRACT} --stack twilio --to ${url} --yes --trusted-keys keys`;
    expect(await hotato(drive, stranger, { ...NOBODY, HOTATO_DRIVE_OPT_IN: '1' })).toMatchObject(
      said(1, 'not in keys'),
    );
    const config = `export default { agent: () => ({ connect() { throw new Error('Called.'); } }), settings: { a: [1, 2] } };`;
    const tuning = pinned(bob, { 'hotato.config.mjs': config });
    expect(await hotato('tune --trusted-keys keys', tuning, NOBODY)).toMatchObject(said(2, 'not in keys'));
  });

  test.each([
    ['nowhere', 'does not exist'],
    ['', 'A path is empty'],
    ['contracts', 'holds no public keys'],
  ])('"%s" is an error, and leaves no passing results file', async (folder, message) => {
    const command = ['contract', 'verify', 'contracts', '--results', 'r.json'];
    await hotato(command, trusted, NOBODY);
    expect(await hotato([...command, '--trusted-keys', folder], trusted, NOBODY)).toMatchObject(said(2, message));
    expect(readJson(trusted, 'r.json').checks.map(({ status }) => status)).not.toContain('pass');
  });
});

test.each([
  ['its own signer', alice, alice.env, '', alice.id],
  ['a colleague who trusts the signer', alice, bob.env, ' --trusted-keys keys', bob.id],
  ['someone with a key, and stays unsigned', undefined, bob.env, '', undefined],
  ['nobody who has no key', alice, NOBODY, '', alice.id, 'no key here'],
  ['nobody who has not checked the signer', alice, bob.env, '', alice.id, 'which is not yours'],
])('a live take is stored by %s', async (_, signer, env, flags, keyId, whyNot) => {
  const [cwd, { url }] = [pinned(signer), await steppedAgent({ greeting: buzz(8), stopAfter: 0.3 })];
  const command = `contract verify contracts --agent-url ${url} --turn 0 --update${flags}`;
  const { json } = await hotatoJson(command, cwd, { ...env, CI: '', GITHUB_ACTIONS: '' });
  expect(json.message).toBeUndefined();
  expect(json.updated).toEqual(whyNot ? [] : ['cut-in']);
  if (whyNot) expect(json.not_updated[0].reason).toContain(whyNot);
  const [after] = (await hotatoJson('contract verify contracts', cwd, NOBODY)).json.results;
  expect([after.passed, after.signatures[0]?.key_id]).toEqual([true, keyId]);
});

test.each([
  ['human', alice.env, 'ed25519'],
  ['human-shared', { ...NOBODY, HOTATO_ATTEST_KEY: 'ours' }, 'hmac'],
  ['asserted', NOBODY, undefined],
])('a review is %s, in a contract and in a fixture', async (authority, env, algo) => {
  const cwd = project();
  const contract = (await hotatoJson(`${CREATE} ${REVIEWED}`, cwd, env)).json;
  const fixture = (await hotatoJson(`fixture create ${MOMENT} --out own ${REVIEWED}`, cwd, env)).json;
  for (const [file, { warnings }] of [
    [contract.contract, contract],
    [readJson(cwd, fixture.paths.scenario), fixture],
  ]) {
    expect([file.label_authority, file.label_record?.signer.algo]).toEqual([authority, algo]);
    expect(warnings.join().includes('is only asserted')).toBe(algo === undefined);
  }
  expect(contract.result.passed).toBe(true);
  expect((await hotato('run --scenarios own/scenarios --audio own/audio', cwd, env)).status).toBe(0);
});

test('a review needs a reviewer, and inspect shows what each signature covers', async () => {
  const cwd = project();
  expect(await hotato(`${CREATE} --i-attest-human-review`, cwd, alice.env)).toMatchObject(said(2, '--reviewer NAME'));
  await hotato(`${CREATE} ${REVIEWED}`, cwd, alice.env);
  const { stdout } = await hotato(`contract inspect ${CONTRACT} --trusted-keys keys`, cwd, NOBODY);
  expect(stdout.match(/^(Seal|Signed).*/gm)).toMatchInlineSnapshot(`
    [
      "Seal        authenticated: sealed, and signed with a key that is trusted here",
      "Signed      its terms, with key 1c0c490f1b5528d8 (trusted); its label alone, as reviewed by dana, with key 1c0c490f1b5528d8 (trusted)",
    ]
  `);
});

test("a rubric's verdict is signed, and checked", async () => {
  const rubric = { id: 'kind', kind: 'judge_rubric', criterion: 'It is kind.', evidence: ['transcript'] };
  const cwd = project({ 'r.json': { version: 1, rubrics: [rubric] }, 't.json': [{ role: 'agent', text: 'No.' }] });
  const { ollama, requests } = await serveJudge(() =>
    ollamaChat({ rationale: 'Curt…', turns: [0], spans: [], verdict: 'fail' }),
  );
  const judge = (env) =>
    hotato(`rubric run --rubrics r.json --transcript t.json ${ollama} --sign --out v.json`, cwd, env);
  const check = (flags = ' --trusted-keys keys', env = NOBODY) => hotato(`rubric verify v.json${flags}`, cwd, env);
  expect(await judge(NOBODY)).toMatchObject(said(2, 'hotato keys create'));
  expect(requests).toEqual([]);

  const shared = { ...NOBODY, HOTATO_ATTEST_KEY: 'ours' };
  await judge(shared);
  expect([await check('', shared), await check(undefined, shared)]).toMatchObject([{ status: 0 }, { status: 1 }]);
  await judge(bob.env);
  expect(await check()).toMatchObject(said(1, 'not trusted here'));
  await judge(alice.env);
  expectToFitSchema(readJson(cwd, 'v.json'), 'rubric-run');
  expect([await check(), await check('')]).toMatchObject([said(0, alice.id), said(2, '--trusted-keys')]);
  editContract(cwd, (file) => (file.results[0].status = 'PASS'), 'v.json');
  expect(await check()).toMatchObject(said(1, 'was changed after it was signed'));
  editContract(cwd, (file) => delete file.signature, 'v.json');
  expect(await check()).toMatchObject(said(1, 'is not signed'));

  // A run that stops leaves no earlier verdict to be taken for its own.
  await judge(alice.env);
  expect([(await judge(NOBODY)).status, (await check()).status]).toEqual([2, 2]);
});
