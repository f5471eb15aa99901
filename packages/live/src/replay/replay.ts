import {
  BOUND,
  checkOptions,
  checkValue,
  FUNCTION,
  HotatoError,
  type OptionRule,
  wholeNumberBetween,
} from '@hotato/base';
import { type Aim, createFixture, type Fixture, isFixture, TURN } from '@hotato/core';
import { EVIDENCE_SOURCE } from '../evidence/source.js';
import { inParallel } from '../in-parallel.js';
import { LINE_RULES, type LineOptions } from '../line-options.js';
import type { LiveCall } from '../live-call.js';
import { checkTransport } from '../place-call.js';
import { findCue, SCRIPT, type Step } from '../script/steps.js';
import type { Transport } from '../transport.js';
import { lastCue } from './reaction.js';
import { findAim, type PlacingOptions, Replayer } from './replayer.js';

/** When and how often `replay` plays its moment. */
export interface ReplayOptions extends LineOptions, PlacingOptions {
  /** How many times to play the moment. The default is 1. */
  readonly repetitions?: number;
  /** How many calls to have open at once. The default is 1. */
  readonly concurrency?: number;
}

/** One replay of a fixture. Its `call` throws the reason if the call could not be completed. */
export interface Take extends Fixture {
  readonly call: LiveCall;
}

const origins = new WeakMap<Fixture, Aim & { readonly fixture: Fixture }>();

/** What a take of `replay` played, and where. */
export const findTakeOrigin = (take: Fixture): ReturnType<typeof origins.get> => origins.get(take);

export const REPLAY_RULES: Record<keyof ReplayOptions, OptionRule> = {
  ...LINE_RULES,
  repetitions: wholeNumberBetween(1, 1000),
  after: BOUND,
  turn: TURN,
  leadIn: {
    accepts: (value) =>
      SCRIPT.accepts(value) && (value as Step[]).every((step) => step.kind !== 'hangUp' && !findCue(step)),
    wanted: "a list of steps, such as [say('opening-hours'), say('just-thursday')], with no hangUp() and no 'when'",
  },
  speak: FUNCTION,
  evidence: EVIDENCE_SOURCE,
  concurrency: wholeNumberBetween(1, 100),
};

/**
 * Plays a fixture's moment to the agent as it is now, once for each repetition. Give the takes to `toMatchLabel`.
 * It rejects if no call could be completed.
 * @example
 * test.each(loadFixtures('contracts'))('$id', async (fixture) => {
 *   expect(await replay(fixture, agent, { repetitions: 5 })).toMatchLabel({ passRate: 0.8 });
 * });
 */
export async function replay(fixture: Fixture, transport: Transport, options: ReplayOptions = {}): Promise<Take[]> {
  checkValue('The first argument of replay()', fixture, {
    accepts: isFixture,
    wanted: 'one fixture from loadFixtures()',
  });
  checkTransport('replay()', transport);
  checkOptions('replay()', options, REPLAY_RULES);
  if (options.leadIn && options.turn !== undefined)
    throw new HotatoError('usage_error', 'A "leadIn" script says which turn replay() goes to. Leave out "turn".');
  const { repetitions = 1, concurrency = 1 } = options;
  const replayer = new Replayer(fixture, transport, options);
  const outcomes = await inParallel([...Array(repetitions).keys()], concurrency, (repetition) =>
    tryTake(replayer, repetition),
  );
  if (outcomes.every((outcome) => outcome instanceof HotatoError)) throw outcomes[0];
  return outcomes.map((outcome) => {
    const take = toTake(fixture, outcome);
    origins.set(take, { fixture, ...findAim(fixture, options, findTurnReached(outcome)) });
    return take;
  });
}

/** A call that goes wrong costs one take. An agent that is not there ends them all. */
export function tryTake(replayer: Replayer, repetition: number): Promise<LiveCall | HotatoError> {
  return replayer.take(repetition).catch((error: unknown) => {
    if (error instanceof HotatoError && error.code === 'call_failed') return error;
    throw error;
  });
}

export const findTurnReached = (outcome: LiveCall | HotatoError): number | undefined =>
  outcome instanceof HotatoError ? undefined : lastCue(outcome).turn;

export function toTake({ id, title, tags, label, checkAssertions }: Fixture, outcome: LiveCall | HotatoError): Take {
  const at = outcome instanceof HotatoError ? undefined : lastCue(outcome).at;
  return createFixture({ id, title, tags, label: { ...label, at }, checkAssertions }, () => {
    if (outcome instanceof HotatoError) throw outcome;
    return outcome;
  }) as Take;
}
