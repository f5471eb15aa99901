import type { Call } from '@hotato/core';
import type { OrderFields } from '@hotato/schema';
import { decided, inconclusive, type Kind, type Sighting } from '../assertions/check.js';
import { showPattern } from '../assertions/wording.js';
import { cannotTell, type Occurrence, searchMentions } from '../queries/mentions/search.js';
import { type Sought, seekPattern, seekWithMaybe } from '../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../queries/read-on.js';
import { chooseSpeakers, describeMention, type Utterance } from '../queries/speech.js';
import { checkAnswered } from './order/answered.js';

export const order: Kind<OrderFields> = (fields, source) => {
  const { before, after, answer, role, case_sensitive } = fields;
  if (answer !== undefined) return checkAnswered({ ...fields, answer }, source);
  const earlier = seekPattern(source.phrase(['before'], before, case_sensitive));
  const later = seekWithMaybe('after', fields, source);
  const speakers = chooseSpeakers(role, source);
  return {
    expected: `${speakers.words} says ${showPattern(before)} before any ${showPattern(after)}`,
    run: (call) =>
      speakers.judge(call, (given, all) => {
        const theirs = readOn(given, all, isSpokenOver);
        const second = findFirst(theirs, later, call);
        if (!second.possible) return compare(undefined, undefined, fields);
        const first = findFirst(theirs, earlier, call);
        const found = compare(first.sure, second.sure, fields);
        if (compare(first.sure, second.possible, fields).status !== found.status) return cannotTell(second.possible);
        const mayTurn = first.possible && compare(first.possible, second.sure, fields).status !== found.status;
        return first.possible && mayTurn ? cannotTell(first.possible) : found;
      }),
  };
};

/** The first place where it is surely said, and the first where it may be. */
function findFirst(
  readings: readonly Utterance[],
  sought: Sought,
  call: Call,
): { sure?: Occurrence; possible?: Occurrence } {
  const places = new Map(readings.map((reading, index) => [reading, index]));
  const findIndex = ({ utterance }: Occurrence): number => places.get(utterance) as number;
  const all = [...searchMentions(readings, sought, call)].sort(
    (a, b) => findIndex(a) - findIndex(b) || a.position - b.position,
  );
  return { sure: all.find(({ uncertainty }) => !uncertainty), possible: all[0] };
}

function compare(
  first: Occurrence | undefined,
  second: Occurrence | undefined,
  { before, after }: OrderFields,
): Sighting {
  if (!second)
    return decided(true, `${showPattern(after)} is never said.`, { gist: 'The later phrase is never said.' });
  const isInOrder =
    first !== undefined &&
    (first.utterance === second.utterance ? first.position < second.position : first.turn < second.turn);
  if (isInOrder && first.who !== second.who && (first.segment.end ?? 0) > (second.segment.end ?? Infinity)) {
    const overlap = `They are said in ${describeMention(first)} and ${describeMention(second)}, which overlap. Use shorter segments.`;
    return inconclusive(overlap, { at: second.segment.start });
  }
  const other = first ? `${isInOrder ? 'earlier' : 'no earlier'}, in ${describeMention(first)}` : 'never';
  const seen = `${showPattern(after)} is said in ${describeMention(second)}, and ${showPattern(before)} ${other}.`;
  const gist = `The later phrase is said in ${describeMention(second)}, and the earlier one ${other}.`;
  return decided(isInOrder, seen, { at: second.segment.start, gist });
}
