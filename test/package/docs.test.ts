import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { toParserSpelling } from '../../packages/cli/src/program.js';
import { ACTION } from '../support/action.js';
import { hotatoJson, ROOT } from '../support/index.js';
import { anchorsOf, blocksOf, commandsOf, linksOf } from '../support/markdown.js';

const { commands, loop } = (await hotatoJson('describe')).json;
const pages = globSync(['README.md', 'docs/**/*.md'], { cwd: ROOT });
const blocks = pages.flatMap(blocksOf);
const inLanguage = (wanted) => blocks.filter(({ language }) => language === wanted);

function faultsIn(written) {
  const line = ['hotato', ...toParserSpelling(written.split(' ').slice(1))].join(' ');
  const called = commands.findLast(({ name }) => `${line} `.startsWith(`hotato ${name} `));
  if (!called) return [`${line}: no such command`];
  const known = [...called.flags.map(({ name }) => name), '--help'];
  const unknown = (line.match(/(?<= )--[\w-]+/g) ?? []).filter((flag) => !known.includes(flag));
  return called.name === 'jest' ? [] : unknown.map((flag) => `${line}: no ${flag}`);
}

test('every command and flag that the docs and the help show exists', () => {
  const lines = [...inLanguage('sh').flatMap(commandsOf), ...loop].flatMap(
    ({ command }) => /(?<=^|\bnpx )hotato [a-z].*/.exec(command) ?? [],
  );
  expect(lines.length).toBeGreaterThan(20);
  expect(lines.flatMap(faultsIn)).toEqual([]);
});

test('every input that the docs give the Action exists', () => {
  const inputs = [];
  const collect = (_, value) => {
    if (value?.uses?.includes('/hotato@')) inputs.push(...Object.keys(value.with ?? {}));
    return value;
  };
  for (const { text } of inLanguage('yaml')) if (text.includes('/hotato@')) parse(text, collect);
  expect(inputs).toContain('config');
  expect(inputs.filter((name) => !(name in ACTION.inputs))).toEqual([]);
});

test('every link between pages leads to a file, and to a heading in it', () => {
  const examples = globSync('examples/*/README.md', { cwd: ROOT });
  const broken = [...pages, ...examples].flatMap((page) =>
    linksOf(page)
      .filter((link) => {
        if (/^[a-z]+:/.test(link)) return false;
        const [path, anchor] = link.split('#');
        const target = path === '' ? page : posix.join(posix.dirname(page), path);
        return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md');
  expect(pages.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});
