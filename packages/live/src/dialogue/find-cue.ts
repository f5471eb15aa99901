import {
  countDigits,
  countSounds,
  createSoundFinder,
  findPhrase,
  listStyles,
  measureUnlikeness,
  toSpokenTokens,
  type WordRange,
  writeInDigits,
} from '@hotato/conversation';
import type { Word } from '@hotato/core';

/** Words that the caller waits for. A pattern is matched against the text as it was recognised. */
export type Phrase = string | RegExp;

/** How unlike the phrase some words may sound, to be taken for it, and to be weighed against it. */
const UNLIKENESS = { same: 0.2, weighed: 0.6 } as const;
const STYLES_WEIGHED = 2;
/** How much less likely than the recognised words the phrase may be. It is far more lenient than a verdict. */
const MAX_LOG_ODDS_AGAINST = { forEachSound: 1, inAll: 12 } as const;

const findLikest = (
  texts: readonly string[],
  phrase: string,
): (WordRange & { readonly distance: number }) | undefined =>
  createSoundFinder(texts)(phrase, false).sort((one, other) => one.distance - other.distance)[0];

/** When the phrase is first over. */
export function findPhraseEnd(words: readonly Word[], phrase: Phrase): number | undefined {
  const texts = words.map(({ text }) => text);
  if (typeof phrase === 'string')
    return words[(findPhrase(texts, phrase) ?? findSoundAlike(texts, phrase))?.to ?? -1]?.end;
  const match = new RegExp(phrase, phrase.flags.replace(/[gy]/g, '')).exec(texts.join(' '));
  const spoken = match?.input.slice(0, match.index + match[0].length).trimEnd();
  return spoken ? words[spoken.split(' ').length - 1]?.end : undefined;
}

/** A recogniser may write "4417" as "for 417". A number must still sound the same, or it is another number. */
function findSoundAlike(texts: readonly string[], phrase: string): WordRange | undefined {
  const best = findLikest(texts, phrase);
  const numbers = toSpokenTokens([phrase]).filter(({ text }) => /\d/.test(text));
  if (!best || best.distance > UNLIKENESS.same) return undefined;
  if (numbers.length === 0) return best;
  const findSounds = createSoundFinder(texts.slice(best.from, best.to + 1));
  const isThere = ({ text }: { text: string }): boolean =>
    findSounds(text, false).some(({ distance }) => distance === 0);
  return numbers.every(isThere) && !isInLongerNumber(texts, best, phrase) ? best : undefined;
}

function isInLongerNumber(texts: readonly string[], { from, to }: WordRange, phrase: string): boolean {
  const wanted = countDigits([phrase]);
  return (
    wanted > 0 &&
    toSpokenTokens(texts).some((token) => token.from <= to && token.to >= from && countDigits([token.text]) > wanted)
  );
}

/** When a phrase is over that was not recognised, but that the audio may well hold in place of the words most like it. */
export async function weighPhraseEnd(
  words: readonly Word[],
  phrase: string,
  weigh: (readings: readonly string[]) => Promise<readonly number[]>,
): Promise<number | undefined> {
  const texts = words.map(({ text }) => text);
  const best = findLikest(texts, phrase);
  if (!best || best.distance > UNLIKENESS.weighed || isInLongerNumber(texts, best, phrase)) return undefined;
  const [before, heard, after] = [
    texts.slice(0, best.from),
    texts.slice(best.from, best.to + 1),
    texts.slice(best.to + 1),
  ];
  const ending = /[,.!?]*$/.exec(heard.at(-1) ?? '')?.[0];
  const readings = listStyles(phrase)
    .map((style) => style(writeInDigits(phrase)))
    .sort((one, other) => measureUnlikeness(heard, one) - measureUnlikeness(heard, other))
    .slice(0, STYLES_WEIGHED)
    .map((text) => [...before, `${text}${ending}`, ...after].join(' '));
  const [recognised = 0, ...weights] = await weigh([texts.join(' '), ...readings]);
  const allowed = Math.min(MAX_LOG_ODDS_AGAINST.inAll, MAX_LOG_ODDS_AGAINST.forEachSound * countSounds(phrase));
  return recognised - Math.max(...weights) <= allowed ? words[best.to]?.end : undefined;
}
