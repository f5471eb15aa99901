import { DIGITS, PAUSE, SEAM, STOP, WALL, withoutSeams } from './marks.js';
import { NUMBER_WORDS, ORDINAL_ENDING, ORDINAL_WORDS, REPEATS, toOrdinal } from './number-words.js';
import { type Rule, rule } from './rewrite.js';

const anyWord = (words: ReadonlyMap<string, number>, accepts = (_value: number): boolean => true): string =>
  `(?:${[...words].flatMap(([word, value]) => (accepts(value) ? word : [])).join('|')})`;

const isUnit = (value: number): boolean => value > 0 && value < 10;
const TENS = anyWord(NUMBER_WORDS, (value) => value >= 20);
const ANY = anyWord(NUMBER_WORDS);
export const PERIODS = '(?:business|working|seconds|minutes|hours|days|weeks|months|years|percent)';

const readWord = (word: string): number => NUMBER_WORDS.get(word) ?? ORDINAL_WORDS.get(word) ?? Number(word);

/** Adds what follows "hundred" or the like, as in "four hundred and seventy-one", but not in "one hundred and two hundred". */
function addRest(name: string, size: number, keepsRoundApart: boolean): Rule {
  const link = keepsRoundApart ? 'and ' : size > 100 ? '(?:, )?(?:and )?' : '(?:and )?';
  // "Eight hundred five five five" is a phone number.
  const notDigits = size === 100 ? '(?!(?<!and )\\d \\d(?![^ ]))' : '';
  const rest = `${link}${notDigits}([1-9]\\d{0,${Math.log10(size) - 1}})(${ORDINAL_ENDING})?(?! ${name}(?![^ ]))`;
  return rule(`(a|\\d{1,4}(?:\\.\\d+)?) ${name}(?: ${rest})?`, (head, added, ending) => {
    const value = Math.round((head === 'a' ? 1 : Number(head)) * size) + Number(added);
    return ending ? toOrdinal(value) : String(value);
  });
}

/** Writes each number that was said as one piece in digits. With `keepsRoundApart`, "fifty one" is 50 and then 1. */
export const listPieceRules = (keepsRoundApart: boolean): Rule[] => [
  rule('one(?= (?:moment|sec|second|more|last|other)(?![^ ]))', () => `${WALL} one`),
  rule(`o(?= ${ANY}(?![^ ]))|(?<=(?<![^ ])${ANY} )o(?! clock)`, () => 'oh'),
  rule(`(${TENS}) (${anyWord(ORDINAL_WORDS, isUnit)})`, (tens, units) => toOrdinal(readWord(tens) + readWord(units))),
  rule(`(${TENS}) (${anyWord(NUMBER_WORDS, isUnit)})`, (tens, units) =>
    keepsRoundApart ? undefined : String(readWord(tens) + readWord(units)),
  ),
  rule(`(${anyWord(ORDINAL_WORDS)})`, (word) => toOrdinal(readWord(word))),
  rule(`(${ANY})`, (word) => String(readWord(word))),
  rule(`(\\d\\d?)-(\\d\\d?)(?=( ${PERIODS}(?![^ ]))?)`, (low, high, period) =>
    period && Number(low) < Number(high) ? `${low} to ${high}` : `${low} ${high}`,
  ),
  // A recogniser writes "double five, oh one" as "double 501".
  rule(`(${anyWord(REPEATS)}) (\\d+|oh|O)`, (word, next) => {
    const digits = /\d/.test(next) ? next : '0';
    return [...digits.charAt(0).repeat((REPEATS.get(word) as number) - 1), digits].join(' ');
  }),
  rule('(\\d+) and a half', (whole) => `${whole}.5`),
  rule('(?:(half)|(?:a )?quarter(?: of)?) a(?= [mb]illion)', (isHalf) => (isHalf ? '0.5' : '0.25')),
  // "Point five percent" is no five percent, though "at that point five percent" is.
  rule('oh point(?= \\d)|(?<!(?:\\d|hundred|this|that|which|some) )point(?=(?: \\d+)+ percent)', () => '0 point'),
  rule('(\\d+) point (\\d)(?= [mb]illion)', (whole, tenths) => `${whole}.${tenths}`),
  addRest('hundred', 100, keepsRoundApart),
  addRest('thousand', 1e3, false),
  addRest('million', 1e6, false),
  addRest('billion', 1e9, false),
  // "Oh" is a zero among digits, and not in "Oh, 4471" or "4471, oh dear".
  rule(
    [
      '(?<=\\d (?:(?:oh|O) ){0,9})(?:oh|O(?= (?:O ){0,9}\\d))',
      'oh(?= (?:oh ){0,9}\\d)',
      '(?<=\\d (?:, oh ){0,9}, )(?:oh|O)(?=(?: , oh){0,9}(?: (?:, )?\\d| \\.|$))',
      'oh(?=(?: , oh){0,9} , \\d , (?:\\d|oh))',
    ].join('|'),
    () => '0',
  ),
  rule('(?<=(?<![^ ])(?:\\d+|[A-Z]+) )(?:dash|hyphen)(?= [\\dA-Z])', () => ''),
];

/** Single characters at an even pace are one number or spelling. Any other join is a guess, and leaves a seam. */
export function joinPieces(run: string): string {
  const pieces = run.split(/ (?:[,.] )?/);
  const pauses = run.match(/ (?:[,.] )?/g) ?? [];
  const isEven = pauses.length > 1 && pauses.every((pause) => pause === pauses[0]);
  return pieces.reduce((joined, piece, place) => {
    const isSingle = piece.length === 1 && pieces[place - 1]?.length === 1;
    return joined + (isSingle && (isEven || pauses[place - 1] === ' ') ? '' : SEAM) + piece;
  });
}

/** Makes one number of the pieces that follow each other. */
export const JOIN_NUMBERS: readonly Rule[] = [
  rule(`(?<=(?<![^ ])\\d{4,} )${PAUSE}|${PAUSE}(?= \\d\\d+ (?:dollars|pounds|euros|percent)(?![^ ]))`, () => WALL),
  rule(`(\\d(?: \\${STOP} \\d){2,}|\\d+(?: (?:${PAUSE} )?\\d+)+)`, joinPieces),
  // A recogniser ends a sentence wherever a speaker rests between groups of digits.
  rule(`(${DIGITS}(?: \\${STOP} ${DIGITS}(?= [${PAUSE}${STOP}]|$))+)`, (run) => {
    const groups = run.split(` ${STOP} `);
    return groups.every((group) => withoutSeams(group).length >= 4) ? undefined : groups.join(SEAM);
  }),
  rule(`(${DIGITS}) point (${DIGITS})`, (whole, fraction) => `${whole}.${withoutSeams(fraction)}`),
];
