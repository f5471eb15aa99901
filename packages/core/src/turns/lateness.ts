import { callTime, seconds } from '@hotato/base';
import type { Live } from '../call/live.js';
import type { Span } from '../speech/spans.js';
import type { Refusal } from './refusal.js';
import type { JudgedMoment } from './verdict.js';

/** A moment near which the caller was later than this gets no verdict at all. */
const MAX_LATENESS_SEC = 0.2;
/** Lateness of up to this is within the error of one frame on the line. */
export const HARMLESS_LATENESS_SEC = 0.03;
const NEAR_SEC = 0.2;

/** How far a measured time may be off without turning a verdict that has this margin. */
export const findTolerance = (marginSec: number | null | undefined): number =>
  Math.max(HARMLESS_LATENESS_SEC, Math.abs(marginSec ?? Infinity));

/** The most by which the test caller was behind during `span`. Lateness that no stall accounts for counts everywhere. */
function findLateness({ latenessSec, stalls = [] }: Live, span: Span): number {
  if (!stalls.some((stall) => stall.latenessSec >= latenessSec)) return latenessSec;
  return stalls
    .filter(({ start, end }) => start <= span.end + NEAR_SEC && end >= span.start - NEAR_SEC)
    .reduce((most, stall) => Math.max(most, stall.latenessSec), 0);
}

/** A busy machine moves a time by up to the caller's lateness, so that must be less than the verdict's margin. */
export function refuseLateness(live: Live, span: Span, marginSec: number | null = null): Refusal | undefined {
  const latenessSec = findLateness(live, span);
  if (latenessSec <= Math.min(MAX_LATENESS_SEC, findTolerance(marginSec))) return undefined;
  return {
    reason: `This machine was too busy to time the call: the test caller fell ${seconds(latenessSec)} behind near ${callTime(span.start)}.`,
    atSec: span.start,
    nextStep: 'Place fewer calls at once, and run an agent that blocks the event loop in a process of its own.',
    isUnclear: true,
  };
}

/** The part of the call on which a moment's verdict rests. */
export const findDecisiveSpan = ({ onsetSec, talksUntilSec, windowEndSec }: JudgedMoment): Span => ({
  start: onsetSec,
  end: Math.min(talksUntilSec, windowEndSec),
});
