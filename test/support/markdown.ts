import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { ROOT } from './index.js';

/** The fenced blocks of a Markdown file, in order. */
export function blocksOf(page) {
  const blocks = [];
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), 'utf8')), (token) => {
    if (token.type === 'code') blocks.push({ language: token.lang, text: token.text });
  });
  return blocks;
}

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
