import type { Conditions } from '../conditions.js';
import type { CallSettings } from '../converse.js';
import { EAR_SLACK_SEC } from '../ear.js';
import type { Move } from '../moves.js';
import { toMoment } from '../replay/moment.js';
import { toPatience, waitOutStops } from '../replay/ways.js';
import { type CallerLine, type Kit, PAUSE_SEC } from './kit.js';
import type { Probe } from './probe.js';
import { findLongestStop } from './reply.js';
import type { Survey } from './survey.js';

/** What one call is to do. */
export interface CallPlan {
  /** The turns of the script that the caller speaks, from 1. */
  readonly leadIn: readonly number[];
  /** In order of time, and at most one in a turn. The call ends with the last. */
  readonly probes: readonly Probe[];
  readonly conditions: Conditions;
  /** Of the line's noise, losses and jitter. */
  readonly seed: number;
}

export const countUpTo = (turn: number): number[] => Array.from({ length: turn }, (_, index) => index + 1);

/** The longest stop that has been heard inside the reply of that turn. */
export const findPauseSec = ({ replies }: Survey, turn: number): number | undefined =>
  findLongestStop(replies[turn] ?? []) || undefined;

/** The moves are those that a replay makes of a pinned moment. */
export function toMoves({ questions, utterances }: Kit, survey: Survey, { leadIn, probes }: CallPlan): Move[] {
  const moves = [0, ...leadIn].flatMap((turn, index): Move[] => {
    const patienceSec = toPatience(findPauseSec(survey, turn));
    const own = probes
      .filter((probe) => probe.turn === turn)
      .map(({ label, sound, point }) => {
        const { samples, text } = utterances[sound];
        return toMoment(label, { sound: samples, text, point, patienceSec });
      });
    const next = leadIn[index];
    return next === undefined ? own : [...own, { ...(questions[next - 1] as CallerLine), patienceSec }];
  });
  const { turn, expect } = probes.at(-1) as Probe;
  // A hold that fails can bring the conversation to its end early, and the call must still show that hold.
  const leaving = { orAgent: turn === survey.hangsUpAfter || probes.length > 1, waitsForResume: expect === 'hold' };
  return waitOutStops([...moves, { kind: 'hangUp', ...leaving }]);
}

export function toSettings(
  { settings }: Kit,
  { replies }: Survey,
  { probes, conditions, seed }: CallPlan,
): CallSettings {
  const { thresholds } = settings;
  // A contract has no script to say that its caller only paused.
  const pausedSec = probes.some(({ sound }) => sound === 'pause') ? PAUSE_SEC + 2 * EAR_SLACK_SEC : 0;
  return {
    ...settings,
    conditions,
    seed,
    expectsGreeting: replies[0]?.[0] !== undefined,
    thresholds: { ...thresholds, turnGapSec: Math.max(thresholds.turnGapSec, pausedSec) },
  };
}
