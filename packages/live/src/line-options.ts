import { BOOLEAN, numberBetween, OBJECT, type OptionRule, wholeNumberBetween } from '@hotato/base';
import type { Thresholds } from '@hotato/core';
import { type Conditions, checkConditions } from './conditions.js';
import type { CallSettings } from './converse.js';
import { createCallId } from './evidence/call-id.js';

/** The state of the line, and how long a call on it may take. */
export interface LineOptions {
  readonly conditions?: Conditions;
  /** The same seed gives the same noise, losses and jitter. The default is 0. */
  readonly seed?: number;
  /** The longest that one call may take, in seconds. The default is 120. */
  readonly timeout?: number;
  /** False for an agent that waits for the caller to speak first. The default is true. */
  readonly greeting?: boolean;
}

export const LINE_RULES: Record<keyof LineOptions, OptionRule> = {
  conditions: OBJECT,
  seed: wholeNumberBetween(0, 2 ** 32 - 1),
  timeout: numberBetween(0.1, 900, 'a number of seconds (not milliseconds) up to 900'),
  greeting: BOOLEAN,
};

export function toCallSettings(
  { conditions = {}, seed = 0, timeout = 120, greeting = true }: LineOptions,
  thresholds: Thresholds,
): CallSettings {
  checkConditions(conditions);
  return { callId: createCallId(), conditions, seed, timeoutSec: timeout, expectsGreeting: greeting, thresholds };
}
