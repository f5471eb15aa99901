import type { Hearing } from '@hotato/core';
import {
  countSounds,
  createSoundFinder,
  findPhrase,
  isValue,
  listNearMisses,
  listStyles,
  type PhraseFinder,
  type SoundAlike,
  type WordRange,
  writeInDigits,
} from '../../text/index.js';
import { averageConfidence, findUnrecognised, isGarbled, isSure, listGarbled } from './confidence.js';
import { type Contest, holdContest } from './contest.js';
import { cut, isRecognised, type PlacedWord } from './lines.js';
import { countWords } from './rivals.js';
import type { Sought } from './sought.js';
import { CONFIDENCE, DISTANCE, LEAD } from './thresholds.js';
import { findBareAmounts, findHalfHeard, findLost } from './traces.js';
import type { Uncertainty } from './wording.js';

/** An utterance of which some or all was recognised. */
interface Recognised {
  readonly words: readonly PlacedWord[];
  readonly finder: PhraseFinder;
  readonly hearing?: Hearing;
}

/** A place where something was said although it was not recognised or, with an uncertainty, may have been. */
interface Mishearing {
  readonly range: WordRange;
  readonly uncertainty?: Uncertainty;
}

/** The distance of words that were only guessed, which say nothing of how the speech sounds. */
const GARBLED = Infinity;

const SOUNDS_A_WORD = 4;
const AROUND_A_NUMBER = /^(\D* )?(\S*\d\S*)( \D*)?$/;

/** The places where the text lacks what is sought, and the audio may not. `isOpen` says which are worth a look. */
export function* listMishearings(
  recognised: Recognised,
  sought: Sought,
  isOpen: (range: WordRange) => boolean,
): Generator<Mishearing> {
  const { words, finder } = recognised;
  const { phrases, areMatches, pattern } = sought;
  const isWorthALook = (range: WordRange): boolean =>
    isOpen(range) && cut(words, range).some(({ part }) => isRecognised(part));
  const findSounds = createSoundFinder(words.map(({ text }) => text));

  // The rest of a pattern may be anywhere in the utterance, so only one that is sure throughout rules it out.
  const isRuledOut = !areMatches && words.every(isSure);

  for (const phrase of isRuledOut ? [] : phrases) {
    const plain = writeInDigits(phrase);
    const alike = listStyles(phrase).flatMap((style) => findSounds(style(plain), pattern?.mayBeInWord ?? false));
    const misses = listNearMisses(plain).flatMap(finder.find);
    const places = [...alike, ...misses.map((range) => ({ ...range, distance: DISTANCE.close }))];
    const garbled = listGarbled(words, countSounds(phrase)).map((range) => ({ ...range, distance: GARBLED }));
    for (const place of keepApart([...places.filter(({ distance }) => distance <= DISTANCE.weighed), ...garbled])) {
      if (!isWorthALook(place)) continue;
      const mishearing = judgePlace(recognised, place, phrase);
      if (mishearing) yield areMatches && !pattern?.mindsCase ? mishearing : { ...mishearing, uncertainty: 'close' };
    }
    for (const range of [...findBareAmounts(words, plain), ...findHalfHeard(words, plain)])
      if (isWorthALook(range)) yield { range, uncertainty: 'close' };
    for (const range of findLost(words, phrase)) if (isWorthALook(range)) yield { range, uncertainty: 'lost' };
  }

  const sounds = phrases.length > 0 ? Math.min(...phrases.map(countSounds)) : 1;
  for (const range of findUnrecognised(words, sounds)) if (isOpen(range)) yield { range, uncertainty: 'blank' };
  const isForeign = phrases.some((phrase) => isInOtherScript(phrase, words));
  if (phrases.length > 0 && !isForeign) return;
  for (const [at, word] of words.entries()) {
    const range = { from: at, to: at };
    if ((isForeign || !isSure(word)) && isWorthALook(range)) yield { range, uncertainty: 'unclear' };
  }
}

/** The closest of the stretches, and then the closest of those that do not overlap it, and so on. */
function keepApart(places: readonly SoundAlike[]): SoundAlike[] {
  const taken = new Set<number>();
  return places
    .toSorted((a, b) => a.distance - b.distance)
    .filter(({ from, to }) => {
      const covered = Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
      if (covered.some((word) => taken.has(word))) return false;
      for (const word of covered) taken.add(word);
      return true;
    });
}

const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]/u;

/** A recogniser of English makes English of any language, and is sure of it. */
const isInOtherScript = (phrase: string, words: readonly PlacedWord[]): boolean =>
  OTHER_SCRIPT.test(phrase) && !words.some(({ text }) => OTHER_SCRIPT.test(text));

/** Undefined where the phrase was not said there. */
function judgePlace({ words, hearing }: Recognised, place: SoundAlike, phrase: string): Mishearing | undefined {
  const doubt = { range: place, uncertainty: place.distance === GARBLED ? 'unclear' : 'close' } as const;
  const hasNumber = /\d/.test(writeInDigits(phrase));
  // A name has many spellings, and a recogniser is sure of the one that it knows.
  if (!hasNumber && place.distance <= DISTANCE.same) return doubt;
  const isShort = countSounds(phrase) <= SOUNDS_A_WORD;
  const isOrdinary = !hasNumber && !/\p{Lu}\p{Ll}/u.test(phrase) && (isShort || hearing?.weigh !== undefined);
  if (cut(words, place).every(isSure) && (isOrdinary || place.distance > DISTANCE.close)) return undefined;
  // Half of all words sound a little like a short one.
  if (isShort && !hasNumber && place.distance > DISTANCE.close && place.distance !== GARBLED) return undefined;

  const contest = holdContest(words, place, phrase, hearing);
  if (!contest) return place.distance <= DISTANCE.close || isGarbled(cut(words, place)) ? doubt : undefined;
  const fits = contest.overRecognised > LEAD.implausible + LEAD.implausibleForEachSound * countSounds(phrase);
  // Where the recogniser lost its way, the words around the phrase are wrong too, and weigh against it.
  if (!hasNumber) return fits || isLost(cut(words, place), place.distance) ? doubt : undefined;
  if (!fits && (contest.replacesOther || place.distance > DISTANCE.close)) return undefined;
  const outcome = judgeNumber(contest);
  if (outcome === 'lost') return undefined;
  const isSaid = outcome === 'won' && contest.isWhole && place.distance <= DISTANCE.close && !isGuess(words, contest);
  return isSaid && hasItsWords(words, contest, phrase, hearing) ? { range: contest.range } : doubt;
}

/** Only the near misses most like the recognised words are weighed, and a guess does not show which those are. */
const isGuess = (words: readonly PlacedWord[], { range, overRecognised }: Contest): boolean =>
  averageConfidence(cut(words, range)) < CONFIDENCE.guess && -overRecognised > LEAD.implausible;

/**
 * Whether the words around a phrase's number were said too. They were if they were recognised, or if they fit the audio
 * better than the recognised ones do around the same number.
 */
function hasItsWords(words: readonly PlacedWord[], contest: Contest, phrase: string, hearing?: Hearing): boolean {
  if (isValue(phrase)) return true;
  const [, before = '', value = '', after = ''] = AROUND_A_NUMBER.exec(writeInDigits(phrase)) ?? [];
  const [leading, trailing] = [before, after].map((text) => text.split(' ').filter(Boolean).length) as [number, number];
  const range = { from: contest.range.from + leading, to: contest.range.to - trailing };
  if (!isValue(value) || range.from > range.to) return false;
  const texts = words.map(({ text }) => text);
  const reading = [
    ...texts.slice(contest.range.from, range.from),
    value,
    ...texts.slice(range.to + 1, contest.range.to + 1),
  ];
  if (findPhrase(reading, phrase)) return true;
  const alone = holdContest(words, range, value, hearing);
  return alone !== undefined && contest.overRecognised - alone.overRecognised >= LEAD.won;
}

const isLost = (heard: readonly PlacedWord[], distance: number): boolean =>
  averageConfidence(heard) < (distance === GARBLED ? CONFIDENCE.garbled : CONFIDENCE.unsure);

function judgeNumber({ overRecognised, written, replacesValue, weighNearMisses }: Contest): 'won' | 'lost' | 'open' {
  const beaten = replacesValue ? LEAD.beaten : LEAD.beatenInDoubt;
  const lead = weighNearMisses(beaten);
  // A near miss that does not fit the audio either shows nothing.
  if (lead <= beaten) return replacesValue || overRecognised - lead >= LEAD.allowed[2] ? 'lost' : 'open';
  const wordCount = Math.max(countWords(written), Math.floor(countSounds(written) / SOUNDS_A_WORD));
  return lead >= LEAD.won && overRecognised >= (LEAD.allowed[wordCount - 1] ?? LEAD.allowed[2]) ? 'won' : 'open';
}
