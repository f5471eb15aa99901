import { createChance } from '@hotato/corpus';
import { APART_SEC, findProof, isLike, type Reaction } from '../replay/proof.js';
import { Cell, type RememberedTry } from './cell.js';
import type { Position } from './exploration.js';
import { believe, type Try } from './judge.js';
import { type Spot, takesTurn } from './probe.js';

/** What is wrong with an agent, as far as a caller can tell. Failures with one cause are reported as one. */
export type Cause = 'does-not-listen' | 'stops-for-nothing' | 'breaks-off-notice' | 'cuts-into-pause';

export function findCause({ sound, expect }: Spot): Cause {
  if (sound === 'pause') return 'cuts-into-pause';
  if (!takesTurn(sound)) return 'stops-for-nothing';
  return expect === 'hold' ? 'breaks-off-notice' : 'does-not-listen';
}

/** The surest to repeat come first. */
const SIMPLEST_FIRST: readonly Position[] = ['middle', 'start', 'after-tool', 'late', 'tool', 'end', 'answer'];
/** The streams before this one belong to the line's conditions and to noises. */
const LUCK_STREAM = 100;

const bySimplicity = ({ probe: one, plan }: RememberedTry, { probe: other, plan: otherPlan }: RememberedTry): number =>
  Number(one.expect === 'respond') - Number(other.expect === 'respond') ||
  one.turn - other.turn ||
  SIMPLEST_FIRST.indexOf(one.position) - SIMPLEST_FIRST.indexOf(other.position) ||
  plan.probes.length - otherPlan.probes.length;

/** Every cell, and what is known of it. Of all the calls it keeps one for each cause of failure. */
export class Board {
  readonly cells: readonly Cell[];

  constructor(spots: readonly Spot[], seed: number, countPoints: (spot: Spot) => number) {
    const chance = createChance(seed, LUCK_STREAM);
    this.cells = spots.map((spot) => new Cell(spot, chance(), countPoints(spot)));
  }

  get entries(): RememberedTry[] {
    return this.cells.flatMap(({ entries }) => entries);
  }

  find({ turn, position, sound }: Spot): Cell {
    return this.cells.find(
      ({ spot }) => spot.turn === turn && spot.position === position && spot.sound === sound,
    ) as Cell;
  }

  /** The tries that failed for that cause, the simplest first. */
  listFailed(cause: Cause): RememberedTry[] {
    return this.entries
      .filter(({ probe, outcome }) => outcome.status === 'fail' && findCause(probe) === cause)
      .sort(bySimplicity);
  }

  listCauses(): Cause[] {
    return [...new Set(this.cells.filter(({ status }) => status === 'fail').map(({ spot }) => findCause(spot)))];
  }

  record(tried: Try): void {
    const entry = this.find(tried.probe).add(tried);
    if (entry.outcome.status !== 'fail') entry.call = undefined;
    const held = this.listFailed(findCause(tried.probe)).filter(({ call }) => call);
    // An answer that never came may turn out to be no failure, and the next simplest is then needed.
    const firstSure = held.findIndex(({ outcome }) => outcome.fault !== 'slow-response');
    for (const [index, other] of held.entries()) {
      const isRepeat = held
        .slice(0, index)
        .some(({ probe, outcome }) => probe.turn === other.probe.turn && outcome.fault === other.outcome.fault);
      if (isRepeat || (firstSure !== -1 && index > firstSure)) other.call = undefined;
    }
    if (entry.needsProof && entry.probe.expect === 'yield') this.#proveYields();
  }

  /**
   * The search cuts in at many points anyway, so its stops bear each other out, as a replay's further calls do. Late ones
   * prove nothing: they are all the same time before the end of a reply.
   */
  #proveYields(): void {
    const stops = this.entries.filter(({ probe, reaction }) => probe.expect === 'yield' && reaction?.moment.passed);
    const apart: RememberedTry[] = [];
    for (const stop of stops.filter(({ probe }) => probe.position !== 'late'))
      if (!apart.some((other) => isSamePoint(stop, other))) apart.push(stop);
    const reactions = apart.map(({ reaction }) => reaction as Reaction);
    const proofs = reactions.map((first, index) => findProof(first, reactions.toSpliced(index, 1)));
    for (const stop of stops.filter(({ needsProof }) => needsProof))
      if (proofs.some((proof) => proof && isLike(stop.reaction as Reaction, proof))) Object.assign(stop, believe(stop));
  }
}

const isSamePoint = (one: RememberedTry, other: RememberedTry): boolean =>
  one.probe.turn === other.probe.turn && Math.abs((one.afterSec ?? 0) - (other.afterSec ?? 0)) < APART_SEC;
