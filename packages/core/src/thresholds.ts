import { BOUND, checkOptions, numberBetween, type OptionRule } from '@hotato/base';

/** Everything that decides what counts as speech, a turn or a stop. docs/reference/measuring.md explains each. */
export interface Thresholds {
  /** A shorter sound is a click. */
  readonly minSpeechSec: number;
  /** A shorter silence is a gap between words. */
  readonly wordGapSec: number;
  /** Speech peaks at least this far above the channel's noise. */
  readonly speechAboveNoiseDb: number;
  /** Speech peaks no further than this below the channel's loudest speech. */
  readonly speechBelowPeakDb: number;
  /** With less than this between the agent's loudest speech and its noise, a moment is not scorable. */
  readonly minSeparationDb: number;
  /** The latest echo that is looked for. */
  readonly maxEchoLagSec: number;
  /** A shorter pause does not end the caller's turn. */
  readonly turnGapSec: number;
  /** Among several moments, a shorter caller turn is a backchannel and a longer one an interruption. */
  readonly minTurnSec: number;
  /** How long after a given onset the caller's sound may begin. */
  readonly onsetSlackSec: number;
  /** A shorter silence of the agent is a breath. */
  readonly minStopSec: number;
  /** A stop is a yield if it begins this soon after the onset... */
  readonly yieldWindowSec: number;
  /** ...and this soon after the caller's turn. */
  readonly afterTurnSec: number;
  /** The agent may start this long before the caller's turn ends and still be on time. */
  readonly prematureSlackSec: number;
  /** Speaking again this soon after a stop is resuming. */
  readonly resumeWindowSec: number;
  /** Resuming for this long suggests that the agent started its answer over. */
  readonly restartRunSec: number;
}

/** A shorter silence is a pause within one turn. */
export const TURN_GAP_SEC = 0.65;

export const DEFAULT_THRESHOLDS: Thresholds = {
  minSpeechSec: 0.05,
  wordGapSec: 0.2,
  speechAboveNoiseDb: 6,
  speechBelowPeakDb: 26,
  minSeparationDb: 12,
  maxEchoLagSec: 0.5,
  turnGapSec: TURN_GAP_SEC,
  minTurnSec: 0.7,
  onsetSlackSec: 0.5,
  minStopSec: 0.9,
  yieldWindowSec: 3,
  afterTurnSec: 1,
  prematureSlackSec: 0.05,
  resumeWindowSec: 4,
  restartRunSec: 2,
};

const DECIBELS = numberBetween(0, 100);

export function resolveThresholds(changes: Partial<Thresholds> = {}): Thresholds {
  const rules = Object.keys(DEFAULT_THRESHOLDS).map((name) => [name, name.endsWith('Db') ? DECIBELS : BOUND]);
  checkOptions('thresholds', changes, Object.fromEntries(rules) as Record<keyof Thresholds, OptionRule>);
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_THRESHOLDS, ...Object.fromEntries(given) };
}
