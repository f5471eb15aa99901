import { NUMBER_WORDS, ORDINAL_WORDS } from './number-words.js';

const byValue = (words: ReadonlyMap<string, number>): Map<number, string> =>
  new Map([...words].reverse().map(([word, value]) => [value, word]));

const [NAMES, ORDINALS] = [byValue(NUMBER_WORDS), byValue(ORDINAL_WORDS)];
const SCALES = Object.entries({ billion: 1e9, million: 1e6, thousand: 1e3, hundred: 100 });

/** "4471" as "four four seven one". */
export const spellDigits = (digits: string): string => [...digits].map((digit) => NAMES.get(Number(digit))).join(' ');

/** 4471 as "four thousand four hundred seventy-one". */
export function spellNumber(value: number): string {
  const [name, size] = SCALES.find(([, each]) => value >= each) ?? [];
  if (!size) return NAMES.get(value) ?? `${NAMES.get(value - (value % 10))}-${NAMES.get(value % 10)}`;
  return `${spellNumber(Math.floor(value / size))} ${name}${value % size > 0 ? ` ${spellNumber(value % size)}` : ''}`;
}

/** From 1 to 99. */
export const spellOrdinal = (value: number): string =>
  ORDINALS.get(value) ?? `${NAMES.get(value - (value % 10))}-${ORDINALS.get(value % 10)}`;
