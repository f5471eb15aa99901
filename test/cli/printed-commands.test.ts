import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spellCommands } from '@hotato/base';
import { Command } from 'commander';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { describe, expect, test, vi } from 'vitest';
import { DEFINITIONS } from '../../packages/cli/src/catalogue.js';
import { declare } from '../../packages/cli/src/declare.js';
import { toParserSpelling } from '../../packages/cli/src/program.js';
import { deaf } from '../support/calls.js';
import { folderWith, hotato, ROOT } from '../support/index.js';
import { fixtures } from '../support/ladder.js';
import { findCommand, findParserFault, findPrinted, splitAsShell } from '../support/printed-commands.js';

const NPM = { npm_config_user_agent: 'npm/10' };
const VALUE = '…';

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
      const isCommand = ts.isCallExpression(node.parent) && node.parent.expression.getText() === 'hotatoCommand';
      found.push({ path, text: isCommand ? `"hotato ${text}"` : text });
    }
    ts.forEachChild(node, visit);
  };
  if (/hotato( [a-z$]|Command)/.test(source)) visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
  return found;
}

describe('in the source of every package', () => {
  const ignore = ['**/*.test.ts', '**/generated/**', '**/testing/**', 'packages/bench/**'];
  const strings = globSync(['{packages/*,action,corpus}/src/**/*.{ts,tsx,mts,cts}'], { cwd: ROOT, ignore }).flatMap(
    listStrings,
  );

  test('each command that a message names exists, with its flags, and holds no placeholder', () => {
    const named = strings.flatMap(({ path, text }) =>
      [...text.matchAll(/"(?:npx )?hotato ([a-z][^"]*)"/g)].map(([, line]) => ({ path, line })),
    );
    expect(named.length).toBeGreaterThan(100);
    const faults = named.filter(({ line }) => {
      const words = toParserSpelling(line.replaceAll(VALUE, ` ${VALUE} `).trim().split(/ +/));
      const definition = findCommand(words);
      if (!definition)
        return line !== 'lab' && !DEFINITIONS.some(({ name }) => name.startsWith(`${words[0]} `) && words[1] === VALUE);
      const flags = declare(definition, new Command()).options.map(({ long }) => long);
      return words.some((word) => (/^--(?!hotato-)/.test(word) ? !flags.includes(word) : /^[A-Z]{2,}\b/.test(word)));
    });
    expect(faults).toEqual([]);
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
  const others = 'hotato suite: 2 passed. <a title="hotato report">';
  const once = spellCommands(`Use "hotato contract update --onset". ${others}`);
  expect([once, spellCommands(once)]).toEqual([`Use "${spelt}". ${others}`, once]);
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
