import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { marked } from 'marked';
import { ROOT } from './index.js';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');

const tokensByPage = new Map();

function tokensOf(page, ...types) {
  if (!tokensByPage.has(page)) {
    const tokens = [];
    marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), 'utf8')), (token) => void tokens.push(token));
    tokensByPage.set(page, tokens);
  }
  return tokensByPage.get(page).filter(({ type }) => types.includes(type));
}

/** The fenced blocks of a Markdown file, in order. */
export const blocksOf = (page) => tokensOf(page, 'code').map(({ lang, text }) => ({ language: lang, text }));

export const linksOf = (page) => tokensOf(page, 'link', 'image').map(({ href }) => href);

/** What can follow "#" in a link to the page, as GitHub names its headings. */
export const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Each command of a shell block, with the comment on its line. */
export const commandsOf = ({ text }) =>
  text
    .replaceAll('\\\n', '')
    .split('\n')
    .flatMap((line) => {
      const [commands, comment = ''] = line.split(/(?:^| +)# /);
      return commands.split(' && ').map((command) => ({ command: command.trim(), comment }));
    })
    .filter(({ command }) => command !== '');

export const code = (text) => `\`${text}\``;

/** A table with no rows is left out. */
export const toTable = (head, rows) =>
  rows.length > 0 &&
  [head, head.map(() => '---'), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** A generated page must be as `npm run format` would leave it. */
export const formatMarkdown = (input) =>
  execFileSync(process.execPath, [BIOME, 'format', '--stdin-file-path=page.md'], { input, encoding: 'utf8' });
