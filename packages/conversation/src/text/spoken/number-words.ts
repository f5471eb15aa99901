/** Pairs each word of a list with its number, counting from `first` by `step`. */
export const countUp = (list: string, first: number, step: number): [string, number][] =>
  list.split(' ').map((word, place) => [word, first + place * step]);

/** The numbers that take one word. */
export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...countUp('zero one two three four five six seven eight nine ten', 0, 1),
  ...countUp('eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen', 11, 1),
  ...countUp('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
  ...countUp('nought naught', 0, 0),
  ['niner', 9],
  ['fourty', 40],
]);

const DIGIT_NAMES = [...NUMBER_WORDS.keys()];

export const ORDINAL_WORDS: ReadonlyMap<string, number> = new Map([
  ...countUp('first second third fourth fifth sixth seventh eighth ninth tenth', 1, 1),
  ...countUp('eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth', 11, 1),
  ...countUp('twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth', 20, 10),
]);

/** How many times the digit after such a word is meant. */
export const REPEATS: ReadonlyMap<string, number> = new Map(
  Object.entries({ double: 2, triple: 3, treble: 3, quadruple: 4, quad: 4 }),
);

export const ORDINAL_ENDING = '(?:st|nd|rd|th)';

export function toOrdinal(value: number): string {
  const isTeen = Math.floor(value / 10) % 10 === 1;
  return `${value}${(!isTeen && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th'}`;
}

/** "4471" as "four four seven one". */
export const spellDigits = (digits: string): string => [...digits].map((digit) => DIGIT_NAMES[Number(digit)]).join(' ');
