import type { JudgedMoment } from '@hotato/core';

/** What the agent did about a cut-in, if a stop with no clear is taken at its word. */
export interface Reaction {
  readonly moment: JudgedMoment;
  /** Whether its audio ended in mid-sound. */
  readonly brokeOff: boolean;
}

/** A stop for the caller comes after about the same delay wherever the caller cuts in. */
const SAME_DELAY_SEC = 0.35;
/** A stop that falls between two words fades out too, but it comes no later than the others. */
const FADE_LATER_SEC = 0.15;
/** At points this far apart, a reply that ends by itself can pass for a stop at only one. */
const STEP_SEC = 0.8;
const EARLIEST_SEC = 0.2;
/** Some agents cannot be interrupted in the first instant of a reply, so such a point is tried last. */
const SETTLED_SEC = 0.5;
const STEPS = [-1, 1, -2, 2, -3, 3, 4];
/** How many other points must agree. It takes one more if the agent's voice only ever faded out. */
const AGREEING = 3;

const delayOf = ({ moment }: Reaction): number => moment.talksUntilSec - moment.onsetSec;

/** A proof covers only the stops that are like its own. An agent may be deaf in one call, whose reply then just ends. */
export function isLike(stop: Reaction, proof: readonly Reaction[]): boolean {
  const [delays, delaySec] = [proof.map(delayOf), delayOf(stop)];
  const latestSec = Math.max(...delays) + (stop.brokeOff ? SAME_DELAY_SEC : FADE_LATER_SEC);
  return delaySec >= Math.min(...delays) - SAME_DELAY_SEC && delaySec <= latestSec;
}

/**
 * The stops that show one with no clear to be the caller's doing, if they do. Replies vary in length, so one that is left
 * alone shows nothing. The caller cuts in at other points of the same turn, and the stop must move with it.
 */
export async function stopAtOtherPoints(
  first: Reaction,
  afterSec: number,
  cutInAt: (afterSec: number) => Promise<Reaction | undefined>,
): Promise<Reaction[] | undefined> {
  const points = STEPS.map((steps) => afterSec + steps * STEP_SEC).filter((point) => point >= EARLIEST_SEC - 1e-9);
  const agreed = [first];
  for (const point of points.toSorted((one, other) => Number(one < SETTLED_SEC) - Number(other < SETTLED_SEC))) {
    const next = await cutInAt(point);
    if (!next) continue;
    if (next.moment.didYield && Math.abs(delayOf(next) - delayOf(first)) <= SAME_DELAY_SEC) agreed.push(next);
    else if (next.moment.passed !== first.moment.passed) return undefined;
    if (agreed.length > AGREEING + Number(!agreed.some(({ brokeOff }) => brokeOff))) return agreed.slice(1);
  }
  return undefined;
}
