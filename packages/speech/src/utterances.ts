import { indexAfter, type Recording, type Role, type Span } from '@hotato/core';
import { LONGEST_UTTERANCE_SEC, PADDING_SEC } from './recognition/framing.js';

/** Speech with a shorter pause in it is recognised as one, since the words around a word help to tell it. */
const PAUSE_SEC = 0.7;

export interface SpeechWindow {
  readonly speech: Span;
  /** What the recogniser is given. */
  readonly window: Span;
}

/** A party's speech, in the stretches that are recognised one at a time. */
export function findUtterances(recording: Recording, role: Role): SpeechWindow[] {
  const runs: Span[][] = [];
  for (const span of recording.speech[role].spans) {
    const run = runs.at(-1);
    if (run && span.start - (run.at(-1) as Span).end < PAUSE_SEC) run.push(span);
    else runs.push([span]);
  }
  return runs.flatMap(splitAtLongestPauses).map((speech) => ({ speech, window: addMargins(recording, role, speech) }));
}

function splitAtLongestPauses(run: readonly Span[]): Span[] {
  const whole = { start: (run[0] as Span).start, end: (run.at(-1) as Span).end };
  if (run.length === 1 || whole.end - whole.start + 2 * PADDING_SEC <= LONGEST_UTTERANCE_SEC) return [whole];
  const pauses = run.slice(1).map(({ start }, at) => start - (run[at] as Span).end);
  // Away from the ends, so that no word is left alone.
  const edge = Math.floor(pauses.length / 4);
  const cut = pauses.indexOf(Math.max(...pauses.slice(edge, pauses.length - edge)), edge) + 1;
  return [run.slice(0, cut), run.slice(cut)].flatMap(splitAtLongestPauses);
}

/** A word's soft edges lie outside what the detector finds, so this adds some silence, but none of the party's other speech. */
export function addMargins({ speech }: Recording, role: Role, { start, end }: Span): Span {
  const { spans } = speech[role];
  const first = indexAfter(spans, start);
  const earliest = (spans[first]?.start ?? Infinity) < start ? start : (spans[first - 1]?.end ?? 0);
  const latest = Math.max(end, spans[indexAfter(spans, end)]?.start ?? Infinity);
  return { start: Math.max(earliest, start - PADDING_SEC), end: Math.min(latest, end + PADDING_SEC) };
}
