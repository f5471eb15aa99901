import {
  checkOptions,
  checkValue,
  FUNCTION,
  HotatoError,
  numberBetween,
  OBJECT,
  type OptionRule,
  oneOf,
  seconds,
  wholeNumberBetween,
} from '@hotato/base';
import { resolveThresholds, STACKS, type Stack, type Thresholds } from '@hotato/core';
import { type Conditions, checkConditions } from './conditions.js';
import { type LiveCall, toLiveCall } from './live-call.js';
import { type CallSettings, checkTransport, placeCall } from './place-call.js';
import type { Speak } from './script/clips.js';
import { planOf } from './script/plan.js';
import { SCRIPT, type Step } from './script/steps.js';
import type { Transport } from './transport.js';

/** The state of the line, and how long a call on it may take. */
export interface LineOptions {
  readonly conditions?: Conditions;
  /** The same seed gives the same noise, losses and jitter. The default is 0. */
  readonly seed?: number;
  /** The longest that one call may take, in seconds. The default is 120. */
  readonly timeout?: number;
}

/** What the test caller says, and how the call is scored. */
export interface CallAgentOptions extends LineOptions {
  readonly script: readonly Step[];
  /** Gives a voice to the steps that have text. It is called before the call begins. */
  readonly speak?: Speak;
  /** The platform the agent runs on. It changes the advice, never a number. */
  readonly stack?: Stack;
  readonly thresholds?: Partial<Thresholds>;
}

export const LINE_RULES: Record<keyof LineOptions, OptionRule> = {
  conditions: OBJECT,
  seed: wholeNumberBetween(0, 2 ** 32 - 1),
  timeout: numberBetween(0.1, 900, 'a number of seconds (not milliseconds) up to 900'),
};

export function settingsOf(
  { conditions = {}, seed = 0, timeout = 120 }: LineOptions,
  thresholds: Thresholds,
): CallSettings {
  checkConditions(conditions);
  return { conditions, seed, timeoutSec: timeout, thresholds };
}

/**
 * Calls an agent, plays a script, and records both sides on one clock. It rejects if the call cannot be completed.
 * @example
 * const call = await callAgent(agent, { script: [say('opening-hours'), interrupt('stop', { after: 1.2 })] });
 * expect(call).toYield({ within: 0.8 });
 */
export async function callAgent(transport: Transport, options: CallAgentOptions): Promise<LiveCall> {
  checkTransport('callAgent()', transport);
  checkOptions('callAgent()', options, {
    ...LINE_RULES,
    script: SCRIPT,
    speak: FUNCTION,
    stack: oneOf(STACKS),
    thresholds: OBJECT,
  });
  checkValue('"script" in callAgent()', options.script, SCRIPT);
  const settings = settingsOf(options, resolveThresholds(options.thresholds));
  const plan = await planOf(options.script, { ...settings, sampleRate: transport.sampleRate, speak: options.speak });
  const placed = await placeCall(transport, plan, settings);
  if (placed.caller.ear.turns.length === 0) throw silentAgent(transport, placed.caller.now);
  return toLiveCall(transport, placed, { ...settings, stack: options.stack ?? 'generic' });
}

const silentAgent = ({ name }: Transport, lengthSec: number): HotatoError =>
  new HotatoError(
    'call_failed',
    `The agent at ${name} stayed silent for the whole call (${seconds(lengthSec)}). Check its log, and that it uses this transport's audio format.`,
  );
