import type { Call } from '@hotato/core';
import { decided, inconclusive, type Sighting } from '../../assertions/check.js';
import { readStance } from '../../text/index.js';
import { describeMention, type Utterance } from '../speech.js';
import { isSurelyRecognised } from './confidence.js';
import { cannotTell, type Occurrence, searchMentions } from './search.js';
import type { Sought } from './sought.js';

/** A denial rests on a small word, and "can" is easily heard as "can't". */
const mayBeMisheard = ({ segment }: Occurrence): boolean =>
  segment.isRecognised === true && !isSurelyRecognised(segment);

interface Question {
  readonly sought: Sought;
  readonly absent: boolean;
  /** What to say if the words at this place may be denied. */
  describeUnclear(place: string): string;
}

/** Goes by the words that are meant, and not those that are denied or only asked about. */
export function judgeAffirmed(
  readings: readonly Utterance[],
  call: Call,
  { sought, absent, describeUnclear }: Question,
): Sighting {
  const occurrences = [...searchMentions(readings, sought, call, { wantsAll: true })];
  const mentions = occurrences
    .filter(({ uncertainty }) => !uncertainty)
    .map((occurrence) => ({ ...occurrence, stance: readStance(occurrence.utterance.text, occurrence.match) }));
  const doubt = occurrences.find(({ uncertainty }) => uncertainty) ?? mentions.find(mayBeMisheard);
  if (doubt && mentions.every(({ stance }) => stance !== 'affirmed')) return cannotTell(doubt);
  const deciding =
    mentions.find(({ stance }) => stance === 'affirmed') ??
    mentions.find(({ stance }) => stance === 'unclear') ??
    mentions[0];
  if (!deciding) return decided(absent, 'It is never said.');
  const [place, at] = [describeMention(deciding), deciding.segment.start];
  switch (deciding.stance) {
    case 'affirmed':
      return decided(!absent, `It is said in ${place}.`, { at, isProven: true });
    case 'withheld':
      return decided(absent, `It is only denied or asked about, in ${place}.`, { at });
    case 'unclear':
      return inconclusive(describeUnclear(place), { at });
  }
}
