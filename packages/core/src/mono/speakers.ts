import { callTime, rounded, seconds } from '@hotato/base';
import type { Call } from '../call/call.js';
import type { Segment, Transcript } from '../call/evidence.js';
import { countLetters, LETTERS_PER_SEC } from '../call/pace.js';
import type { Span } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import type { Refusal } from '../turns/refusal.js';

/** A stretch in which a diariser heard one speaker, in seconds. */
export interface SpeakerTurn extends Span {
  readonly speaker: string;
}

/**
 * Who speaks when in a mono mix, as a diariser tells it.
 * @internal
 */
export interface Diarization {
  readonly backend: 'rttm' | 'turns' | 'command' | 'function';
  readonly turns: readonly (SpeakerTurn & Pick<Segment, 'role'>)[];
}

/** A turn as its source gives it. Where that gives no end, `end` is how long the words would take. */
export interface ClaimedTurn extends SpeakerTurn, Pick<Segment, 'role'> {
  readonly hasEnd: boolean;
}

const MIN_SPEAKER_SEC = 0.3;
const MAX_LISTED = 8;

/** In order of their starts. A diariser's come before a transcript's. Words that hotato recognised have no speaker. */
export function listClaimedTurns({ diarization, transcript = [] }: Call): ClaimedTurn[] {
  const turns =
    diarization?.turns.map((turn) => ({ ...turn, hasEnd: true })) ??
    withoutRunOnEnds(transcript).flatMap(toClaimedTurn);
  return turns.sort((one, other) => one.start - other.start);
}

/** Some platforms end each line where the next begins. Such an end says less than the line's words do. */
function withoutRunOnEnds(transcript: Transcript): Transcript {
  const runOn = transcript.slice(1).flatMap(({ speaker, start }, index) => {
    const before = transcript[index] as Segment;
    return speaker === before.speaker ? [] : start === before.end;
  });
  return runOn.length > 1 && runOn.every(Boolean)
    ? transcript.map((line) => ({ ...line, end: undefined }))
    : transcript;
}

function toClaimedTurn({ speaker, role, text, start, end = -Infinity, isRecognised }: Segment): ClaimedTurn[] {
  // A line such as "[noise]" is nobody's speech.
  if (start === undefined || (isRecognised && role === null) || countLetters(text) === 0) return [];
  const hasEnd = end > start;
  return [{ speaker, role, start, end: hasEnd ? end : start + countLetters(text) / LETTERS_PER_SEC.usual, hasEnd }];
}

interface Speaker extends Pick<ClaimedTurn, 'speaker' | 'role' | 'start'> {
  readonly spokenSec: number;
}

function listSpeakers(turns: readonly ClaimedTurn[]): Speaker[] {
  const speakers = new Map<string, Speaker>();
  for (const { speaker, role, start, end } of turns) {
    const key = `${role} ${speaker}`;
    const known = speakers.get(key) ?? { speaker, role, start, spokenSec: 0 };
    speakers.set(key, { ...known, spokenSec: rounded(known.spokenSec + end - start) });
  }
  return [...speakers.values()];
}

function describeSpeakers(speakers: readonly Speaker[]): string {
  const listed = speakers
    .slice(0, MAX_LISTED)
    .map(
      ({ speaker, start, spokenSec }) =>
        `${JSON.stringify(speaker)} first speaks at ${callTime(Math.max(0, start))}, and for ${seconds(spokenSec)} in all`,
    );
  const more = speakers.length > MAX_LISTED ? [`there are ${speakers.length - MAX_LISTED} more`] : [];
  return [...listed, ...more].join('; ');
}

/** The turns with both parties named. The agent is never guessed. The caller is whoever is left, if only one is. */
export function nameParties(turns: readonly ClaimedTurn[]): ClaimedTurn[] | Refusal {
  const all = listSpeakers(turns);
  const speakers = all.filter(({ spokenSec }) => spokenSec >= MIN_SPEAKER_SEC);
  if (speakers.length < 2)
    return {
      reason: `The turns do not have two speakers with ${seconds(MIN_SPEAKER_SEC)} each${all[0] ? `: ${describeSpeakers(all)}` : ''}.`,
      nextStep: 'Check that both parties are in the recording, and tell the diariser that there are two speakers.',
    };
  const isNamed = (wanted: Role): boolean => speakers.some(({ role }) => role === wanted);
  const [unnamed, another] = speakers.filter(({ role }) => role === null);
  if (isNamed('agent') && isNamed('caller')) return [...turns];
  if (isNamed('agent') && unnamed && !another)
    return turns.map((turn) => (turn.speaker === unnamed.speaker ? { ...turn, role: 'caller' } : turn));
  return {
    reason: `Nothing says which speaker is the ${isNamed('agent') ? 'caller' : 'agent'}: ${describeSpeakers(speakers)}.`,
    nextStep:
      'Listen at those times, and name them with --agent-speaker and --caller-speaker, or with "roles" in code.',
  };
}
