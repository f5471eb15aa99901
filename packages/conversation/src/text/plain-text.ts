/** A stretch of a text, as `text.slice(start, end)` takes it. */
export interface Match {
  readonly start: number;
  readonly end: number;
}

/** Where a global expression matches a text. */
export const locateMatches = (text: string, expression: RegExp): Match[] =>
  Array.from(text.matchAll(expression), ({ 0: { length }, index }) => ({ start: index, end: index + length }));

/** Soft hyphens, zero-width spaces and marks of direction. The joiners are not here: they change how a word is spelt. */
export const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** What keyboards and editors put for a straight apostrophe. */
export const APOSTROPHES = /[‘’ʼ`´]/g;

/** What may compose into one character. Unicode's stream-safe limit of 30 marks keeps normalising linear. */
const CLUSTER = /[\s\S][\p{M}\u1160-\u11ff]{0,30}/gu;
const MAY_NEED_WORK = /[^ -\u00ac\u00ae-\u02ff\u2010-\u2027\t\r\n]/;
const DIGIT = /\p{Nd}/u;

export interface PlainText {
  readonly text: string;
  /** Where a stretch of `text` lies in the text as it was given. */
  locate(match: Match): Match;
}

export const compose = (cluster: string): string => cluster.normalize('NFC');
export const dropInvisible = (cluster: string): string => compose(cluster.replace(INVISIBLE, ''));

/** Rewrites each character, with its accents, and remembers where it came from. ASCII must be left as it is. */
export function rewriteCharacters(given: string, rewrite: (cluster: string) => string): PlainText {
  const unchanged: PlainText = { text: given, locate: (match) => match };
  if (!MAY_NEED_WORK.test(given)) return unchanged;

  const starts: number[] = [];
  const ends: number[] = [];
  const text = given.replace(CLUSTER, (cluster: string, at: number) => {
    const plain = rewrite(cluster);
    const kept = plain === cluster;
    for (let unit = 0; unit < plain.length; unit++) {
      starts.push(kept ? at + unit : at);
      ends.push(kept ? at + unit + 1 : at + cluster.length);
    }
    return plain;
  });
  if (text === given) return unchanged;
  return {
    text,
    locate(match) {
      const start = starts[match.start] ?? given.length;
      return { start, end: match.end > match.start ? (ends[match.end - 1] ?? given.length) : start };
    },
  };
}

/** The text with full-width forms made plain, and the digits of every script made ASCII. */
export function toReadable(text: string): PlainText {
  return rewriteCharacters(text, (cluster) =>
    cluster
      .replace(INVISIBLE, '')
      .normalize('NFKC')
      .replace(/(?!\d)\p{Nd}/gu, toAsciiDigit),
  );
}

/** Unicode keeps each script's digits together, from zero to nine. */
function toAsciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}
