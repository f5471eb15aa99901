import { measureLikeness } from '@hotato/base';
import { toSpokenTokens } from '../text/index.js';

/** How what was written stands to what was recognised in its place. */
export type WordLikeness = 'same' | 'alike' | 'other-words' | 'other-value';

/** A recogniser drops, adds and swaps these freely, and no check turns on one. */
const SLIGHT = new Set('a an the and to of in on at for it is that this so uh um oh well'.split(' '));
/** A small change to one of these changes what the caller is told. */
const VALUE =
  /\d|^(no|not|never|none|nothing|without|yes|[ap]m|minus|percent|(dollar|cent|euro|pound|minute|hour|day|week|month|year)s?|(mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|january|february|march|april|may|june|july|august|september|october|november|december)$/;
const OPPOSITE = /^(under|over|out|up|down|un|in|im|en|ex|dis|non|de)(?=\p{L}{4})/u;
const MAX_ALIKE_WORDS = 8;
const MIN_LIKENESS = 0.6;
const SOUNDS: readonly (readonly [RegExp, string])[] = [
  [/ph|v/g, 'f'],
  [/c(?=[eiy])|z|x|[sc]h|j/g, 's'],
  [/[cqg]/g, 'k'],
  [/th|d/g, 't'],
  [/b/g, 'p'],
  [/m/g, 'n'],
  [/[aeiouyhw]/g, ''],
  [/(.)\1+/g, '$1'],
];

const toStem = (token: string): string => token.replace(OPPOSITE, '');
const toConsonants = (text: string): string => SOUNDS.reduce((sounds, [from, to]) => sounds.replace(from, to), text);

/** English only. In another language, words are alike by their spelling. */
export function compareWords(written: readonly string[], recognised: readonly string[]): WordLikeness {
  const [one = [], other = []] = [written, recognised].map((words) => toSpokenTokens(words).map(({ text }) => text));
  const [whole, otherWhole] = [one.join(''), other.join('')];
  if (whole === otherWhole) return 'same';
  const values = (tokens: readonly string[]): string => tokens.filter((token) => VALUE.test(token)).join('');
  const hasOpposite = (tokens: readonly string[], rest: readonly string[]): boolean =>
    tokens.some((token) => !rest.includes(token) && rest.some((each) => toStem(each) === toStem(token)));
  if (Math.max(one.length, other.length) > MAX_ALIKE_WORDS) return 'other-words';
  if (values(one) !== values(other) || hasOpposite(one, other)) return 'other-value';
  if ([...one, ...other].every((token) => SLIGHT.has(token))) return 'same';
  const likeness = Math.max(
    measureLikeness(whole, otherWhole),
    measureLikeness(toConsonants(whole), toConsonants(otherWhole)),
  );
  return likeness >= MIN_LIKENESS ? 'alike' : 'other-words';
}
