import { seconds } from '@hotato/base';
import type { Call, Segment, Span } from '@hotato/core';
import type { SaidFields } from '@hotato/schema';
import { type AssertionSource, decided, inconclusive, type Kind, type Sighting } from '../assertions/check.js';
import { phrased, showPhrase } from '../assertions/wording.js';
import { readHeard } from '../heard/index.js';
import { cannotTell, type Occurrence, searchMentions } from '../queries/mentions/search.js';
import { type Sought, seekPattern, seekWords } from '../queries/mentions/sought.js';
import { isSpokenOver, readOn } from '../queries/read-on.js';
import { chooseSpeakers, describeMention, type Utterance, type UtterancePart } from '../queries/speech.js';
import { toSpokenTokens } from '../text/index.js';
import { findOnset, WORD_SLACK_SEC } from './said/onset.js';
import { findWindow, type Window } from './said/window.js';

export const said: Kind<SaidFields> = (fields, source) => {
  const { role = 'agent', after, before, absent = false } = fields;
  if (typeof after === 'number' && before !== undefined && after >= before)
    throw source.fault(['before'], '"before" is no later than "after", so no word could count. Swap them.');
  const sought = readSought(fields, source);
  const speakers = chooseSpeakers(role, source);
  const when = [
    after !== undefined && `after ${typeof after === 'number' ? seconds(after) : 'the interruption'}`,
    before !== undefined && `before ${seconds(before)}`,
  ]
    .filter(Boolean)
    .join(' and ');
  return {
    expected: phrased(speakers.words, absent ? 'never says' : 'says', showPhrase(fields), when),
    run(call) {
      const window = when === '' ? undefined : findWindow(call, fields);
      if (window && 'status' in window) return window;
      const found = speakers.judge(call, (theirs, all) =>
        judge(readOn(theirs, all, isSpokenOver), { sought, absent, window, call }),
      );
      const heard = readHeard(call);
      if ('missing' in heard) return found;
      const turns = heard.transcript.flatMap((segment, turn) =>
        (segment.role === null || speakers.includes(segment)) && isNear(segment, window) ? turn : [],
      );
      return { ...found, turns };
    },
  };
};

const isNear = ({ start = 0, end = Infinity }: Segment, window: Window | undefined): boolean =>
  !window || (end >= (window.cutInAt ?? window.from) && start < window.until);

function readSought(fields: SaidFields, source: AssertionSource): Sought {
  if (fields.text === undefined) return seekPattern(source.phrase(['regex'], fields.regex as string), true);
  if (toSpokenTokens([fields.text]).length > 0) return seekWords(fields.text);
  throw source.fault(['text'], 'there is no word or number to listen for. Write what should be said.');
}

interface Question {
  readonly sought: Sought;
  readonly absent: boolean;
  readonly window?: Window;
  readonly call: Call;
}

function judge(readings: readonly Utterance[], { sought, absent, window, call }: Question): Sighting {
  const parts = readings.flatMap((reading) => reading.parts);
  if (window && parts.length > 0 && parts.every(({ segment }) => segment.start === undefined))
    return inconclusive('The transcript has no times. Supply one that has, or leave out "after" and "before".');

  let doubt: Sighting | undefined;
  let outside: Occurrence | undefined;
  const mayMatter = ({ segment }: UtterancePart): boolean => isNear(segment, window);
  // A match that begins too soon may run on over one that would count.
  const isElastic = !sought.areMatches;
  const searched =
    window && isElastic ? [...readings, ...readings.flatMap((each) => readFrom(each, window.from))] : readings;
  for (const occurrence of searchMentions(searched, sought, call, { mayMatter })) {
    const { start, end } = findOnset(occurrence, parts, isElastic);
    const at = occurrence.segment.start;
    if (window && (end < window.mayFrom || start >= window.until))
      outside ??= occurrence.uncertainty ? undefined : occurrence;
    else if (occurrence.uncertainty) doubt ??= cannotTell(occurrence);
    else if (!window || (start >= window.from && end < window.until))
      return decided(!absent, `It is said in ${describeMention(occurrence)}.`, { at, isProven: true });
    else doubt ??= inconclusive(describeStraddle(occurrence, { start, end }, window), { at });
  }
  if (doubt) return doubt;
  if (!window) return decided(absent, 'It is never said.');
  if (!outside) return decided(absent, 'It is not said then.', { at: window.cutInAt });
  const isOld = window.cutInAt !== undefined && (outside.segment.start ?? 0) < window.until;
  const why = isOld ? 'but that is no reply to the interruption' : 'but not at that time';
  return decided(absent, `It is said in ${describeMention(outside)}, ${why}.`, { at: outside.segment.start });
}

/** The rest of an utterance that began before this time. */
function readFrom({ who, text, parts }: Utterance, time: number): Utterance[] {
  const index = parts.findIndex(({ segment }) => (segment.start ?? -Infinity) >= time);
  const skipped = parts[index]?.offset;
  if (!skipped) return [];
  const rest = parts.slice(index).map((part) => ({ ...part, offset: part.offset - skipped })) as [
    UtterancePart,
    ...UtterancePart[],
  ];
  return [{ who, text: text.slice(skipped), parts: rest }];
}

function describeStraddle(occurrence: Occurrence, { start, end }: Span, { cutInAt, mayFrom, from }: Window): string {
  const place = `It is said in ${describeMention(occurrence)}`;
  if (cutInAt !== undefined && start >= mayFrom - WORD_SLACK_SEC && start < from)
    return `${place}, which may still be the reply that the caller cut into. Check with toYield() that the agent stops, or give "after" a time.`;
  const step =
    end - start > 2 * WORD_SLACK_SEC
      ? "Supply each word's time, with --transcribe or transcribe(), or choose"
      : 'Choose';
  return `${place}, but it may begin on either side of that moment. ${step} a time between two turns.`;
}
