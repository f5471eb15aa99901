import { execFileSync } from 'node:child_process';
import { Command } from 'commander';
import { DEFINITIONS } from '../../packages/cli/src/catalogue.js';
import { declare } from '../../packages/cli/src/declare.js';
import { toParserSpelling } from '../../packages/cli/src/program.js';

/** The words that a shell makes of a line. */
export const splitAsShell = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

/** The arguments of each command in a program's output that is spelt for npx: in quotes, or to the end of its line. */
export const findPrinted = (output) =>
  [...output.matchAll(/"npx hotato ([^"\n]*)"|npx hotato (.*)/g)].map(([, named, whole]) => named ?? whole);

const findCommand = (words) => DEFINITIONS.findLast(({ name }) => `${words.join(' ')} `.startsWith(`${name} `));

/** Why the real parser refuses these words, if it does. With `hasPlaceholders`, any value will do. */
export function findParserFault(given, { hasPlaceholders = false } = {}) {
  const words = toParserSpelling(given);
  const definition = findCommand(words);
  if (!definition) return words.join() === 'lab' ? undefined : 'no such command';
  if (definition.name === 'jest' || words.at(-1) === '--help') return undefined;
  const parser = declare(definition, new Command().exitOverride().configureOutput({ outputError() {} }));
  if (hasPlaceholders)
    for (const input of [...parser.options, ...parser.registeredArguments]) input.parseArg = undefined;
  try {
    parser.parse(words.slice(definition.name.split(' ').length), { from: 'user' });
  } catch (error) {
    return error.message;
  }
}
