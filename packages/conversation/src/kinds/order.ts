import type { OrderFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { showPattern } from '../assertions/wording.js';
import { isSpokenOver, readOn } from '../queries/read-on.js';
import { firstMention, placeOf, speakersOf } from '../queries/speech.js';

export const order: Kind<OrderFields> = ({ before, after, role, case_sensitive }, source) => {
  const earlier = source.phrase(['before'], before, case_sensitive);
  const later = source.phrase(['after'], after, case_sensitive);
  const speakers = speakersOf(role, source);
  return {
    expected: `${speakers.words} says ${showPattern(before)} before any ${showPattern(after)}`,
    run: (call) =>
      speakers.judge(call, (given, all) => {
        const theirs = readOn(given, all, isSpokenOver);
        const second = firstMention(theirs, later);
        if (!second)
          return decided(true, `${showPattern(after)} is never said.`, { gist: 'The later phrase is never said.' });
        const first = firstMention(theirs, earlier);
        const isInOrder =
          first !== undefined &&
          (first.utterance === second.utterance ? first.position < second.position : first.turn < second.turn);
        if (isInOrder && first.who !== second.who && (first.segment.end ?? 0) > (second.segment.end ?? Infinity)) {
          const overlap = `They are said in ${placeOf(first)} and ${placeOf(second)}, which overlap. Use shorter segments.`;
          return inconclusive(overlap, { at: second.segment.start });
        }
        const other = first ? `${isInOrder ? 'earlier' : 'no earlier'}, in ${placeOf(first)}` : 'never';
        const seen = `${showPattern(after)} is said in ${placeOf(second)}, and ${showPattern(before)} ${other}.`;
        const gist = `The later phrase is said in ${placeOf(second)}, and the earlier one ${other}.`;
        return decided(isInOrder, seen, { at: second.segment.start, gist });
      }),
  };
};
