import { bridge, lengthOf, overlapSec, type Span, totalLength, within } from '../speech/spans.js';
import type { Thresholds } from '../thresholds.js';
import { CLOCKS } from '../tuning.js';

/** One party's own file. */
export interface OwnFile {
  readonly spans: readonly Span[];
  readonly durationSec: number;
}

/** A recorder wrote only while its party spoke, or it began late or gave the wrong rate. */
export type ClockFault = 'no-silences' | 'shifted';

/** The sign that two files are not on one clock, if there is one. Nothing in the files says when each began. */
export function findClockFault(one: OwnFile, other: OwnFile, { minStopSec }: Thresholds): ClockFault | undefined {
  const [short, long] = one.durationSec < other.durationSec ? [one, other] : [other, one];
  const collidingSec = (spans: readonly Span[]): number => overlapSec(spans, long.spans, { start: 0, end: Infinity });
  const collidedSec = collidingSec(short.spans);
  const lesserSec = Math.min(totalLength(short.spans), totalLength(long.spans));
  if (collidedSec < Math.max(CLOCKS.minCollisionSec, CLOCKS.minCollisionShare * lesserSec)) return undefined;

  const turns = bridge(long.spans, minStopSec);
  const isOutnumbered = turns.filter(({ end }) => end > (short.spans[0] as Span).start).length > 1 || neverRests(long);
  if (neverRests(short) && isOutnumbered && short.durationSec <= CLOCKS.maxLengthShare * long.durationSec)
    return 'no-silences';

  const extraSec = long.durationSec - short.durationSec;
  const collisions = turns.filter((turn) =>
    within(short.spans, turn).some((part) => lengthOf(part) >= CLOCKS.minCollisionSec / 2),
  );
  const fitsBetter = (move: (time: number) => number): boolean =>
    collidingSec(short.spans.map(({ start, end }) => ({ start: move(start), end: move(end) }))) <
    CLOCKS.betterFitShare * collidedSec;
  const isMoved =
    fitsBetter((time) => time + extraSec) || fitsBetter((time) => (time * long.durationSec) / short.durationSec);
  return collisions.length > 1 && isMoved ? 'shifted' : undefined;
}

function neverRests({ spans, durationSec }: OwnFile): boolean {
  const [only, other] = bridge(spans, CLOCKS.maxRestSec) as [Span, Span?];
  return !other && only.start <= CLOCKS.maxLeadSec && durationSec - only.end < CLOCKS.maxRestSec;
}
