import { addToGroup, type Status, tally } from '@hotato/base';
import type { Expectation, Fault } from '@hotato/core';
import type { Grid, Point } from './grid.js';
import { countAgreed, fitThreshold, type Threshold, toThresholdFault } from './threshold.js';

/** What one replay of a fixture showed. */
export interface ReplayOutcome {
  readonly point: Point;
  readonly status: Status;
  readonly faults: readonly Fault[];
  readonly slackSec?: number | null;
}

/** A `respond` label can fail from both ends, and each end has a threshold of its own. */
const USUAL_FAULTS: Readonly<Record<Expectation, readonly Fault[]>> = {
  yield: ['slow-yield'],
  hold: ['false-stop'],
  respond: ['slow-response', 'early-start'],
};

/**
 * What is known of one fixture at every point. It assumes only that each setting moves a fault one way, and infers
 * nothing unless every slope that fits the calls agrees. Once no slope fits, only the calls count.
 */
export class Belief {
  readonly observations: readonly ReplayOutcome[];
  readonly thresholds: readonly Threshold[];
  readonly #grid: Grid;
  readonly #expect: Expectation;
  readonly #seen = new Map<Point, ReplayOutcome[]>();
  readonly #statuses: readonly (Status | undefined)[];

  constructor(grid: Grid, expect: Expectation, observations: readonly ReplayOutcome[] = []) {
    this.#grid = grid;
    this.#expect = expect;
    this.observations = observations;
    for (const each of observations) addToGroup(this.#seen, each.point, each);
    const faults = [...USUAL_FAULTS[expect], ...observations.flatMap((each) => each.faults)];
    this.thresholds = [...new Set(faults.map(toThresholdFault))].map((fault) => this.#fit(fault));
    this.#statuses = grid.points.map((point) => this.statusSeenAt(point) ?? this.#infer(point));
  }

  with(observation: ReplayOutcome): Belief {
    return new Belief(this.#grid, this.#expect, [...this.observations, observation]);
  }

  /** As it would be if a failure that was inferred here had been seen. */
  supposeFailure(point: Point): Belief {
    return this.with({ point, status: 'fail', faults: this.listFaultsAt(point) });
  }

  /** Whether the calls fit no slope, as with a noisy agent. */
  get isContradicted(): boolean {
    return this.thresholds.some(({ theories }) => theories.length === 0);
  }

  /** Seen or inferred. */
  statusAt(point: Point): Status | undefined {
    return this.#statuses[point];
  }

  /** One failure outweighs any number of passes. */
  statusSeenAt(point: Point): Status | undefined {
    const seen = this.#seen.get(point);
    return seen && tally(seen).status;
  }

  /** How many failed replays imply that it fails here, whichever slope is the true one. */
  countWitnesses(point: Point): number {
    if (this.statusAt(point) !== 'fail') return 0;
    return this.thresholds.reduce((sum, threshold) => sum + countAgreed(threshold, 'against', point), 0);
  }

  /** Seen or inferred, with one fault to stand for each threshold. */
  listFaultsAt(point: Point): Fault[] {
    if (this.#seen.has(point)) return this.#listFaultsSeenAt(point);
    return this.thresholds.filter((each) => countAgreed(each, 'against', point) > 0).map(({ fault }) => fault);
  }

  #listFaultsSeenAt(point: Point): Fault[] {
    return this.#seen.get(point)?.flatMap(({ faults }) => faults.map(toThresholdFault)) ?? [];
  }

  #infer(point: Point): Status | undefined {
    if (this.listFaultsAt(point).length > 0) return 'fail';
    return this.thresholds.every((threshold) => countAgreed(threshold, 'inFavour', point) > 0) ? 'pass' : undefined;
  }

  #fit(fault: Fault): Threshold {
    const judged = [...this.#seen.keys()].filter((point) => this.statusSeenAt(point) !== 'inconclusive');
    const isFaulty = (point: Point): boolean => this.#listFaultsSeenAt(point).includes(fault);
    return fitThreshold(
      this.#grid,
      fault,
      judged.filter(isFaulty),
      judged.filter((point) => !isFaulty(point)),
    );
  }
}

/** What is known of every fixture. */
export type Beliefs = readonly Belief[];

export const passesAll = (beliefs: Beliefs, point: Point): boolean =>
  beliefs.every((belief) => belief.statusAt(point) === 'pass');

export const failsAny = (beliefs: Beliefs, point: Point): boolean =>
  beliefs.some((belief) => belief.statusAt(point) === 'fail');

/** Whether more calls could tell if it passes or fails. */
export const isOpen = (beliefs: Beliefs, point: Point): boolean =>
  !failsAny(beliefs, point) && beliefs.some((belief) => belief.statusAt(point) === undefined);

export const wasTried = (beliefs: Beliefs, point: Point): boolean =>
  beliefs.some((belief) => belief.statusSeenAt(point) !== undefined);
