/** Letters for each second of speech, without its pauses. */
export const LETTERS_PER_SEC = {
  /** A voice has said at least this much... */
  slow: 8,
  usual: 14,
  /** ...may well have said this much... */
  brisk: 21,
  /** ...and cannot have said more than this. */
  fastest: 28,
} as const;

/** Tags and stage directions, such as `<break time="1s"/>` and `[laughs]`, which a voice does not read out. */
export const UNSPOKEN = /<\/?[a-z][^<>]{0,200}>|\[[a-z ]{1,30}\]/gi;
const SYLLABLE_SIGN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const LETTERS_PER = { digit: 3, syllableSign: 2 };

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** How long a text is to say, in letters. */
export function countLetters(text: string): number {
  const spoken = text.replace(UNSPOKEN, '');
  return (
    count(spoken, /\p{L}/gu) +
    (LETTERS_PER.syllableSign - 1) * count(spoken, SYLLABLE_SIGN) +
    LETTERS_PER.digit * count(spoken, /\p{N}/gu)
  );
}
