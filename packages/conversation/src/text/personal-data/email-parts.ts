import type { Match } from '../plain-text.js';
import { NUMBER_WORDS } from '../spoken/number-words.js';
import { toWordSet } from './pieces.js';

/** A word or a sign of a text that may hold a spoken address. */
export interface EmailToken extends Match {
  /** In lower case. */
  readonly text: string;
  readonly kind: 'word' | 'at' | 'dot' | 'joiner' | 'stop' | 'other';
}

const AT = /@|\bat[ -](?:the[ -]rate(?: of)?|sign|symbol)\b|[[(]at[\])]/.source;
const SPELLING_AID = /(?<=\b[a-z][,.]? )(?:as in|like in) [a-z]+/.source;
const TOKEN = `${AT}|${SPELLING_AID}|\\bdot(?=com\\b|org\\b|net\\b)|[\\p{L}\\p{N}\\p{M}]+(?:['’]\\p{L}+)?|\\bfull stop\\b|[^\\s,()[\\]]`;
let tokenPattern: RegExp | undefined;

const HESITATIONS = toWordSet('um umm uh uhh uhm er erm ah hmm');
const DOTS = new Set(['dot', 'period', 'full stop']);
const JOINERS = toWordSet('underscore dash hyphen plus _ - + %');
const ENDINGS = toWordSet(
  'com org net edu gov mil int info biz app dev xyz tech online email mail health cloud example test',
);
export const PROVIDERS = toWordSet('gmail googlemail yahoo hotmail outlook icloud aol protonmail proton gmx comcast');
export const DETERMINERS = toWordSet('the a an your our my their his her its any some');
export const FUNCTION_WORDS = toWordSet(`
  this that these those all more us me you them him it we i they one is are was be been am it's that's we're i'm you're they're or and but to of for
  in on up out off from with by here there back over also just only not now look looks looking looked ${[...DETERMINERS].join(' ')}`);

export function listEmailTokens(text: string): EmailToken[] {
  tokenPattern ??= new RegExp(TOKEN, 'giu');
  const tokens = Array.from(text.matchAll(tokenPattern), ({ 0: written, index: start }): EmailToken => {
    const word = written.toLowerCase().replace('’', "'");
    const end = start + written.length;
    return { text: word, start, end, kind: classifyWord(word, text.slice(end, end + 8)) };
  });
  return tokens.filter((token) => !HESITATIONS.has(token.text) && !/^(?:as|like) in /.test(token.text));
}

function classifyWord(word: string, following: string): EmailToken['kind'] {
  if (/^(?:@|at|[[(]at.|at[ -].*)$/.test(word)) return 'at';
  if (word === '.') return /^(?:[\s."]|$)/.test(following) ? 'stop' : 'dot';
  // "Point" is an ordinary word too, as in "at some point in May".
  if (word === 'point' ? /^\W*(?:com|org|net|edu|gov)\b/i.test(following) : DOTS.has(word)) return 'dot';
  if (JOINERS.has(word)) return 'joiner';
  return /^(?:[a-z\d]|[^\0-\u00bf\u2000-\u2bff\u3000-\u303f])/.test(word) ? 'word' : 'other';
}

const isSpelt = (token: EmailToken | undefined): boolean => token?.kind === 'word' && /^(?:.|\d+)$/.test(token.text);
const isEnding = (word: string): boolean => ENDINGS.has(word) || /^[a-z]{2}$/.test(word);

export interface Domain {
  readonly end: number;
  readonly name: string;
  readonly isWebPage: boolean;
}

/** Reads a domain from the tokens after an "at". Full stops are passed over, since a segment may end anywhere. */
export function readDomain(after: readonly EmailToken[], anyEnding: boolean): Domain | undefined {
  const tokens = after.filter((token, at) => token.kind !== 'stop' || after[at + 1]?.text === 'com');
  let domain: Domain | undefined;
  let name = '';
  let label = '';
  let words = 0;
  let dotted = false;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === 'at' || token.kind === 'other') break;
    if (token.kind === 'joiner') continue;
    if (token.kind !== 'word') {
      if (label === '') break;
      [label, words, dotted] = ['', 0, true];
      continue;
    }
    const joined = tokens[at - 1]?.kind === 'joiner';
    if (!isSpelt(token) && !joined && ++words > (dotted ? 1 : 3)) break;
    if (domain?.end === tokens[at - 1]?.end && domain && !isSpelt(tokens[at - 1]) && !joined) break;
    const endsHere = dotted ? isEnding(label + token.text) : false;
    if (FUNCTION_WORDS.has(token.text) && !isSpelt(token) && label !== '' && !endsHere) break;
    label += token.text;
    if (!dotted) name = label;
    const complete = dotted ? endsHere || (anyEnding && /^\D{2,}$/.test(label)) : PROVIDERS.has(label);
    if (complete) {
      const isWebPage = /^w{3}/.test(name) || ['/', 'slash', 'forward'].includes(tokens[at + 1]?.text ?? '');
      domain = { end: token.end, name, isWebPage };
    }
  }
  return domain;
}

const IN_A_NUMBER = new Set([...NUMBER_WORDS.keys(), 'oh', 'double', 'hundred', 'thousand']);
const isFragment = (token: EmailToken | undefined): boolean => isSpelt(token) || IN_A_NUMBER.has(token?.text ?? '');

/** How many of the tokens before an "at", nearest first, make up the name. */
export function measureName(before: readonly EmailToken[]): number {
  let length = 0;
  for (const [at, token] of before.entries()) {
    if (token.kind === 'at' || token.kind === 'other') break;
    if (token.kind !== 'word') continue;
    const between = before.slice(length, at);
    const linked = between.some((sign) => sign.kind !== 'stop');
    const spelt = isFragment(before[length - 1]) && (isFragment(token) || !FUNCTION_WORDS.has(token.text));
    if (length > 0 && !linked && !spelt) break;
    length = at + 1;
  }
  return length;
}
