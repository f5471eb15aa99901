import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption, ROOT } from '../support/index.js';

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

test.each(['run', 'contract create'])('the flags and exit codes of %s are those of its --help', async (name) => {
  const { stdout } = await hotato(`${name} --help`);
  expect(stdout.match(/(?<=^ {2})--[\w-]+/gm)).toEqual(entryOf(name).flags.map(({ name }) => name));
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
    'trace export',
  ]);
  expect((await hotato('describe contract verify')).stdout).toMatch(
    /^hotato contract verify: .*\n {2}<dir> .*required/,
  );
  expect((await hotatoJson('describe autopsi')).json.message).toContain('Did you mean "autopsy"?');
});

test('--help opens with the five steps', () => {
  expect(described.loop).toHaveLength(5);
  const steps = help.split('\n').slice(2, 7);
  expect(steps).toEqual(described.loop.map(({ command }) => expect.stringContaining(command)));
});

test('--help has every command under its heading, and none left over', () => {
  const sections = help.split('\n\n');
  for (const { name, section } of described.commands) {
    expect(section, `Put "${name}" in a section, in packages/cli/src/help.ts`).not.toBe('More');
    const term = name.endsWith(' health') ? 'STACK health' : name.split(' ')[0];
    expect(sections.find((text) => text.startsWith(`${section}:`))).toContain(`\n  ${term} `);
  }
});
