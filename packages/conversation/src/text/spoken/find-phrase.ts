import { remember } from '../remember.js';
import { CURRENCY } from './amounts.js';
import { BOUND_NOT, SEAM } from './marks.js';
import { type Form, readUnusually, readUsually, withoutMarks } from './tokens.js';

/** The first and the last word of a phrase. */
export interface WordRange {
  readonly from: number;
  readonly to: number;
}

/** Tokens that are cut at every seam. A possible match may begin or end between any two of them. */
type Units = Form;

const isLetters = (text = ''): boolean => /^[A-Z]/.test(text);
const isDigits = (text = ''): boolean => /^\d[\d_]*$/.test(text);
const areOneCode = (first?: string, second?: string): boolean =>
  (isLetters(first) && first !== 'A' && isDigits(second)) || (isDigits(first) && isLetters(second));

const LEADS_TO_HOUR = /(?:^| )(?:(?:half|\d+) past|(?:quarter|minutes) (?:past|after|to)|2[05] to)$/;

/** Whether the words before a token make it another thing, as in "non-refundable" and "quarter past 3 pm". */
function isAltered(texts: readonly string[], at: number): boolean {
  const before = texts.slice(Math.max(0, at - 2), at);
  return before.at(-1) === 'non' || (texts[at + 1] === 'oclock' && LEADS_TO_HOUR.test(before.join(' ')));
}

function findTokens(form: Form, wanted: Form): WordRange[] {
  const texts = form.map(({ text }) => withoutMarks(text));
  const sought = wanted.map(({ text }) => withoutMarks(text));
  if (sought.length === 0) return [];
  return form.flatMap(({ from, text }, first) => {
    if (!sought.every((each, place) => texts[first + place] === each)) return [];
    const last = first + sought.length - 1;
    const [end, next] = [form[last], form[last + 1]?.text];
    const isCutShort = next === BOUND_NOT || areOneCode(form[first - 1]?.text, text) || areOneCode(end?.text, next);
    return end && !isCutShort && !isAltered(texts, first) ? { from, to: end.to } : [];
  });
}

/** In order, and with no two that overlap. */
function keepApart(ranges: readonly WordRange[]): WordRange[] {
  const kept: WordRange[] = [];
  for (const range of ranges.toSorted((a, b) => a.from - b.from || a.to - b.to))
    if (range.from > (kept.at(-1)?.to ?? -1)) kept.push(range);
  return kept;
}

const AFTER_DECIMAL = new RegExp(`^\\d+\\.\\d+ ${CURRENCY}$`);

/** Cuts at every seam, and drops accents, and the currency that "forty-two fifty" leaves out. */
function loosen(form: Form): Units {
  return form.flatMap((token, place) => {
    if (AFTER_DECIMAL.test(`${form[place - 1]?.text} ${token.text}`)) return [];
    const bound = form[place + 1]?.text === BOUND_NOT ? 'not' : '';
    if (token.text === BOUND_NOT) return [];
    return `${token.text}${bound}`.split(new RegExp(`[${SEAM}/]`)).map((piece) => ({
      ...token,
      text: withoutMarks(piece)
        .normalize('NFD')
        .replace(/(?<=[a-z])\p{M}+|'|(?<=\.\d+)0$/gu, ''),
    }));
  });
}

/** Finds the characters of `wanted`, however they are spaced. A decimal point may be unspoken, between two units. */
function findCharacters(units: Units, wanted: Units): WordRange[] {
  const sought = wanted.map(({ text }) => text).join('');
  if (sought === '') return [];
  return units.flatMap(({ from }, first) => {
    for (let [place, at] = [first, 0]; place < units.length; place++) {
      const { text, to } = units[place] as Units[number];
      const isFraction = at > 0 && sought[at] === '.';
      const piece = isFraction ? `.${text.replace(/(?<=\d)0$/, '')}` : text;
      if (!sought.startsWith(piece, at)) break;
      at += piece.length;
      if (at === sought.length) return { from, to };
    }
    return [];
  });
}

const phrases = new Map<string, readonly Form[]>();
const readPhrase = (phrase: string): readonly Form[] => remember(phrases, phrase, () => readUsually([phrase]));

/** Looks for any number of phrases in the same words. */
export interface PhraseFinder {
  /** Each place where the phrase is said, whole. */
  find(phrase: string): WordRange[];
  /** Those, and each place that could be read as the phrase: "4471 2" may be one number or two. */
  findPossible(phrase: string): WordRange[];
}

export function createPhraseFinder(words: readonly string[]): PhraseFinder {
  const forms = readUsually(words);
  let loose: Units[] | undefined;
  const find = (phrase: string): WordRange[] =>
    keepApart(readPhrase(phrase).flatMap((wanted, wording) => findTokens(forms[wording] as Form, wanted)));
  return {
    find,
    findPossible(phrase) {
      loose ??= [...forms, ...readUnusually(words)].map(loosen);
      const wanted = [...readPhrase(phrase), ...readUnusually([phrase])].map(loosen);
      const distinct = new Map(wanted.map((units) => [units.map(({ text }) => text).join(''), units]));
      const possible = loose.flatMap((units) => [...distinct.values()].flatMap((each) => findCharacters(units, each)));
      return keepApart([...find(phrase), ...possible]);
    },
  };
}

/** The first place where the words say the phrase, however either is written. It is never part of a longer number or word. */
export const findPhrase = (words: readonly string[], phrase: string): WordRange | undefined =>
  createPhraseFinder(words).find(phrase)[0];
