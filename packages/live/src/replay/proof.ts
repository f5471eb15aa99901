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
export const STEP_SEC = 0.8;
/** The least at which such a reply cannot pass for a stop at both. `explore` goes by it, since it must judge short replies too. */
export const APART_SEC = 0.4;
const EARLIEST_SEC = 0.2;
/** Some agents cannot be interrupted in the first instant of a reply, so such a point is tried last. */
const SETTLED_SEC = 0.5;
const STEPS = [-1, 1, -2, 2, -3, 3, 4];
/** How many other points must agree. It takes one more if the agent's voice only ever faded out. */
const AGREEING = 3;

export const measureDelay = ({ moment }: Reaction): number => moment.talksUntilSec - moment.onsetSec;

const agrees = (first: Reaction, next: Reaction): boolean =>
  next.moment.didYield && Math.abs(measureDelay(next) - measureDelay(first)) <= SAME_DELAY_SEC;

const areEnough = (agreed: readonly Reaction[]): boolean =>
  agreed.length > AGREEING + Number(!agreed.some(({ brokeOff }) => brokeOff));

const listOtherPoints = (afterSec: number, stepSec = STEP_SEC): number[] =>
  STEPS.map((steps) => afterSec + steps * stepSec)
    .filter((point) => point >= EARLIEST_SEC - 1e-9)
    .toSorted((one, other) => Number(one < SETTLED_SEC) - Number(other < SETTLED_SEC));

/** Of stops that were each at a point of its own, those that bear out `first`, if there are enough. */
export function findProof(first: Reaction, others: readonly Reaction[]): Reaction[] | undefined {
  const agreed = others.filter((next) => agrees(first, next));
  return areEnough([first, ...agreed]) ? agreed : undefined;
}

/** A proof covers only the stops that are like its own. An agent may be deaf in one call, whose reply then just ends. */
export function isLike(stop: Reaction, proof: readonly Reaction[]): boolean {
  const [delays, delaySec] = [proof.map(measureDelay), measureDelay(stop)];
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
  stepSec = STEP_SEC,
): Promise<Reaction[] | undefined> {
  const agreed = [first];
  for (const point of listOtherPoints(afterSec, stepSec)) {
    const next = await cutInAt(point);
    if (!next) continue;
    if (agrees(first, next)) agreed.push(next);
    else if (next.moment.passed !== first.moment.passed) return undefined;
    if (areEnough(agreed)) return agreed.slice(1);
  }
  return undefined;
}

/**
 * The same for a false stop that may happen in only one part of a turn. It must come again at its own point, and at
 * other points the agent must either stop likewise, or talk on well past where it had fallen silent.
 */
export async function stopAgainAtPoint(
  first: Reaction,
  afterSec: number,
  cutInAt: (afterSec: number) => Promise<Reaction | undefined>,
): Promise<Reaction[] | undefined> {
  const again: Reaction[] = [];
  while (again.length < AGREEING - Number(first.brokeOff)) {
    const next = await cutInAt(afterSec);
    if (!next || !agrees(first, next)) return undefined;
    again.push(next);
  }
  let others = 0;
  // Only a sound that comes before the stop can show that the agent falls silent there anyway, so one is tried first.
  const points = listOtherPoints(afterSec);
  for (const point of new Set([...points.filter((each) => each < afterSec).slice(0, 1), ...points])) {
    const next = await cutInAt(point);
    if (!next) continue;
    const laterSec = point + measureDelay(next) - (afterSec + measureDelay(first));
    if (agrees(first, next) || laterSec >= STEP_SEC) others++;
    else if (next.moment.didStop && Math.abs(laterSec) <= SAME_DELAY_SEC) return undefined;
    if (others === AGREEING) return again;
  }
  return undefined;
}
