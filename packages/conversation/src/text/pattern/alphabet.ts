const BLOCK_SIZE = 128;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{Cased}]/u;

/**
 * The blocks of Unicode, past ASCII, from which the texts take letters or digits. An expression is written for these
 * alone, since the engine takes milliseconds to compile each use of a whole table such as `\p{L}`.
 */
export function listScriptBlocks(texts: readonly string[]): number[] {
  const characters = new Set(texts.flatMap((text) => text.match(/[^\0-\x7f]/gu) ?? []));
  const letters = [...characters].filter((character) => LETTER_OR_DIGIT.test(character));
  return [...new Set(letters.map((letter) => Math.floor(toCode(letter) / BLOCK_SIZE)))].sort((a, b) => a - b);
}

/** Every character of ASCII and of these blocks. */
export function buildAlphabet(blocks: readonly number[]): string {
  const listCodes = (block: number): number[] => Array.from({ length: BLOCK_SIZE }, (_, at) => block * BLOCK_SIZE + at);
  return [0, ...blocks].map((block) => String.fromCodePoint(...listCodes(block))).join('');
}

/** The characters of an alphabet that a global expression matches, written for the inside of a class. */
export function writeRanges(alphabet: string, one: RegExp): string {
  const ranges: { from: number; to: number }[] = [];
  for (const code of (alphabet.match(one) ?? []).map(toCode)) {
    const last = ranges.at(-1);
    if (last?.to === code - 1) last.to = code;
    else ranges.push({ from: code, to: code });
  }
  return ranges.map(({ from, to }) => `${escapeCode(from)}-${escapeCode(to)}`).join('');
}

export const toCode = (character: string): number => character.codePointAt(0) ?? 0;
export const escapeCode = (code: number): string => `\\u{${code.toString(16)}}`;

export const ASCII = buildAlphabet([]);
