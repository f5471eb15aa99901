import { SIGNS } from './amounts.js';
import { withoutSeams } from './marks.js';
import type { SpokenToken } from './rewrite.js';
import { readUsually } from './tokens.js';

/** A word as it was given, or a number in digits that stands for some of them. */
export interface WrittenWord extends SpokenToken {
  readonly isRewritten: boolean;
}

const SIGN_FOR = new Map(Object.entries(SIGNS).map(([sign, name]) => [name, sign]));

/** The words, with each number as it is usually written: "forty-two dollars" becomes "$42". */
export function rewriteNumbers(words: readonly string[]): WrittenWord[] {
  const tokens = readUsually(words)[1];
  const rewritten: WrittenWord[] = [];
  let next = 0;
  const keepUntil = (end: number): void => {
    for (; next < end; next++)
      rewritten.push({ text: words[next] as string, from: next, to: next, isRewritten: false });
  };
  tokens.forEach(({ text, from, to }, place) => {
    const [before, after] = [tokens[place - 1], tokens[place + 1]];
    const sign = SIGN_FOR.get(after?.text ?? '');
    const last = sign && after ? after.to : to;
    // A number that shares its word with something else, as in "AB123" or "3pm", is in digits already.
    if (!/^\d/.test(text) || (before?.to ?? -1) >= from || (!sign && (after?.from ?? Infinity) <= to)) return;
    keepUntil(from);
    const written = `${sign ?? ''}${withoutSeams(text)}${/[,.!?]*$/.exec(words[last] as string)?.[0]}`;
    rewritten.push({ text: written, from, to: last, isRewritten: written !== words.slice(from, last + 1).join(' ') });
    next = last + 1;
  });
  keepUntil(words.length);
  return rewritten;
}

/** The phrase with its numbers in digits. */
export const writeInDigits = (phrase: string): string =>
  rewriteNumbers(phrase.trim().split(/\s+/))
    .map(({ text }) => text)
    .join(' ');
