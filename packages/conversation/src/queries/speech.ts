import { nearestTo } from '@hotato/base';
import { type Call, ROLES, type Segment, type Transcript } from '@hotato/core';
import {
  type AssertionSource,
  allowForGap,
  GAP_IN_TRANSCRIPT,
  inconclusive,
  type Observation,
  type Sighting,
  withoutPass,
} from '../assertions/check.js';
import { listed } from '../assertions/wording.js';
import { findRole } from '../evidence/roles.js';
import { judgeHeard, readHeard } from '../heard/index.js';
import { redact } from '../text/index.js';

/** A segment, and where its text begins in the utterance. */
export interface UtterancePart {
  readonly segment: Segment;
  /** Its position in the transcript, from 0. */
  readonly turn: number;
  readonly offset: number;
}

/** One speaker's consecutive segments. */
export interface Utterance {
  readonly who: string;
  readonly text: string;
  readonly parts: readonly [UtterancePart, ...UtterancePart[]];
}

/** Whose words a check reads. */
export interface Speakers {
  /** Such as "the agent". */
  readonly words: string;
  includes(segment: Segment): boolean;
  /** Runs `judge` on their utterances. It is also given everyone's. */
  judge(call: Call, judge: (theirs: readonly Utterance[], all: readonly Utterance[]) => Sighting): Observation;
}

const joined = new WeakMap<Transcript, readonly Utterance[]>();

export const spaced = (text: string): string => text.trim().replace(/\s{2,}|[^\S ]/g, ' ');

const whoSaid = ({ role, speaker }: Segment): string => (role === null || role === 'other' ? speaker : role);

export function joinUtterances(transcript: Transcript): readonly Utterance[] {
  const known = joined.get(transcript);
  if (known) return known;
  const utterances: { who: string; text: string; parts: [UtterancePart, ...UtterancePart[]] }[] = [];
  transcript.forEach((segment, turn) => {
    const text = spaced(segment.text);
    if (text === '') return;
    const last = utterances.at(-1);
    if (last?.who === whoSaid(segment)) {
      last.parts.push({ segment, turn, offset: last.text.length + 1 });
      last.text += ` ${text}`;
    } else {
      utterances.push({ who: whoSaid(segment), text, parts: [{ segment, turn, offset: 0 }] });
    }
  });
  joined.set(transcript, utterances);
  return utterances;
}

/** Stands for speech in which nothing was recognised. */
export const BLANK = '…';

const isBlank = ({ isRecognised, text }: Segment): boolean => isRecognised === true && text.trim() === '';

/** "..." and "[inaudible]" are no words. Recognised speech counts even so, since a check weighs its blanks itself. */
export const hasWords = ({ isRecognised, text }: Segment): boolean =>
  isRecognised === true || /[\p{L}\p{N}]/u.test(text.replace(/\[[^[\]]*\]/g, ''));

const keepBlanks = (transcript: Transcript, isRead: (segment: Segment) => boolean): Transcript =>
  transcript.some(isBlank)
    ? transcript.map((segment) => (isBlank(segment) && isRead(segment) ? { ...segment, text: BLANK } : segment))
    : transcript;

export function chooseSpeakers(name: string | undefined, source: AssertionSource): Speakers {
  const role = name === undefined ? undefined : findRole(name);
  const meant = name !== undefined && !role && nearestTo(name, ROLES);
  if (meant) throw source.fault(['role'], `"${name}" is not a role. Did you mean "${meant}"?`);
  const isTheirs = (segment: Segment): boolean =>
    name === undefined ||
    (role ? segment.role === role : [segment.speaker.toLowerCase(), segment.role].includes(name.toLowerCase()));
  const words = role ? `the ${role}` : (name ?? 'someone');

  const judgeWords = (call: Call, transcript: Transcript, judge: Parameters<Speakers['judge']>[1]): Observation => {
    const all = joinUtterances(keepBlanks(transcript, (segment) => isTheirs(segment) || segment.role === null));
    const theirs = all.filter(({ parts }) => isTheirs(parts[0].segment));
    const found = allowForGap(
      judge(theirs, all),
      transcript.some(({ followsGap }) => followsGap) ? GAP_IN_TRANSCRIPT : undefined,
    );
    const isUnknown = ({ parts }: Utterance): boolean => parts[0].segment.role === null;
    if (role && all.some(isUnknown)) {
      const possibly = all.filter((each) => isUnknown(each) || isTheirs(each.parts[0].segment));
      const failsEitherWay = found.status === 'FAIL' && judge(possibly, all).status === 'FAIL';
      return failsEitherWay ? found : whoIs(all.filter(isUnknown), all);
    }
    const wasSilent = call.live && role && call.recording?.speech[role].spans.length === 0;
    const wasUnheard = transcript.some((segment) => isTheirs(segment) && segment.passages?.length);
    const hasSpoken = theirs.some(({ parts }) => parts.some(({ segment }) => hasWords(segment)));
    if (hasSpoken || wasSilent || wasUnheard) return found;
    const whose = name === undefined ? '' : ` from ${words}`;
    return withoutPass(found, `The transcript has no words${whose}. Check that it is whole.`);
  };

  return {
    words,
    includes: isTheirs,
    judge(call, judge) {
      const heard = readHeard(call);
      return 'missing' in heard
        ? heard.missing
        : judgeHeard(heard, (transcript) => judgeWords(call, transcript, judge));
    },
  };
}

function whoIs(unknown: readonly Utterance[], all: readonly Utterance[]): Observation {
  const lacking = all.some(({ who }) => who === 'agent') ? 'caller' : 'agent';
  const names = unknown.map(({ who }) => redact(who));
  return inconclusive(
    `It is not known who these speakers are: ${listed(names.map((name) => `"${name}"`))}. Say so with --roles, or "roles" in loadCall(), such as ${names[0]}=${lacking}.`,
  );
}

/** A place in the transcript. */
export interface Mention extends UtterancePart {
  readonly who: string;
  /** Where in the utterance, in characters. */
  readonly position: number;
  readonly utterance: Utterance;
}

export function mentionAt(utterance: Utterance, position: number): Mention {
  const { parts, who } = utterance;
  let [low, high] = [0, parts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((parts[middle] as UtterancePart).offset <= position) low = middle;
    else high = middle - 1;
  }
  const { segment, turn, offset } = parts[low] as UtterancePart;
  return { segment, turn, offset, who, position, utterance };
}

export const describeMention = ({ turn, segment, who }: Mention): string =>
  `turn ${segment.reportedTurn ?? turn} (${redact(who)})`;
