import { countLetters, type Segment, type Span, type Word } from '@hotato/core';
import { toSpokenTokens } from '../text/index.js';
import { splitWords, spreadWords } from './passages.js';

/** A word or a digit, in the one form that written and spoken text share. */
export interface Token {
  readonly text: string;
  /** The position of its line among those that are matched, and of its first and last word in that line. */
  readonly line: number;
  readonly from: number;
  readonly to: number;
  /** Whether a word starts with it, as against the second digit of a number. */
  readonly startsWord: boolean;
}

export type TimedToken = Token & Span;

/** Beside a digit, no ear can tell these from one. */
const HOMOPHONES = new Map(Object.entries({ won: '1', to: '2', too: '2', for: '4', fore: '4', ate: '8' }));

/** A number is taken digit by digit, since a pause may split it in two. */
export function listTokens(words: readonly string[], line: number): Token[] {
  let reached = -1;
  const spoken = words.map((word) => (countLetters(word) === 0 && /[<[]/.test(word) ? '' : word.trim()));
  const tokens = toSpokenTokens(spoken).flatMap(({ text, from, to }) => {
    const isNew = from > reached;
    reached = Math.max(reached, to);
    return (text.match(/\d|\D+/g) ?? []).map((piece, at) => ({
      text: piece,
      line,
      from,
      to,
      startsWord: isNew && at === 0,
    }));
  });
  const mayBeDigit = (token?: Token): boolean => /^\d/.test(token?.text ?? '') || HOMOPHONES.has(token?.text ?? '');
  return tokens.map((token, at) => {
    const digit = HOMOPHONES.get(token.text);
    return digit && [tokens[at - 1], tokens[at + 1]].some(mayBeDigit) ? { ...token, text: digit } : token;
  });
}

/** Speech in which nothing was recognised is one token with no text. */
export function listTimedTokens(segment: Segment, line: number): TimedToken[] {
  const words = listTimedWords(segment);
  const tokens = listTokens(
    words.map(({ text }) => text),
    line,
  );
  const { start = 0, end = start } = segment;
  if (tokens.length === 0) return [{ text: '', line, from: 0, to: words.length - 1, startsWord: true, start, end }];
  return tokens.map((token) => ({
    ...token,
    start: (words[token.from] as Word).start,
    end: (words[token.to] as Word).end,
  }));
}

export function listTimedWords({ words, text, start = 0, end = start }: Segment): readonly Word[] {
  return words?.length ? words : spreadWords(splitWords(text), { start, end });
}
