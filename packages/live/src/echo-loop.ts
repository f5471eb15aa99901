import { rounded } from '@hotato/base';
import { bridge, indexAfter, type LineFault, type Span } from '@hotato/core';
import type { Caller } from './caller.js';
import type { CallLine } from './line.js';

/** A clear this soon after the caller's sound may be for that. */
const CLEAR_FOR_CALLER_SEC = 1.5;
/** A shorter wait for more audio does not make it a new reply. */
const NEW_REPLY_SEC = 0.3;
/** An agent that speaks again later than this is prompting a silent caller. */
const LONGEST_GAP_SEC = 2.5;
const MIN_SELF_CUTS = 3;
const MIN_RESTARTS = 4;

/** With no clear to show it, a loop must last this long, or it may be one reply that is made in pieces. */
export const LOOP_SEC = { whileItGoesOn: 30, atTheEnd: 10 } as const;

/** Whether the agent, with only its own echo to hear since the caller last spoke, keeps cutting itself off or answering itself. */
export function findEchoLoop({ now, sounds, ear }: Caller, line: CallLine, minSec: number): LineFault | undefined {
  const sinceSec = sounds.at(-1)?.end ?? 0;
  const since = (spans: readonly Span[]): Span[] => spans.slice(indexAfter(spans, sinceSec));
  const [turns, replies] = [since(ear.turns), bridge(since(line.playback.runs), NEW_REPLY_SEC)];
  const unbroken = bridge(turns, LONGEST_GAP_SEC).at(-1);
  if (!unbroken || rounded(now - unbroken.end) >= LONGEST_GAP_SEC) return undefined;
  const countRestarts = (spans: readonly Span[]): number =>
    spans.filter(({ start }) => start > unbroken.start + NEW_REPLY_SEC).length;
  const count = Math.max(countRestarts(turns), countRestarts(replies));
  const selfCuts = turns.filter(({ start, end }) =>
    line.clearedAt.some(
      (at) => at > Math.max(start, sinceSec + CLEAR_FOR_CALLER_SEC) && Math.abs(at - end) < NEW_REPLY_SEC,
    ),
  );
  const sizeSec = rounded(now - unbroken.start);
  if (selfCuts.length < MIN_SELF_CUTS && (count < MIN_RESTARTS || sizeSec < minSec)) return undefined;
  const start = rounded(Math.min(unbroken.start, selfCuts[0]?.start ?? Infinity));
  return {
    kind: 'echo-loop',
    start,
    end: now,
    sizeSec: rounded(now - start),
    count: Math.max(count, selfCuts.length - 1),
  };
}
