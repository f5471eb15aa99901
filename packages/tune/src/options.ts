import { BOOLEAN, FUNCTION, type OptionRule, PASS_RATE, TEXT, wholeNumberBetween } from '@hotato/base';
import { type Fixture, isFixture } from '@hotato/core';
import { REPLAY_RULES, type ReplayOptions, type Transport } from '@hotato/live';
import { type SettingsSpace, SPACE } from './space.js';

/** Gives the way to an agent that runs with these settings. */
export type TunableAgent<Settings> = (settings: Settings) => Transport | Promise<Transport>;

/** How far a search is. */
export interface TuneProgress {
  readonly calls: number;
  readonly maxCalls: number;
  /** How many choices of settings need no more calls, and how many there are. */
  readonly settled: number;
  readonly choices: number;
}

/** What `tune` tries, and how. The options that it shares with `replay` apply to every call. */
export interface TuneOptions<Space extends SettingsSpace = SettingsSpace>
  extends Omit<ReplayOptions, 'leadIn' | 'speak'> {
  readonly settings: Space;
  /** From `loadFixtures`. They must pull both ways, as a yield and a hold do. */
  readonly fixtures: readonly Fixture[];
  /** The share of a fixture's repetitions that must pass. The default is 1. */
  readonly passRate?: number;
  /** How many fresh repetitions of each fixture the winner must pass. The default is 3, or `repetitions` if that is more. */
  readonly confirmations?: number;
  /** The most calls to place. The default is 60 if they are billed, and otherwise 1000. */
  readonly maxCalls?: number;
  /** Replays every fixture with every choice of settings, and infers nothing. */
  readonly exhaustive?: boolean;
  /** The folder in which to keep each call's recording. By default none is kept. */
  readonly recordings?: string;
  /** Called before each call. */
  readonly onProgress?: (progress: TuneProgress) => void;
}

const { leadIn, speak, ...SHARED_RULES } = REPLAY_RULES;

export const TUNE_RULES: Record<keyof TuneOptions, OptionRule> = {
  ...SHARED_RULES,
  settings: SPACE,
  fixtures: {
    accepts: (value) => Array.isArray(value) && value.every(isFixture),
    wanted: 'a list of fixtures, from loadFixtures()',
  },
  passRate: PASS_RATE,
  confirmations: wholeNumberBetween(1, 1000),
  maxCalls: wholeNumberBetween(1, 1_000_000),
  exhaustive: BOOLEAN,
  recordings: TEXT,
  onProgress: FUNCTION,
};

/** What the user calls things, for messages: options in a test, and flags on the command line. */
export interface OptionNames {
  /** Where the settings were given. */
  readonly owner: string;
  readonly fixture: string;
  readonly maxCalls: string;
  readonly exhaustive: string;
  readonly passRate: string;
}
