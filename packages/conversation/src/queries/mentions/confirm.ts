import type { Hearing } from '@hotato/core';
import { isValue, listNearMisses, type WordRange, writeInDigits } from '../../text/index.js';
import { BLANK } from '../speech.js';
import { holdContest } from './contest.js';
import { isFlanked } from './flanks.js';
import { cut, isRecognised, joinHyphenated, type PlacedWord } from './lines.js';
import { listDigitsLike } from './rivals.js';
import type { Sought } from './sought.js';
import { CONFIDENCE, LEAD } from './thresholds.js';

const findLeastConfidence = (words: readonly PlacedWord[]): number =>
  Math.min(...words.map(({ timed }) => timed?.confidence ?? 1));

const isDigitHomophone = (word: PlacedWord | undefined): boolean =>
  listDigitsLike(word).some(({ isHomophone }) => isHomophone);

/** Whether words that match are what was said. A pattern's match stands, unless the audio itself tells against it. */
export function confirm(
  words: readonly PlacedWord[],
  range: WordRange,
  { pattern, areMatches }: Sought,
  hearing: Hearing | undefined,
): boolean {
  const found = cut(words, range);
  if (!areMatches || !found.some(({ part }) => isRecognised(part))) return true;
  const text = joinHyphenated(found.map((word) => word.text)).replace(/[,.!?]+$/, '');
  if (!pattern && (text.includes(BLANK) || isFlanked(words, range, text))) return false;

  // A word beside it may be one more digit, misheard.
  const around = cut(words, { from: Math.max(0, range.from - 1), to: range.to + 1 });
  const isInDoubt =
    findLeastConfidence(around) < CONFIDENCE.needsNoWeighing ||
    [words[range.from - 1], words[range.to + 1]].some(isDigitHomophone);
  const needsWeighing = isInDoubt && listNearMisses(writeInDigits(text)).length > 0;
  const contest = needsWeighing ? holdContest(words, range, text, hearing) : undefined;
  if (contest && !(contest.weighNearMisses(LEAD.found) > LEAD.found)) return false;
  return (
    pattern !== undefined || (contest !== undefined && isValue(text)) || findLeastConfidence(found) >= CONFIDENCE.least
  );
}
