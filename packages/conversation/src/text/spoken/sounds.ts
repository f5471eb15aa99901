import type { WordRange } from './find-phrase.js';
import { spellDigits } from './number-words.js';

/** A stretch of words, and how unlike a phrase it sounds: from 0 for the same, to about 1 for nothing in common. */
export interface SoundAlike extends WordRange {
  readonly distance: number;
}

/** English spelling, roughly as it sounds. A capital is a sound that has no letter. */
const RESPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\p{M}|[^\p{L}]/gu, ''],
  [/^one$/, 'wun'],
  [/^two$/, 'tu'],
  [/^[kg](?=n)|^w(?=r)|(?<=w)h|(?<=[aeiou])gh|(?<=[aeiou][^aeiou]{1,2})e$/g, ''],
  [/ph/g, 'f'],
  [/th/g, 'T'],
  [/t?ch|sh|[ts]i(?=on)|j|d?g(?=[ei])/g, 'S'],
  [/c(?=[eiy])|z/g, 's'],
  [/[cq]/g, 'k'],
  [/x/g, 'ks'],
  [/(?<=.)y/g, 'i'],
  [/(?<=[aeiou])(?:[aeiou]+|w(?![aeiou]))|(?<=(.))\1/g, ''],
];

const VOWELS = 'aeiou';
const FAINT = `${VOWELS}hwy`;
/** Sounds that a telephone line makes hard to tell apart. */
const ALIKE = ['bpvf', 'dtT', 'fsST', 'mn', 'kgt', 'bdg', 'lrw', 'pt'];

const costToDrop = (sound: string): number => (FAINT.includes(sound) ? 0.5 : 1);

function costToSwap(one: string, other: string): number {
  if (one === other) return 0;
  if (VOWELS.includes(one) && VOWELS.includes(other)) return 0.3;
  return ALIKE.some((group) => group.includes(one) && group.includes(other)) ? 0.5 : 1;
}

const pronounce = (word: string): string =>
  word
    .normalize('NFD')
    .toLowerCase()
    .replace(/\d+(?:st|nd|rd|th)?/g, (digits) => ` ${spellDigits(digits.replace(/\D/g, ''))} `)
    .split(/[ -]/)
    .map((piece) => RESPELLINGS.reduce((sounds, [spelling, sound]) => sounds.replace(spelling, sound), piece))
    .join('');

export const countSounds = (text: string): number => listSounds(text.split(' ')).length;

interface Sound {
  readonly sound: string;
  /** The position of its word. */
  readonly word: number;
}

const listSounds = (words: readonly string[]): Sound[] =>
  words.flatMap((text, word) => [...pronounce(text)].map((sound) => ({ sound, word })));

/** How unlike a text these words sound, all of them together. */
export function measureUnlikeness(words: readonly string[], text: string): number {
  const heard = listSounds(words).map(({ sound }) => ({ sound, word: 0 }));
  return alignEverywhere(heard, listSounds(text.split(' ')), false)[0]?.distance ?? 1;
}

/** Gives, for each word, the stretch that ends there and sounds most like a text. */
export function createSoundFinder(words: readonly string[]): (text: string, isPartOfWord: boolean) => SoundAlike[] {
  const heard = listSounds(words);
  return (text, isPartOfWord) => alignEverywhere(heard, listSounds(text.split(' ')), isPartOfWord);
}

interface Path {
  readonly cost: number;
  readonly from: number;
}

const cheaper = (one: Path, other: Path): Path => (other.cost < one.cost ? other : one);
const extend = ({ cost, from }: Path, step: number): Path => ({ cost: cost + step, from });

/** For each heard word, the stretch that ends there and takes the cheapest edits to sound like `wanted`. */
function alignEverywhere(heard: readonly Sound[], wanted: readonly Sound[], isPartOfWord: boolean): SoundAlike[] {
  const dropCosts = [0];
  for (const { sound } of wanted) dropCosts.push((dropCosts.at(-1) as number) + costToDrop(sound));
  const whole = dropCosts.at(-1) as number;
  let column = dropCosts.map((): Path => ({ cost: Infinity, from: 0 }));
  return heard.flatMap(({ sound, word }, place) => {
    const mayBegin = isPartOfWord || heard[place - 1]?.word !== word;
    const before = mayBegin
      ? column.map((path, row) => cheaper({ cost: dropCosts[row] as number, from: word }, path))
      : column;
    column = [extend(before[0] as Path, costToDrop(sound))];
    wanted.forEach((each, row) => {
      const swapped = extend(before[row] as Path, costToSwap(sound, each.sound));
      const added = extend(before[row + 1] as Path, costToDrop(sound));
      column.push(cheaper(cheaper(swapped, added), extend(column[row] as Path, costToDrop(each.sound))));
    });
    const best = column.at(-1) as Path;
    return (isPartOfWord || heard[place + 1]?.word !== word) && whole > 0
      ? { from: best.from, to: word, distance: best.cost / whole }
      : [];
  });
}
