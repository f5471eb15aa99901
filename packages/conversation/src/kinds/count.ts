import type { CountFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { readQuantity } from '../assertions/quantity.js';
import { showPattern, times } from '../assertions/wording.js';
import { cannotTell, type Occurrence, searchMentions } from '../queries/mentions/search.js';
import { type Sought, seekPattern } from '../queries/mentions/sought.js';
import { citing, describeNone, eventCheck, nameSelector, select, spanCheck } from '../queries/spans.js';
import { chooseSpeakers, mentionAt, spaced, type Utterance } from '../queries/speech.js';
import { doubtAbsence } from '../queries/unread-spans.js';

export const count: Kind<CountFields> = (fields, source) => {
  const { words, fits, isSettled } = readQuantity(fields.count, source);
  if (fields.phrase === undefined) {
    return (fields.tool === undefined && fields.span_type !== 'tool_call' ? eventCheck : spanCheck)(
      `${nameSelector(fields)} occurs ${words}`,
      (spans) => {
        const found = select(spans, fields);
        const unread = found.length === 0 && fits(0) && !isSettled(0) && doubtAbsence(spans, fields.tool);
        if (unread) return unread;
        const seen = found.length > 0 ? `It occurs ${times(found.length)}.` : describeNone(spans, fields);
        return decided(fits(found.length), seen, { ...citing(found), isProven: isSettled(found.length) });
      },
      [fields.span_type],
    );
  }
  const sought = seekPattern(source.phrase(['phrase'], fields.phrase, fields.case_sensitive));
  const speakers = chooseSpeakers(fields.role, source);
  return {
    expected: `${speakers.words} says ${showPattern(fields.phrase)} ${words}`,
    run: (call) =>
      speakers.judge(call, (theirs) => {
        const occurrences = [...searchMentions(theirs.flatMap(splitIntoSegments), sought, call)];
        const found = keepFirstOfTurn(occurrences.filter(({ uncertainty }) => !uncertainty));
        const isProven = isSettled(found.length);
        const possible = isProven ? found : keepFirstOfTurn([...occurrences, ...findSplit(theirs, sought)]);
        const doubt = possible.find((_, more) => more >= found.length && fits(more + 1) !== fits(found.length));
        if (doubt) return cannotTell(doubt);
        const seen = found.length > 0 ? `It is said ${times(found.length)}.` : 'It is never said.';
        return decided(fits(found.length), seen, { at: found[0]?.segment.start, isProven });
      }),
  };
};

const splitIntoSegments = ({ who, parts }: Utterance): Utterance[] =>
  parts.map((part) => ({ who, text: spaced(part.segment.text), parts: [{ ...part, offset: 0 }] }));

/** Where it runs from one segment into the next, and so is in neither. Each is counted in the segment that it ends in. */
function findSplit(theirs: readonly Utterance[], sought: Sought): Occurrence[] {
  const joined = theirs.filter(({ parts }) => parts.length > 1);
  return [...searchMentions(joined, sought, {}, { wantsAll: true })].flatMap((occurrence): Occurrence[] => {
    const { utterance, match, uncertainty } = occurrence;
    const last = mentionAt(utterance, match.end - 1);
    if (uncertainty || last.turn <= occurrence.turn) return [];
    const opening = utterance.text.slice(match.start, last.offset - 1);
    const isWholeWithout = sought.pattern?.search([opening])[0];
    return isWholeWithout ? [] : [{ ...last, match, uncertainty: 'split' }];
  });
}

/** One for each segment. Those that are sure come first. */
function keepFirstOfTurn(occurrences: readonly Occurrence[]): Occurrence[] {
  const kept = new Map<number, Occurrence>();
  for (const each of occurrences.toSorted((a, b) => Number(!b.uncertainty) - Number(!a.uncertainty)))
    if (!kept.has(each.turn)) kept.set(each.turn, each);
  return [...kept.values()];
}
