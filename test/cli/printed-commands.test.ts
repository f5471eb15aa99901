import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoteCommand } from '@hotato/base';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { describe, expect, test, vi } from 'vitest';
import { DEFINITIONS } from '../../packages/cli/src/catalogue.js';
import { deaf } from '../support/calls.js';
import { editContract } from '../support/contracts.js';
import { folderWith, hotato, ROOT } from '../support/index.js';
import { fixtures } from '../support/ladder.js';
import { findParserFault, findPrinted, splitAsShell } from '../support/printed-commands.js';

const NPM = { npm_config_user_agent: 'npm/10' };
const VALUE = '…';

const isSpelt = ({ parent }) =>
  ts.isCallExpression(parent) && /^(hotato|quote)Command$/.test(parent.expression.getText());

/** The text of each string in a source file, with `VALUE` for what is put into it. */
function listStrings(path) {
  const source = readFileSync(join(ROOT, path), 'utf8');
  const found = [];
  const visit = (node) => {
    const isString = ts.isStringLiteralLike(node);
    if (isString || ts.isTemplateExpression(node)) {
      const text = isString
        ? node.text
        : [node.head, ...node.templateSpans.map(({ literal }) => literal)].map((part) => part.text).join(VALUE);
      found.push({ path, text, isCommand: isSpelt(node), isAtStart: !ts.findAncestor(node, ts.isFunctionLike) });
    }
    ts.forEachChild(node, visit);
  };
  if (/hotato [a-z$]|(hotato|quote)Command/.test(source))
    visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
  return found;
}

describe('in the source of every package', () => {
  const ignore = ['**/*.test.ts', '**/generated/**', '**/testing/**', 'packages/bench/**'];
  const strings = globSync(['{packages/*,action,corpus}/src/**/*.{ts,tsx,mts,cts}'], { cwd: ROOT, ignore }).flatMap(
    listStrings,
  );

  const commands = strings.filter(({ isCommand }) => isCommand);

  test('each command that is printed parses, with its required arguments', () => {
    expect(commands.length).toBeGreaterThan(100);
    const faults = commands.flatMap(({ path, text }) => {
      // What is joined to a word is more flags, and a command whose name is put in cannot be told here.
      const words = text
        .replace(/(?<=\S)…/g, '')
        .replace(/'[^']*'/g, VALUE)
        .split(' ');
      if (words[0] === VALUE) return [];
      const fault = findParserFault(words, { hasPlaceholders: true });
      // A word that is put in after another may be a flag.
      if (text.includes('… …') && fault?.includes('too many arguments')) return [];
      return fault ? `${path}: ${text}: ${fault}` : [];
    });
    expect(faults).toEqual([]);
  });

  test('no command is spelt as a module loads, before the working folder is known', () => {
    expect(commands.filter(({ isAtStart }) => isAtStart)).toEqual([]);
  });

  test('no message quotes a command that is not spelt for the user', () => {
    const quoting = strings.filter(({ text }) => /(?<!Written by |=)"(npx )?hotato [a-z…]/.test(text));
    // A config's comment is committed, so it reads the same on every machine.
    expect(quoting.map(({ path }) => path)).toEqual(['packages/cli/src/init/config.ts']);
  });

  test('no sentence ends in a bare command, which would not be spelt for the user', () => {
    const words = [...new Set(DEFINITIONS.map(({ name }) => name.split(' ')[0])), VALUE].join('|');
    const bare = new RegExp(`(?:\\w: |[Rr]un |with |\\n +|\\$ )hotato (?:${words})(?: |$)`);
    expect(strings.filter(({ text }) => bare.test(text))).toEqual([]);
  });
});

test.each([
  ['npm/10', 'npx hotato contract update --onset'],
  ['pnpm/10', 'pnpm exec hotato contract update --onset'],
  ['yarn/1.22', 'yarn exec hotato -- contract update --onset'],
])('started by %s, a message says %s', (agent, spelt) => {
  vi.stubEnv('npm_config_user_agent', agent);
  expect(quoteCommand('contract update --onset')).toBe(`"${spelt}"`);
});

test("JSON, Markdown and pages spell a command as the terminal does, and leave the user's words and the contract alone", async () => {
  const folder = folderWith({ 'call.wav': deaf });
  const said = 'It says "hotato scan" here.';
  await hotato(['pin', 'call.wav#1', '--id', 'a', '--rationale', said], folder, NPM);
  const contract = join(folder, 'contracts/a.hotato');
  expect(readFileSync(join(contract, 'contract.json'), 'utf8')).not.toContain('npx');
  expect((await hotato('contract inspect contracts/a.hotato', folder, NPM)).stdout).toContain(said);

  editContract(contract, (file) => Object.assign(file.policy.pass_conditions, { max_time_to_yield_sec: 9 }));
  const advice = 'npx hotato contract update contracts/a.hotato';
  for (const format of ['text', 'json', 'md'])
    expect((await hotato(`contract verify contracts --format ${format} --html a.html`, folder, NPM)).stdout).toContain(
      advice,
    );
  expect(readFileSync(join(folder, 'a.html'), 'utf8')).toContain(advice);
  expect((await hotato(advice.replace('npx hotato ', ''), folder, NPM)).status).toBe(0);
});

describe.skipIf(process.platform === 'win32')('through a shell', () => {
  test('every example in the help parses', async () => {
    const lines = [
      ...findPrinted((await hotato('--help', ROOT, NPM)).stdout),
      ...DEFINITIONS.flatMap(({ examples = [] }) => examples),
    ];
    expect(lines.length).toBeGreaterThan(25);
    expect(lines.filter((line) => findParserFault(splitAsShell(line)))).toEqual([]);
  });

  const ODD = `-Dana's "calls" #1 $HOME`;
  const CALL = `${ODD}/call.wav`;
  /** Each command line gets the odd folder. What it prints is run too, unless that would call an agent or start a server. */
  test.each([
    [['autopsy', '--stereo', CALL, '--out', ODD]],
    [['scan', '--out', `${ODD}/out`, '--', ODD]],
    [['doctor', '--stereo', CALL, '--out', ODD]],
    [['investigate', '--state', `${ODD}/state.json`, '--', CALL]],
    [['pin', '--out', ODD, '--', `${CALL}#1`]],
    [['explain', '--', `${CALL}#1`]],
    [['explain', '--stack', 'vapi', '--', `${ODD}-own`]],
    [['loop', '--state', `${ODD}/loop.json`, '--fixtures', `${ODD}/kept`, '--', ODD]],
    [['scenario', 'init', '--out', `${ODD}/a.test.yaml`]],
    [['start', '--demo', '--out', ODD]],
    [['fleet', 'discover', '--agent', 'support', '--home', `${ODD}/home`, '--', CALL]],
  ])('what %j prints runs as printed', async (args) => {
    const folder = folderWith({ [CALL]: deaf, ...fixtures(`${ODD}-own`, { cut: 'misses', mhm: 'holds' }) });
    const { stdout, stderr } = await hotato(args, folder, NPM);
    const lines = [...new Set([...stdout.matchAll(/(?<!["$] ?)npx hotato (.*)/g)].map(([, line]) => line))];
    expect(lines, stdout + stderr).not.toEqual([]);
    for (const line of lines) {
      const words = splitAsShell(line);
      expect(findParserFault(words), line).toBeUndefined();
      if (/^(serve|init)\b|--agent-url|--live/.test(line)) continue;
      // Two lines may offer two labels for one moment.
      expect((await hotato(words, folder, NPM)).stderr.replace(/.*already exists.*\n/, ''), line).toBe('');
    }
  });
});
