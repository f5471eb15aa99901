import { BOOLEAN, FUNCTION, numberBetween, OBJECT, type OptionRule, oneOf, wholeNumberBetween } from '@hotato/base';
import { TURN } from '@hotato/core';
import type { NoiseName } from '@hotato/corpus';
import { CALL_RULES, type CallAgentOptions } from '../call-agent.js';
import { type Clip, SCRIPT, type Step } from '../script/steps.js';
import { type ExploreProgress, PROBE_SOUNDS, type ProbeSound } from './exploration.js';

/** The conversation that `explore` walks, what it tries there, and how many calls it may place. */
export interface ExploreOptions extends Omit<CallAgentOptions, 'script'> {
  /** The caller's turns: `say`, `hesitate` and `press`, with a `pause` after one whose reply has a very long silence. */
  readonly script: readonly Step[];
  /** The most calls that it places, for any purpose. The default is 60. */
  readonly calls?: number;
  /** What the caller tries. The default is `interruption`, `backchannel` and `noise`. */
  readonly sounds?: readonly ProbeSound[];
  /** Your own words or recordings for the spoken sounds, as for an agent that speaks no English, and which noise to make. */
  readonly clips?: {
    readonly interruption?: Clip;
    readonly backchannel?: Clip;
    readonly command?: Clip;
    readonly noise?: NoiseName;
  };
  /** How soon the agent must stop for the caller, in seconds. The default is 1. */
  readonly within?: number;
  /** How soon it must answer, in seconds. The default is 3 more than its longest wait in the first call. */
  readonly answerWithin?: number;
  /** The turns that the agent must finish whatever the caller says, such as a legal notice. The greeting is turn 0. */
  readonly uninterruptible?: readonly number[];
  /** Whether the agent may pause its audio for "mhm" or a noise, if it then resumes it. The default is false. */
  readonly allowResume?: boolean;
  /** How many calls to have open at once, up to 10. The default is 1. */
  readonly concurrency?: number;
  /** Called after each call. */
  readonly onProgress?: (progress: ExploreProgress) => void;
}

/** Names an option in a message, as its user would write it. */
export type NameOption = (option: keyof ExploreOptions) => string;

export const DEFAULT_CALLS = 60;
export const DEFAULT_SOUNDS: readonly ProbeSound[] = ['interruption', 'backchannel', 'noise'];
/** Calls are planned this many at a time, whatever the concurrency, so that it cannot change which are placed. */
export const ROUND = 10;
/** The longest lead-in that a contract keeps. */
const MAX_TURNS = 30;

const SOUND = oneOf(PROBE_SOUNDS);
const PLAIN_STEPS: readonly Step['kind'][] = ['say', 'hesitate', 'press', 'pause', 'hangUp'];

const isPlain = (steps: readonly Step[]): boolean =>
  steps.every(({ kind }) => PLAIN_STEPS.includes(kind)) &&
  steps.filter(({ kind }) => kind !== 'pause' && kind !== 'hangUp').length <= MAX_TURNS;

export const EXPLORE_RULES: Record<keyof ExploreOptions, OptionRule> = {
  ...CALL_RULES,
  script: {
    accepts: (value) => SCRIPT.accepts(value) && isPlain(value as Step[]),
    wanted: `a list of up to ${MAX_TURNS} of the caller's turns, such as [say('opening-hours'), say('just-thursday')], with no interrupt(), backchannel() or noise()`,
  },
  calls: wholeNumberBetween(2, 1000),
  sounds: {
    accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(SOUND.accepts),
    wanted: `a list of at least ${SOUND.wanted}`,
  },
  clips: OBJECT,
  within: numberBetween(0.1, 3, 'a number of seconds (not milliseconds) from 0.1 to 3'),
  answerWithin: numberBetween(0.1, 60, 'a number of seconds (not milliseconds) from 0.1 to 60'),
  uninterruptible: {
    accepts: (value) => Array.isArray(value) && value.every(TURN.accepts),
    wanted: "a list of the agent's turns, such as [0] for its greeting",
  },
  allowResume: BOOLEAN,
  concurrency: wholeNumberBetween(1, ROUND),
  onProgress: FUNCTION,
};
