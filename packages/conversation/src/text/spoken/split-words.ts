import { APOSTROPHES, toReadable } from '../plain-text.js';
import { BOUND_NOT, BREAK, PAUSE, STOP, WALL } from './marks.js';
import type { SpokenToken } from './rewrite.js';

/** Scripts that put no space between words, so that a phrase may begin at any character. */
const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]';
const LETTERS = `(?:(?!${UNSPACED})[\\p{L}\\p{M}])+`;

const ATOM = new RegExp(
  [
    '(?<![\\d-])\\d{4}-[01]\\d-[0-3]\\d(?!-?\\d)', // a date, year first
    '\\d+(?:/\\d+)+', // a date or a fraction
    '(?<![\\d-])[1-9]\\d?-[1-9]\\d?(?![-.,:]?\\d)', // a range, or two groups of digits
    '\\d\\d?:[0-5]\\d(?!\\d)',
    '\\d+(?:st|nd|rd|th)(?!\\p{L})',
    '(?<!\\d[.,])(?:[1-9]\\d{0,2}(?:,\\d{3})+(?!,?\\d)(?:\\.\\d+)?|\\d+\\.\\d+(?!\\.?\\d))',
    '\\d+',
    '(?<=^|[\\p{Sc}(])\\.\\d+(?!\\.?\\d)', // a decimal with no zero in front
    `${UNSPACED}\\p{M}*`,
    '(?<![\\p{L}.])\\p{L}(?:\\.\\p{L}(?!\\p{L}))+\\.?', // initials
    `${LETTERS}(?:'${LETTERS})*`,
    '^-(?=\\p{Sc}?\\d)|^-+$|--+|\\.{2,}',
    '(?<=\\p{L})\\.(?=\\p{Ll})',
    '(?<!\\d)\\.|\\.(?!\\d)',
    '[\\p{Sc}%&@+,;:!?–—。]',
    BREAK,
  ].join('|'),
  'giu',
);

const SAME_AS = new Map(
  Object.entries({
    [BREAK]: WALL,
    '%': 'percent',
    '&': 'and',
    '@': 'at',
    '+': 'plus',
    '¢': 'cents',
    ok: 'okay',
    alright: 'all right',
    mr: 'mister',
    dr: 'doctor',
    cannot: `can ${BOUND_NOT}`,
    "can't": `can ${BOUND_NOT}`,
    "won't": `will ${BOUND_NOT}`,
    "shan't": `shall ${BOUND_NOT}`,
    "let's": 'let us',
    "o'clock": 'oclock',
    gonna: 'going to',
    wanna: 'want to',
  }),
);

/** As "$1.5" does, before the "k" of "$1.5k". */
const ENDS_IN_AMOUNT = /\p{Sc}[\d.]+$/u;
const MAX_AMOUNT_LENGTH = 8;

const ENDINGS = new Map(Object.entries({ "'m": 'am', "'re": 'are', "'ve": 'have', "'ll": 'will' }));

/** Cuts each word into its numbers, words and punctuation. */
export function splitIntoWords(words: readonly string[]): SpokenToken[] {
  return words.flatMap((given, place) =>
    toReadable(given)
      .text.replace(APOSTROPHES, "'")
      .replace(/[‐‑−]|(?<=\d)–(?=\d)/g, '-')
      .split(/\s+/)
      .flatMap((word) => Array.from(word.matchAll(ATOM), ({ 0: atom, index }) => readAtom(atom, word, index)))
      .flatMap((texts) => texts.split(' '))
      .map((text) => ({ text, from: place, to: place })),
  );
}

function readAtom(atom: string, word: string, at: number): string {
  const lower = atom.toLowerCase();
  const [before, after] = [word.slice(Math.max(0, at - 2), at), word.slice(at + atom.length, at + atom.length + 2)];
  if (/^\d/.test(atom)) return lower.replaceAll(',', '');
  if (/^\.\d/.test(atom)) return `0${atom}`;
  if (atom === '-' && after !== '') return 'minus';
  if (atom === '.' && /\p{L}$/u.test(before) && /^\p{Ll}/u.test(after)) return 'dot';
  if (/^[.!?。]$/.test(atom)) return STOP;
  if (/^[-.,;:–—]+$/.test(atom)) return PAUSE;
  if (/^[ap]\.?m\.?$/.test(lower)) return lower.replaceAll('.', '');
  if (lower.includes('.')) return atom.replaceAll('.', '').toUpperCase();
  if (/^[km]$/.test(lower) && ENDS_IN_AMOUNT.test(word.slice(Math.max(0, at - MAX_AMOUNT_LENGTH), at)))
    return lower === 'k' ? 'thousand' : 'million';
  const touchesDigit = /\d$/.test(before) || /^\d/.test(after);
  const isInCode = touchesDigit || (/^[A-Z]+$/.test(atom) && (/\d-$/.test(before) || /^-\d/.test(after)));
  const isLetter = /^[a-z]$/i.test(atom) && (!/^[aIio]$/.test(atom) || before.endsWith('-') || after.startsWith('-'));
  if (isLetter || (isInCode && /^[a-z]+$/.test(lower))) return atom.toUpperCase();
  return SAME_AS.get(lower) ?? expandContraction(lower);
}

function expandContraction(word: string): string {
  const [, stem = '', ending = ''] = /^(.+?)(n't|'(?:m|re|ve|ll|s|d))$/.exec(word) ?? [];
  return ending ? `${stem} ${ENDINGS.get(ending) ?? ending}` : word.replaceAll("'", '');
}
