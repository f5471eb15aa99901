import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';

const described = (await hotatoJson('describe')).json;
const entryOf = (wanted) => described.commands.find(({ name }) => name === wanted);
const help = (await hotato('--help')).stdout;

test('it fits its schema, and names only schemas that ship', () => {
  expectToFitSchema(described, 'describe');
  const names = described.schemas.map(({ name }) => name);
  expect(names).toEqual(readdirSync(join(ROOT, 'schema')).sort());
  const used = described.commands.flatMap(({ output_schema }) => output_schema ?? []);
  expect(names).toEqual(expect.arrayContaining([...used, described.error_schema]));
});

test('it gives what the parser takes: values, choices, defaults and what is required', () => {
  expect(entryOf('run').flags).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: '--suite', value: 'optional', required: false }),
      expect.objectContaining({ name: '--no-fail', value: 'none' }),
      expect.objectContaining({ name: '--stack', default: 'generic', choices: expect.arrayContaining(['vapi']) }),
    ]),
  );
  expect(entryOf('contract create').flags).toContainEqual(expect.objectContaining({ name: '--id', required: true }));
  expect(entryOf('contract verify').arguments).toMatchObject([{ name: 'dir', required: true }]);
});

const NAMES = described.commands.map(({ name }) => name).filter((name) => name !== 'jest');

test.each(NAMES)('the flags and exit codes of %s are those of its --help', async (name) => {
  const { stdout } = await hotato(`${name} --help`);
  expect(stdout.match(/(?<=^ {2}(?:-[^h], )?)--[\w-]+/gm).sort()).toEqual(
    entryOf(name)
      .flags.map(({ name }) => name)
      .sort(),
  );
  for (const meaning of Object.values(entryOf(name).exit_codes)) expect(stdout).toContain(meaning);
});

test('commands keep to the schema and exit codes that it gives for them', async () => {
  const cwd = folderWith({ 'calls/bad.wav': interruption({ stopAfter: null }) });
  for (const [name, rest, exitCode] of [
    ['run', '--stereo calls/bad.wav', 1],
    ['autopsy', 'calls/bad.wav --fail-on warning', 1],
    ['scan', 'calls', 0],
    ['trust', '--stereo calls/bad.wav', 0],
    ['pin', 'calls/bad.wav#1', 0],
    ['contract verify', 'contracts', 1],
  ]) {
    const { status, json } = await hotatoJson(`${name} ${rest}`, cwd);
    expect(status).toBe(exitCode);
    expect(entryOf(name).exit_codes).toHaveProperty(String(status));
    expectToFitSchema(json, entryOf(name).output_schema.replace('.schema.json', ''));
  }
});

test('it narrows to a command or a group, and suggests a name', async () => {
  expect((await hotatoJson('describe trace')).json.commands.map(({ name }) => name)).toEqual([
    'trace ingest',
    'trace attach',
    'trace export',
  ]);
  expect(screen(await hotato('describe contract verify'))).toMatchInlineSnapshot(`
    "hotato contract verify: check contracts: score their stored audio, or replay them against your agent
      <dir>                   one contract, or a folder of them (required)
      --transcript <file>     the call's transcript
      --roles <map>           which of the transcript's speakers is which, such as 0=agent,1=caller
      --shard <i/n>           check only one of several equal parts, such as 2/4
      --live                  call the agent of hotato.config.ts
      --config <file>         call the agent of this config file
      --agent-url <url>       call the agent at this address, or the hosted one with this id
      --agent-wait <seconds>  how long to wait for the agent's port to open (default: 60)
      --transport <name>      what the agent speaks: twilio, twilio-webhook, telnyx, plivo, vonage, exotel, jambonz, pcm, vapi, elevenlabs, deepgram, openai, sip (default: twilio, or sip for a SIP address)
      --repetitions <n>       how many times to play each moment (default: 1)
      --pass-rate <share>     the share of those that must pass (default: 1)
      --after <seconds>       how far into the agent's speech to cut in (default: as pinned)
      --turn <n>              the agent's turn to cut into, where the greeting is 0 (default: as pinned)
      --concurrency <n>       how many calls to have open at once (default: 1)
      --timeout <seconds>     the longest that one call may take (default: 120)
      --recordings <dir>      where to keep the calls (default: .hotato/recordings)
      --update                replace each contract's audio with a live call that passed; refused in CI
      --trusted-keys <dir>    fail any contract that is not signed by a public key in this folder
      --html <file>           write an HTML report in which you can play each moment
      --results <file>        write a results file, for the GitHub Action or a later --base
      --junit <file>          write JUnit XML
      --step-summary <file>   append a Markdown summary to a file, such as $GITHUB_STEP_SUMMARY
      --pr-comment <file>     write a Markdown summary that fits a pull request comment; it posts nothing
      --min-evidence <tier>   the weakest tier of evidence that may pass; a weaker pass gets no verdict (one of: none, asserted, measured, paired, attested)
      --base <file>           an earlier results file, to show what has changed since
      --release <id>          record the run in the workspace, under this release
      --agent-name <name>     with --release, the name of the agent (default: "default")
      --home <dir>            the folder that holds your workspaces (default: $HOTATO_FLEET_HOME, or ~/.hotato/fleet)
      --registry <dir>        the same as --home
      -w, --workspace <id>    which workspace to use (default: "default")
      --database <url>        a PostgreSQL database in place of SQLite (default: $HOTATO_DATABASE_URL)
      --format <format>       what to print; json is exactly one document (one of: text, json, md; default: "text")
      Exit codes: 0 all passed; 1 a contract fails, was tampered with or cannot be scored; 2 bad input, or no contracts.
      JSON: hotato/schema/contract-verify.schema.json
    [exit 0]"
  `);
  expect((await hotatoJson('describe autopsi')).json.message).toContain('Did you mean "autopsy"?');
});

test('--help fits one screen, however hotato was started', async () => {
  const lines = (await hotato('--help', ROOT, { npm_config_user_agent: 'pnpm/10' })).stdout.trimEnd().split('\n');
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test('every command is in --help, or else under its heading in lab', async () => {
  const sections = (await hotato('lab')).stdout.split('\n\n');
  for (const { name, section } of described.commands) {
    const term = name.endsWith(' health') ? 'STACK health' : name === 'init ci' ? name : name.split(' ')[0];
    const lab = sections.find((text) => text.startsWith(`${section}:`));
    expect(
      [help, lab].filter((list) => list.includes(`\n  ${term}  `)),
      name,
    ).toHaveLength(1);
  }
});

test.each([
  ['lab --help', 'lab'],
  ['help lab', 'lab'],
  ['help', '--help'],
  ['lab fleet --help', 'fleet --help'],
  ['help contract verify', 'contract verify --help'],
  ['lab help trust', 'trust --help'],
  ['lab setup --stack livekit', 'setup --stack livekit'],
  ['lab run --suite', 'run --suite'],
])('%s is %s', async (one, other) => {
  const run = await hotato(one);
  expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/\w/) });
  expect(run).toEqual(await hotato(other));
});

test('a misspelt command is matched against those of lab too', async () => {
  for (const line of ['diagnos', 'lab diagnos', 'help diagnos'])
    expect(await hotato(line)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "diagnose"?'),
    });
});
