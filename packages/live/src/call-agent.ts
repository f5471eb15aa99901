import {
  checkOptions,
  checkValue,
  FUNCTION,
  HotatoError,
  OBJECT,
  type OptionRule,
  oneOf,
  seconds,
  withNextStep,
} from '@hotato/base';
import { describeIgnored, type Improvised, resolveThresholds, STACKS, type Stack, type Thresholds } from '@hotato/core';
import { type Engines, resolveSpeech, SPEAKING_RATE, type SpeechOptions } from '@hotato/speech';
import type { CallRecord } from './converse.js';
import { conduct, type Follower, followSteps } from './dialogue/conduct.js';
import { followFunction, type ScriptFunction } from './dialogue/test-caller.js';
import { withCollector } from './evidence/collector.js';
import { EVIDENCE_SOURCE, type EvidenceSource } from './evidence/source.js';
import { LINE_RULES, type LineOptions, toCallSettings } from './line-options.js';
import { type LiveCall, toLiveCall } from './live-call.js';
import { findImprovised } from './model/model-caller.js';
import { checkTransport, placeCall } from './place-call.js';
import type { Speak } from './script/clips.js';
import { hasText, planMoves, toMove, type Voicing } from './script/plan.js';
import { findCue, SCRIPT, type Step } from './script/steps.js';
import type { Transport } from './transport.js';
import { hearNow, prepareRecogniser } from './words.js';

/** What the test caller says, and how the call is scored. */
export interface CallAgentOptions extends LineOptions {
  /** A list of steps, or an async function that reacts to the agent. */
  readonly script: readonly Step[] | ScriptFunction;
  /** Where the agent's own transcript, trace and state come from: `otlp()`, a function, or a list of these. */
  readonly evidence?: EvidenceSource;
  /** The caller's voice, the recogniser and the language. The default is the built-in English. */
  readonly speech?: SpeechOptions;
  /** How fast the caller speaks its text, from 0.25 to 4. The default is 1. */
  readonly speakingRate?: number;
  /** Speaks the script's text in place of `speech.voice`. For a list of steps, it is called before the call begins. */
  readonly speak?: Speak;
  /** The platform the agent runs on. It changes the advice, never a number. */
  readonly stack?: Stack;
  readonly thresholds?: Partial<Thresholds>;
}

export const CALL_RULES: Record<keyof CallAgentOptions, OptionRule> = {
  ...LINE_RULES,
  script: {
    accepts: (value) => typeof value === 'function' || SCRIPT.accepts(value),
    wanted: `an async function, or ${SCRIPT.wanted}`,
  },
  evidence: EVIDENCE_SOURCE,
  speech: OBJECT,
  speakingRate: SPEAKING_RATE,
  speak: FUNCTION,
  stack: oneOf(STACKS),
  thresholds: OBJECT,
};

/**
 * Calls an agent, plays a script, and records both sides on one clock. It rejects if the call cannot be completed.
 * @example
 * const call = await callAgent(agent, {
 *   script: async (caller) => {
 *     await caller.say('I want a refund for order 4417');
 *     await caller.interrupt('No, 4471', { when: '4417' });
 *   },
 * });
 * expect(call).toYield({ within: 0.8 });
 */
export async function callAgent(transport: Transport, options: CallAgentOptions): Promise<LiveCall> {
  checkTransport('callAgent()', transport);
  checkOptions('callAgent()', options, CALL_RULES);
  checkValue('"script" in callAgent()', options.script, CALL_RULES.script);
  const { script, evidence, stack = 'generic' } = options;
  const settings = {
    ...toCallSettings(options, resolveThresholds(options.thresholds)),
    hasEvidence: evidence !== undefined,
  };
  const { engines, voicing } = prepareVoicing(transport, options, settings.seed);
  let improvised: Improvised | undefined;
  const follower: Follower =
    typeof script === 'function'
      ? {
          async follow(dialogue): Promise<void> {
            improvised = findImprovised(
              await followFunction(script, dialogue, (step, at) => toMove(step, at, voicing)),
            );
          },
        }
      : followSteps(script, await planMoves(script, voicing));
  const canRecognise = engines !== undefined && (await prepareRecogniser(engines));
  const waitsForWords = typeof script !== 'function' && script.some(findCue);

  return withCollector(evidence, { callId: settings.callId, isStepped: transport.isStepped }, async (collector) => {
    const seesTools = settings.hasEvidence || transport.reportsEveryToolCall === true;
    const record =
      follower.moves && !canRecognise && !waitsForWords
        ? await placeCall(transport, follower.moves, settings)
        : await conduct(transport, follower, settings, { ...(engines as Engines), canRecognise, collector, seesTools });
    refuseEmptyCall(transport, record);
    const about = { ...settings, stack, improvised, cannotRecognise: engines?.cannotRecognise };
    const call = toLiveCall(transport, record, about, await collector.finish(record));
    return canRecognise ? await hearNow(call, record.sounds, engines) : call;
  });
}

/** What gives the script's text a voice. There are no engines if nothing needs words. */
export function prepareVoicing(
  { sampleRate }: Transport,
  options: CallAgentOptions,
  seed: number,
): { engines?: Engines; voicing: Voicing } {
  const { speech, speak, speakingRate } = options;
  if (speak && (speech?.voice ?? speakingRate) !== undefined)
    throw new HotatoError(
      'mode_conflict',
      '"speak" takes the place of "speech.voice" and "speakingRate". Give one or the other.',
    );
  const engines = usesWords(options) ? resolveSpeech(speech) : undefined;
  const synthesise: Voicing['synthesise'] = (text) => (engines as Engines).voice.speak(text, { speakingRate });
  return { engines, voicing: { sampleRate, seed, speak, synthesise } };
}

/** A list of recordings and clips from the voice bank loads no speech engine. */
const usesWords = ({ script, speech }: CallAgentOptions): boolean =>
  typeof script === 'function' || speech !== undefined || script.some((step) => hasText(step) || findCue(step));

export function refuseEmptyCall({ name }: Transport, record: CallRecord): void {
  const { miss, played, peakDb, fault } = record;
  if (miss && played.length === 0) throw new HotatoError('call_failed', withNextStep(miss));
  if (peakDb > -Infinity || fault) return;
  const nextStep =
    record.silenceCause ??
    describeIgnored(record)[0] ??
    "Check its log, and that it uses this transport's protocol and audio format.";
  throw new HotatoError(
    'call_failed',
    `The agent at ${name} stayed silent for the whole call (${seconds(record.lengthSec)}). ${nextStep}`,
  );
}
