import {
  BOOLEAN,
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
import { describeIgnored, resolveThresholds, STACKS, type Stack, type Thresholds } from '@hotato/core';
import { type Conditions, checkConditions } from './conditions.js';
import type { CallRecord, CallSettings } from './converse.js';
import { createCallId } from './evidence/call-id.js';
import { openCollector } from './evidence/collector.js';
import { EVIDENCE_SOURCE, type EvidenceSource } from './evidence/source.js';
import { type LiveCall, toLiveCall } from './live-call.js';
import { checkTransport, placeCall } from './place-call.js';
import type { Speak } from './script/clips.js';
import { planMoves } from './script/plan.js';
import { SCRIPT, type Step } from './script/steps.js';
import type { Transport } from './transport.js';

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

/** What the test caller says, and how the call is scored. */
export interface CallAgentOptions extends LineOptions {
  readonly script: readonly Step[];
  /** Gives a voice to the steps that have text. It is called before the call begins. */
  readonly speak?: Speak;
  /** Where the agent's own transcript, trace and state come from: `otlp()`, a function, or a list of these. */
  readonly evidence?: EvidenceSource;
  /** The platform the agent runs on. It changes the advice, never a number. */
  readonly stack?: Stack;
  readonly thresholds?: Partial<Thresholds>;
}

export const LINE_RULES: Record<keyof LineOptions, OptionRule> = {
  conditions: OBJECT,
  seed: wholeNumberBetween(0, 2 ** 32 - 1),
  timeout: numberBetween(0.1, 900, 'a number of seconds (not milliseconds) up to 900'),
  greeting: BOOLEAN,
};

export function settingsOf(
  { conditions = {}, seed = 0, timeout = 120, greeting = true }: LineOptions,
  thresholds: Thresholds,
): CallSettings {
  checkConditions(conditions);
  return { callId: createCallId(), conditions, seed, timeoutSec: timeout, expectsGreeting: greeting, thresholds };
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
    evidence: EVIDENCE_SOURCE,
    stack: oneOf(STACKS),
    thresholds: OBJECT,
  });
  checkValue('"script" in callAgent()', options.script, SCRIPT);
  const settings = settingsOf(options, resolveThresholds(options.thresholds));
  const moves = await planMoves(options.script, {
    ...settings,
    sampleRate: transport.sampleRate,
    speak: options.speak,
  });
  const collector = await openCollector(options.evidence, { callId: settings.callId, isStepped: transport.isStepped });
  try {
    const record = await placeCall(transport, moves, { ...settings, hasEvidence: options.evidence !== undefined });
    const { miss, played, peakDb, fault } = record;
    if (miss && played.length === 0) throw new HotatoError('call_failed', `${miss.reason} ${miss.nextStep}`);
    if (peakDb === -Infinity && !fault) throw silentAgent(transport, record);
    const evidence = await collector.finish(record);
    return toLiveCall(transport, record, { ...settings, stack: options.stack ?? 'generic' }, evidence);
  } finally {
    await collector.close();
  }
}

function silentAgent({ name }: Transport, record: CallRecord): HotatoError {
  const [nextStep = "Check its log, and that it uses this transport's audio format."] = describeIgnored(record);
  return new HotatoError(
    'call_failed',
    `The agent at ${name} stayed silent for the whole call (${seconds(record.lengthSec)}). ${nextStep}`,
  );
}
