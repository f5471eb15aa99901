import { existsSync, statSync } from 'node:fs';
import { nearestTo } from '@hotato/base';
import type { AliasEntry } from '@hotato/schema';
import { ALIASES } from './table.js';

const isFlag = (word: string): boolean => word.startsWith('-');
const isPlaceholder = (word: string): boolean => /^[A-Z]+$/.test(word);

export const folderExists = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The words that begin an alias, and so are taken as commands are. */
export const listAliasWords = (): string[] => [
  ...new Set(ALIASES.flatMap(({ spelling }) => /^[a-z]+/.exec(spelling) ?? [])),
];

/** Rewrites a command line into the spelling that the parser knows. `listCommands` gives the words that begin one. */
export function expandAliases(args: readonly string[], listCommands: () => readonly string[]): readonly string[] {
  const fits = (placeholder: string, word: string): boolean => {
    if (placeholder !== 'FOLDER') return !isFlag(word);
    if (isFlag(word) || !folderExists(word)) return false;
    // "contracts verify" is a slip, though there is such a folder. With a slash, the word can only be a path.
    return /[/\\]|^\.+$/.test(word) || nearestTo(word, [...listCommands(), ...listAliasWords()]) === undefined;
  };
  return ALIASES.reduce((line, alias) => rewrite(line, alias, fits) ?? line, args);
}

/** Undefined if the line is not spelt so. */
function rewrite(
  line: readonly string[],
  { spelling, means }: AliasEntry,
  fits: (placeholder: string, word: string) => boolean,
): string[] | undefined {
  const [head = '', ...flags] = ` ${spelling}`.split(/ (?=--)/);
  const words = head.split(' ').filter(Boolean);
  const end = line.includes('--') ? line.indexOf('--') : line.length;
  const rest = line.slice(0, end);
  const values = new Map<string, string>();
  const take = (wanted: string, at: number): boolean => {
    const [word] = at < 0 ? [] : rest.splice(at, 1);
    if (word === undefined) return false;
    values.set(wanted, word);
    return isPlaceholder(wanted) ? fits(wanted, word) : wanted === word;
  };
  const takeFlag = ([name = '', value]: readonly string[]): boolean => {
    const at = rest.findIndex((word) => word === name || word.startsWith(`${name}=`));
    if (at < 0) return false;
    rest.splice(at, 1, ...(rest[at] as string).split(/=(.*)/s, 2).slice(1));
    return value === undefined || take(value, at);
  };

  const hasOperand = words.at(-1) === 'FILE';
  const isMatch =
    words.slice(0, hasOperand ? -1 : undefined).every((word) => take(word, 0)) &&
    flags.every((flag) => takeFlag(flag.split(' '))) &&
    (!hasOperand || take('FILE', findOperand(rest)));
  if (!isMatch) return undefined;
  const meant = means
    .split(' ')
    .filter(Boolean)
    .map((word) => values.get(word) ?? word);
  return [...(words.length > 0 ? [...meant, ...rest] : [...rest, ...meant]), ...line.slice(end)];
}

/** The first word that is no flag, and cannot be a flag's value. */
const findOperand = (words: readonly string[]): number =>
  words.findIndex((word, at) => !isFlag(word) && !/^-[^=]*$/.test(words[at - 1] ?? ''));
