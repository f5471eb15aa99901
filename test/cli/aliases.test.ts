import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expandAliases } from '../../packages/cli/src/aliases/expand.js';
import { deaf } from '../support/calls.js';
import { folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';

const { aliases, commands } = (await hotatoJson('describe')).json;

test.each([
  ['lab retell health --limit 2', 'retell health --limit 2'],
  ['start --stack vapi --stereo=a.wav', 'doctor --stereo a.wav --stack vapi'],
  ['start --stack vapi --folder calls', 'scan calls --stack vapi'],
  ['assert run --trace t.jsonl a.yaml', 'assert run --assertions a.yaml --trace t.jsonl'],
  ['assert run --trace=t.jsonl a.yaml', 'assert run --assertions a.yaml --trace=t.jsonl'],
  ['simulate --force --matrix s.yaml --conversation-test t.yaml', 'test run t.yaml --scenario s.yaml --force'],
  ['simulate s.yaml --matrix --parallel 2', 'simulate s.yaml'],
  ['simulate --init --force', 'scenario init --force'],
  ['rubric calibrate --judge-provider=hosted --out x', 'rubric calibrate --out x --judge-provider openai'],
  ['trace export c --format=otel --format json', 'trace export c --format json'],
])('%s is %s', (given, meant) => {
  expect(expandAliases(given.split(' '), () => []).join(' ')).toBe(meant);
});

test.each([
  'assert run --trace a.yaml',
  'rubric run -- --gate',
  'trace export c --format json',
  'run health',
  'scan lab',
])('%s stays as it is', (given) => expect(expandAliases(given.split(' '), () => []).join(' ')).toBe(given));

test('each alias leads to a command and flags that exist, and hides none', () => {
  const flagsOf = (line) => {
    const own = commands.filter(({ name }) => line.startsWith('--') || `${line} `.startsWith(`${name} `));
    return own.length === 0 ? undefined : own.flatMap(({ flags }) => flags.map(({ name }) => name));
  };
  for (const { spelling, means } of aliases.filter(({ means }) => means !== '')) {
    expect(flagsOf(means), means).toEqual(expect.arrayContaining(means.match(/--[\w-]+/g) ?? []));
    const [flag] = /--[\w-]+(?= [A-Z]|$)/.exec(spelling) ?? [];
    expect(flagsOf(spelling) ?? [], spelling).not.toContain(flag);
  }
});

test('the guide lists the aliases that describe does', () => {
  const [, section] = readFileSync(join(ROOT, 'docs/reference/python.md'), 'utf8').split(/^## Other spellings$/m);
  const rows = [...section.split(/^## /m)[0].matchAll(/^\| `hotato (.*?)` +\| `hotato ?(.*?)`/gm)];
  expect(rows.map(([, spelling, means]) => ({ spelling, means }))).toEqual(aliases);
});

test('describe and help know a command by its alias', async () => {
  expect((await hotatoJson('describe lab scan')).json.commands).toMatchObject([{ name: 'scan' }]);
  expect((await hotato('help lab scan')).stdout).toContain('Usage: hotato scan');
});

test.each(['analyze', 'vapi health'])('%s is a command, with help and an entry of its own', async (name) => {
  expect((await hotatoJson(`describe ${name}`)).json.commands).toMatchObject([{ name }]);
  expect((await hotato(`${name} --help`)).stdout).toContain(`Usage: hotato ${name}`);
});

test('a word that is a command, or nearly one, is never taken for a folder', async () => {
  const folder = folderWith({
    'contracts/a.wav': deaf,
    'doctor/a.wav': deaf,
    'monday/a.wav': deaf,
  });
  expect(screen(await hotato('contracts verify', folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: unknown command "contracts". Did you mean "contract"? To scan the folder of that name, run "hotato scan contracts". Add --help to see the usage.
    [exit 2]"
  `);
  expect(screen(await hotato('analyse', folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: unknown command "analyse". Did you mean "analyze"? Add --help to see the usage.
    [exit 2]"
  `);
  expect((await hotato('doctor --help', folder)).stdout).toContain('Usage: hotato doctor');
  for (const name of ['monday', './doctor', 'contracts/'])
    expect(await hotatoJson(`${name} --fail-on critical`, folder)).toMatchObject({ status: 1, json: { kind: 'scan' } });
});
