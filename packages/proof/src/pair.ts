import { isDeepStrictEqual } from 'node:util';
import { rounded } from '@hotato/base';
import type { Measurement } from '@hotato/results';
import type { Trial } from './trial.js';

export const CHANGES = [
  'regressed',
  'worse',
  'unchanged',
  'improved',
  'not_scorable',
  'unpaired',
  'fixed',
  'still_pass',
] as const;
export type Change = (typeof CHANGES)[number];

/** One question, asked before and after a change. */
export interface Pair {
  readonly id: string;
  readonly change: Change;
  readonly before?: Trial;
  readonly after?: Trial;
  /** Why the two cannot be compared, and what to do about it. */
  readonly doubt?: string;
  /** Whether both sides rest on the same evidence, which no change to the agent could have touched. Null is unknown. */
  readonly isSame: boolean | null;
}

/** Two takes of one agent differ by a few frames. */
const NOISE_SEC = 0.05;

export function pairUp(before: Trial | undefined, after: Trial | undefined): Pair {
  const pair = { id: ((after ?? before) as Trial).id, before, after, isSame: false };
  if (!before || !after) {
    const doubt = `It is only in --${before ? 'before' : 'after'}. Add it to --${before ? 'after' : 'before'}, under the same name.`;
    return { ...pair, change: 'unpaired', doubt };
  }
  const doubt = doubtOf('Before', before) ?? doubtOf('After', after) ?? doubtOfLabels(before, after);
  if (doubt) return { ...pair, change: 'not_scorable', doubt };
  return { ...pair, change: changeOf(before, after), isSame: isSameEvidence(before, after) };
}

const doubtOf = (side: string, { status, reasons }: Trial): string | undefined =>
  status === 'inconclusive' ? `${side}: ${reasons.join(' ')}` : undefined;

/** A looser label would look like a fix. The onset may differ: each take has its own. */
function doubtOfLabels(before: Trial, after: Trial): string | undefined {
  const [was, is] = [before.label, after.label];
  if (was && is && was.expect !== is.expect)
    return `The label was ${was.expect} and is now ${is.expect}. Judge both sides by the same label.`;
  // Some saved runs do not say what their bounds were.
  if ([was, is].some((label) => label && label.within === undefined)) return undefined;
  const moved = after.measurements.find(({ name, bound }) =>
    before.measurements.some((earlier) => earlier.name === name && earlier.bound !== bound),
  );
  return moved && `The bound on ${moved.name} is not the same on both sides. Judge both by the same bounds.`;
}

function changeOf(before: Trial, after: Trial): Change {
  if (after.status === 'pass') return before.status === 'pass' ? 'still_pass' : 'fixed';
  if (before.status === 'pass') return 'regressed';
  const gain = (after.reliability?.passAt1 ?? 0) - (before.reliability?.passAt1 ?? 0);
  if (gain !== 0) return gain > 0 ? 'improved' : 'worse';
  const growths = after.measurements.flatMap((now) => {
    const earlier = before.measurements.find(({ name }) => name === now.name);
    return earlier ? rounded(missOf(now, after) - missOf(earlier, before)) : [];
  });
  if (growths.some((growth) => growth > NOISE_SEC)) return 'worse';
  return growths.some((growth) => growth < -NOISE_SEC) ? 'improved' : 'unchanged';
}

/** How far outside its bound a time is. A stop or an answer that never came is further than any. */
function missOf({ name, value, bound }: Measurement, { label }: Trial): number {
  const isAskedFor = bound !== null || (name === 'time_to_yield' && label?.expect === 'yield');
  if (!isAskedFor) return 0;
  return value === null ? Number.MAX_SAFE_INTEGER : Math.max(0, value - (bound ?? 0));
}

function isSameEvidence(before: Trial, after: Trial): boolean | null {
  if (before.evidence === 'live' || after.evidence === 'live') return false;
  if (before.sha256 && after.sha256) return before.sha256 === after.sha256;
  const factsOf = ({ status, measurements }: Trial): unknown => [status, measurements];
  if (!isDeepStrictEqual(factsOf(before), factsOf(after))) return false;
  // Two takes are hardly ever alike to the frame, unless there was nothing to time.
  return after.measurements.some(({ value }) => value) || null;
}

export function statusOf({ change, after }: Pair): Trial['status'] {
  if (after?.status === 'fail') return 'fail';
  return change === 'fixed' || change === 'still_pass' ? 'pass' : 'inconclusive';
}
