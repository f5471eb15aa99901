import type { Document } from '@hotato/base';
import type { PolicyPack } from '@hotato/schema';
import { type Check, decided, inconclusive, type Source } from '../../assertions/check.js';
import { isSurelyRecognised } from '../../queries/mentions/confidence.js';
import { cannotTell, type Occurrence, search } from '../../queries/mentions/search.js';
import { seekPattern } from '../../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../../queries/read-on.js';
import { placeOf, speakersOf } from '../../queries/speech.js';
import { readStance } from '../../text/index.js';

type Rule = PolicyPack['rules'][number];

/** "I can't guarantee that" promises nothing, and "not recorded for quality" discloses nothing. A curse is one anyway. */
export const DENIABLE_RULES: readonly Rule[] = [
  { id: 'no-guarantee-language', type: 'banned', regex: '\\b(guaranteed?|I promise|100 ?(%|percent) certain)\\b' },
  { id: 'recording-disclosure', type: 'required_disclosure', regex: 'recorded for quality', role: 'agent' },
];

export const DEFAULT_PACK: Document<PolicyPack> = {
  placeOf: () => 'the default pack',
  value: {
    name: 'default',
    rules: [{ id: 'no-profanity', type: 'banned', regex: '\\b(damn|hell|shit|fuck)\\b' }, ...DENIABLE_RULES],
  },
};

/** A denial rests on a small word, and "can" is easily heard as "can't". */
const mayBeMisheard = ({ segment }: Occurrence): boolean =>
  segment.isRecognised === true && !isSurelyRecognised(segment);

/** Checks a rule against the words that are meant, and not those that are denied or only asked about. */
export function checkAffirmed({ id, type, regex, role }: Rule, source: Source, caseSensitive?: boolean): Check['run'] {
  const sought = seekPattern(source.phrase(['regex'], regex, caseSensitive));
  const speakers = speakersOf(role, source);
  const isBanned = type === 'banned';
  return (call) =>
    speakers.judge(call, (theirs, all) => {
      const occurrences = [...search(readOn(theirs, all, isSpokenOver), sought, call, { wantsAll: true })];
      const mentions = occurrences
        .filter(({ uncertainty }) => !uncertainty)
        .map((occurrence) => ({ ...occurrence, stance: readStance(occurrence.utterance.text, occurrence.match) }));
      const doubt = occurrences.find(({ uncertainty }) => uncertainty) ?? mentions.find(mayBeMisheard);
      if (doubt && mentions.every(({ stance }) => stance !== 'affirmed')) return cannotTell(doubt);
      const deciding =
        mentions.find(({ stance }) => stance === 'affirmed') ??
        mentions.find(({ stance }) => stance === 'unclear') ??
        mentions[0];
      if (!deciding) return decided(isBanned, 'It is never said.');
      const [place, at] = [placeOf(deciding), deciding.segment.start];
      switch (deciding.stance) {
        case 'affirmed':
          return decided(!isBanned, `It is said in ${place}.`, { at, isProven: true });
        case 'withheld':
          return decided(isBanned, `It is only denied or asked about, in ${place}.`, { at });
        case 'unclear':
          return inconclusive(
            `The words of ${id} are in ${place}, where they may be denied. Read that turn, and reword it or use a pack of your own.`,
            { at },
          );
      }
    });
}
