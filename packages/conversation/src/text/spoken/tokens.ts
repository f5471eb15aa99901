import { JOIN_AMOUNTS, NAME_UNITS } from './amounts.js';
import { type DateOrder, READ_TIMES, REWORD_DATES, setDatesApart } from './calendar.js';
import { BOUND_NOT, isPunctuation, SEAM, withoutSeams } from './marks.js';
import { JOIN_NUMBERS, joinPieces, readPieces } from './numbers.js';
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

const readWith = (keepsRoundApart: boolean, order?: DateOrder): readonly Rule[] => [
  ...READ_CONTRACTIONS,
  ...readPieces(keepsRoundApart),
  ...NAME_UNITS,
  ...setDatesApart(order),
  ...JOIN_NUMBERS,
  ...READ_TIMES,
  ...JOIN_AMOUNTS,
  ...JOIN_LETTERS,
];

let readings: { readonly usual: readonly Rule[]; readonly unusual: readonly (readonly Rule[])[] } | undefined;
const loadReadings = (): NonNullable<typeof readings> =>
  (readings ??= { usual: readWith(false), unusual: [readWith(true, 'month'), readWith(false, 'day')] });

/** Tokens that still carry their marks. */
export type Form = readonly SpokenToken[];

function inBothOrders(tokens: Form): [Form, Form] {
  const withoutPunctuation = (form: Form): Form => form.filter(({ text }) => !isPunctuation(text));
  return [withoutPunctuation(applyRules(tokens, REWORD_DATES)), withoutPunctuation(tokens)];
}

/** What the words most likely mean: in the canonical form, and with dates and times worded as they were. */
export const readUsually = (words: readonly string[]): [Form, Form] =>
  inBothOrders(applyRules(splitIntoWords(words), loadReadings().usual));

/** What else they could mean. */
export const readUnusually = (words: readonly string[]): Form[] =>
  loadReadings().unusual.flatMap((rules) => inBothOrders(applyRules(splitIntoWords(words), rules)));

export const withoutMarks = (text: string): string =>
  text === BOUND_NOT ? 'not' : withoutSeams(text).replace(':', '').toLowerCase();

/** One form for written and spoken English, in which "4,471" and "four four seven one" are both the token `4471`. */
export const toSpokenTokens = (words: readonly string[]): SpokenToken[] =>
  readUsually(words)[0].map((token) => ({ ...token, text: withoutMarks(token.text) }));
