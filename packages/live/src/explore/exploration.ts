import type { Status } from '@hotato/base';
import type { EXPLORATION, Expectation, Fault, Label, Refusal, Span } from '@hotato/core';
import type { Conditions } from '../conditions.js';
import type { LiveCall } from '../live-call.js';

/** In the order in which they come in a turn that has a tool. */
export const POSITIONS = ['start', 'tool', 'after-tool', 'middle', 'late', 'end', 'answer'] as const;

/**
 * Where in the agent's turn the caller makes its sound. `late` is the last point at which a stop can be told from the
 * reply running out, and `answer` is the caller's own turn after the reply.
 */
export type Position = (typeof POSITIONS)[number];

export const PROBE_SOUNDS = ['interruption', 'backchannel', 'noise', 'command', 'pause'] as const;

/** What the caller does: speaks a sentence, says "mhm", makes a noise, says "stop", or pauses in mid-turn. */
export type ProbeSound = (typeof PROBE_SOUNDS)[number];

/** A few seconds of a call, around one moment. */
export interface CellClip {
  /** A WAV at 8 kHz, caller then agent. */
  readonly wav: Uint8Array;
  /** When the caller's sound begins in it. */
  readonly onsetSec: number;
  /** When each party speaks in it. */
  readonly caller: readonly Span[];
  readonly agent: readonly Span[];
  readonly durationSec: number;
}

/** One sound at one position of one turn. Only a pass or a failure counts as covered. */
export interface ExploredCell {
  /** The greeting is turn 0. */
  readonly turn: number;
  readonly position: Position;
  readonly sound: ProbeSound;
  readonly expect: Expectation;
  /** It fails if any of its tries did. */
  readonly status: Status | 'untried';
  /** How often it was tried, and how many of those tries passed and failed. */
  readonly tries: number;
  readonly passed: number;
  readonly failed: number;
  /** What happened in the try that decides, in whole sentences. The other fields below are of that try too. */
  readonly reason?: string;
  /** What to do about a cell with no verdict. */
  readonly nextStep?: string;
  /** How many seconds of its reply the agent had spoken. */
  readonly after?: number;
  /** It is not set if the sound was never played. */
  readonly clip?: CellClip;
}

/** One of the agent's turns, as it was in the first call, in which the caller only followed the script. */
export interface ExploredTurn {
  /** The greeting is turn 0. An agent that gives none has no such turn. */
  readonly turn: number;
  /** What the caller said to get it, if the words are known. */
  readonly question?: string;
  /** How long the agent spoke, without its silences. */
  readonly spokenSec: number;
  /** The longest silence in it that was taken for a tool's work, and the tool's name if the trace gives it. */
  readonly tool?: { readonly silenceSec: number; readonly name?: string };
  readonly isUninterruptible: boolean;
  /** Whether every sound has a verdict in it. It is false for a turn that is too short to have any cell. */
  readonly isCovered: boolean;
  /** A position at which a sound can show nothing has no cell. */
  readonly cells: readonly ExploredCell[];
}

/** How `pin` names its contract. */
export interface PinFailureOptions {
  /** The default is made of the turn, the position and the sound, such as `turn-2-middle-interruption`. */
  readonly id?: string;
  /** Replaces a contract that has that id. */
  readonly force?: boolean;
}

/** The failures that have one cause, by the simplest of them. */
export interface ExploreFailure {
  /** The turn of the script in which it was found. The greeting is turn 0. */
  readonly turn: number;
  readonly position: Position;
  /** How many seconds of its reply the agent had spoken. */
  readonly after: number;
  readonly expect: Expectation;
  readonly sound: ProbeSound;
  /** The mildest line on which it still failed. A clean line is `{}`. */
  readonly conditions: Conditions;
  /** The caller's turns that it takes to get there, by their numbers in the script, from 1. */
  readonly leadIn: readonly number[];
  readonly fault: Fault;
  /** What happened, in whole sentences. */
  readonly reason: string;
  /** How often this very moment was played, and how often it failed. */
  readonly tries: number;
  readonly failed: number;
  /** Every cell that failed in this way. */
  readonly cells: readonly ExploredCell[];
  /** A call that shows it, and the label that `scoreCall` fails in that call. */
  readonly call: LiveCall;
  readonly label: Label & { readonly at: number };
  /** Writes it as a sealed contract inside `folder`, and returns the contract's path. */
  pin(folder: string | URL, options?: PinFailureOptions): string;
}

/** What an exploration was asked to do. */
export interface ExploredTerms {
  /** The most calls that it might place. */
  readonly calls: number;
  readonly seed: number;
  readonly sounds: readonly ProbeSound[];
  readonly within: number;
  readonly conditions: Conditions;
  /** A fingerprint of the script, and of the other options that decide what is tried and expected. */
  readonly fingerprint: string;
}

/** What `explore` found. Give it to `toHaveNoIncidents`. */
export interface Exploration {
  readonly [EXPLORATION]: true;
  /** It fails if a failure was confirmed. It has no verdict if one was not, or if there are `gaps`. */
  readonly status: Status;
  /** How many calls it placed. */
  readonly calls: number;
  readonly turns: readonly ExploredTurn[];
  /** One for each cause that was seen more than once, and one more wherever it comes back after a healthy turn. */
  readonly failures: readonly ExploreFailure[];
  /** Failures that were seen only once. */
  readonly unconfirmed: readonly ExploreFailure[];
  /** How many cells there are, and how many of them have a verdict. */
  readonly coverage: { readonly cells: number; readonly covered: number };
  /** What was left uncovered that stands in the way of a pass. */
  readonly gaps: readonly Refusal[];
  readonly warnings: readonly string[];
  readonly terms: ExploredTerms;
}

/** How an exploration stands after one of its calls. */
export interface ExploreProgress {
  /** What that call was for. */
  readonly stage: 'survey' | 'search' | 'confirm' | 'shrink';
  /** How many calls are over, and the most that there may be. */
  readonly calls: number;
  readonly budget: number;
  /** How many cells there are, how many have a verdict so far, and how many of those failed. */
  readonly cells: number;
  readonly covered: number;
  readonly failed: number;
}
