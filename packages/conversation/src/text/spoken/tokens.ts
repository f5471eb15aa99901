import { JOIN_AMOUNTS, JOIN_BARE_PENNIES, NAME_UNITS } from './amounts.js';
import { type DateOrder, READ_TIMES, REWORD_DATES, setDatesApart } from './calendar.js';
import { BOUND_NOT, isPunctuation, SEAM, withoutSeams } from './marks.js';
import { JOIN_NUMBERS, joinPieces, listPieceRules } from './numbers.js';
import { applyRules, type Rule, rule, type SpokenToken } from './rewrite.js';
import { splitIntoWords } from './split-words.js';

const READ_CONTRACTIONS: readonly Rule[] = [
  rule("'([sd])(?= (?:been|got|had)(?![^ ]))", (ending) => (ending === 's' ? 'has' : 'had')),
  rule("(?<=(?<![^ ])(?:it|that|there|here|what|who|where|how|he|she) )'s", () => 'is'),
  rule('(?<=(?<![^ ])can )not', () => BOUND_NOT),
  rule("'d", () => 'would'),
  rule('(?<=(?<![^ ])(?:mister|mrs|ms|doctor) )\\.', () => ''),
];

const JOIN_LETTERS: readonly Rule[] = [
  rule('([A-Zaio]) (?:, )?as in (\\p{L}+)', (letter, word) =>
    word.startsWith(letter.toLowerCase()) ? letter.toUpperCase() : undefined,
  ),
  rule('(?<=(?<![^ ])[A-Z] (?:, )?)([aio])(?= (?:, )?[A-Z\\d])|(i)(?= [A-Z](?![^ ]))', (between, first) =>
    (between || first).toUpperCase(),
  ),
  // An "A" that comes first may be the article, and an "I" that comes last the pronoun.
  rule('([A-Za](?: (?:, )?[A-Z])+|[A-Z](?= [aio](?![^ ])))( [aio])?', (run, last) => {
    const joined = joinPieces(run).replace(/^a_?/, `A${SEAM}`);
    return last ? `${joined}${SEAM}${last.trim().toUpperCase()}` : joined;
  }),
];

/** How to take text that can be read in two ways. The usual reading sets none of these. */
interface Reading {
  /** "Fifty one" is 50 and then 1. */
  readonly keepsRoundApart?: boolean;
  /** "Two pounds fifty" in mid-sentence is £2 and then 50. */
  readonly keepsPenniesApart?: boolean;
  readonly dateOrder?: DateOrder;
}

const UNUSUAL_READINGS: readonly Reading[] = [
  { keepsRoundApart: true, dateOrder: 'month' },
  { keepsPenniesApart: true, dateOrder: 'day' },
];

const listRules = ({ keepsRoundApart = false, keepsPenniesApart, dateOrder }: Reading): readonly Rule[] => [
  ...READ_CONTRACTIONS,
  ...listPieceRules(keepsRoundApart),
  ...NAME_UNITS,
  ...setDatesApart(dateOrder),
  ...JOIN_NUMBERS,
  ...READ_TIMES,
  ...(keepsPenniesApart ? [] : [JOIN_BARE_PENNIES]),
  ...JOIN_AMOUNTS,
  ...JOIN_LETTERS,
];

let readings: { readonly usual: readonly Rule[]; readonly unusual: readonly (readonly Rule[])[] } | undefined;
const loadReadings = (): NonNullable<typeof readings> =>
  (readings ??= { usual: listRules({}), unusual: UNUSUAL_READINGS.map(listRules) });

/** The tokens of a text, with the marks of `marks.ts` still in them. */
export type Form = readonly SpokenToken[];

function toBothWordings(tokens: Form): [Form, Form] {
  const withoutPunctuation = (form: Form): Form => form.filter(({ text }) => !isPunctuation(text));
  return [withoutPunctuation(applyRules(tokens, REWORD_DATES)), withoutPunctuation(tokens)];
}

/** What the words most likely mean, twice: with dates and times reworded ("March 3rd"), and as said ("the 3rd of March"). */
export const readUsually = (words: readonly string[]): [Form, Form] =>
  toBothWordings(applyRules(splitIntoWords(words), loadReadings().usual));

/** What else they could mean: "fifty one" may be 50 and 1, and 3/4/2025 may be in March or April. */
export const readUnusually = (words: readonly string[]): Form[] =>
  loadReadings().unusual.flatMap((rules) => toBothWordings(applyRules(splitIntoWords(words), rules)));

export const withoutMarks = (text: string): string =>
  text === BOUND_NOT ? 'not' : withoutSeams(text).replace(':', '').toLowerCase();

/** One form for written and spoken English, in which "4,471" and "four four seven one" are both the token `4471`. */
export const toSpokenTokens = (words: readonly string[]): SpokenToken[] =>
  readUsually(words)[0].map((token) => ({ ...token, text: withoutMarks(token.text) }));
