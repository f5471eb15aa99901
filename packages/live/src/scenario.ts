import { LANGUAGE_TAG, reportProgress } from '@hotato/base';
import {
  type callsFor,
  changeScenario,
  hasRole,
  listVariations,
  loadScenario,
  nameRun,
  type PreparedTest,
  readRole,
  type Scenario,
  type Variation,
} from '@hotato/conversation';
import { type AudioInput, type Call, createCall } from '@hotato/core';
import { SPEAKING_RATES } from '@hotato/speech';
import { type CallAgentOptions, callAgent } from './call-agent.js';
import { inParallel } from './in-parallel.js';
import type { LiveCall } from './live-call.js';
import { playRole } from './model/model-caller.js';
import { type CallerModelOptions, DEFAULT_TURNS } from './model/options.js';
import type { ReplaySettings } from './replay/replay-all.js';
import { toSteps } from './scenario-steps.js';
import { canSpeak, keepTimingOnly, speakFromBank } from './stand-ins.js';

/** Gives a voice to a scenario's lines. */
export type SpeakLine = (
  text: string,
  manner: { readonly locale?: string; readonly speakingRate: number },
) => AudioInput | Promise<AudioInput>;

/** What a command, the gate or the Action adds to a replay's settings, for the conversations that it holds. */
export interface ConversationSettings extends Pick<CallAgentOptions, 'evidence' | 'speech'> {
  readonly speak?: SpeakLine;
  readonly callerModel?: CallerModelOptions;
}

export interface ScenarioSettings
  extends ConversationSettings,
    Pick<ReplaySettings, 'transport' | 'concurrency' | 'timeout'> {}

/** Every named noise is played as hiss, about as loud as the place. */
const SNR_DB: Readonly<Record<string, number | undefined>> = {
  clean: undefined,
  none: undefined,
  quiet: 40,
  office: 25,
  street: 12,
};
const OTHER_SNR_DB = 18;
const TIMEOUT_SEC = { least: 120, eachTurn: 40, most: 900 } as const;

const clamp = (value: number, { least, most }: { least: number; most: number }): number =>
  Math.min(most, Math.max(least, value));

const allowFor = (turns: number): number => clamp(TIMEOUT_SEC.eachTurn * (turns + 1), TIMEOUT_SEC);

/** A scenario's `locale` is free text, and may be no language. */
function toLanguage(locale: unknown): string | undefined {
  const tag = typeof locale === 'string' ? locale.replaceAll('_', '-') : undefined;
  return LANGUAGE_TAG.accepts(tag) ? tag : undefined;
}

/** The language in which a variation is spoken, if anything names one. */
export const findLanguage = (
  { environment }: Scenario,
  { locale }: Variation,
  speech: ConversationSettings['speech'],
): string | undefined => toLanguage(locale) ?? speech?.language ?? toLanguage(environment?.locale);

/** Calls the agent once for each variation. The scenario's `agent_mock` plays no part. */
export function playScenario(
  scenario: Scenario,
  variations: readonly Variation[],
  settings: ScenarioSettings,
): Promise<LiveCall[]> {
  const { transport, concurrency = 1, timeout, speak, speech, evidence } = settings;
  return inParallel(variations, concurrency, async (variation) => {
    reportProgress(`Playing ${scenario.id}: call ${variations.indexOf(variation) + 1} of ${variations.length}`);
    const { seed, locale, speakingRate, noise = scenario.environment?.noise } = variation;
    const language = findLanguage(scenario, variation, speech);
    const script = toSteps(scenario, variation);
    const options: CallAgentOptions = {
      script,
      conditions: {
        snrDb: typeof noise !== 'string' ? undefined : Object.hasOwn(SNR_DB, noise) ? SNR_DB[noise] : OTHER_SNR_DB,
      },
      seed: Math.abs(Math.trunc(seed)) % 2 ** 32,
      timeout: timeout ?? allowFor(script.length),
    };
    // Whoever asks for words or tool calls is told what to install. A test of timing alone goes on without.
    const hasVoice = Boolean(speak ?? speech ?? evidence) || (await canSpeak(language));
    const call = hasVoice
      ? await callAgent(transport, {
          ...options,
          evidence,
          speech: { ...speech, language, ...(speak && { voice: undefined }) },
          ...(speak
            ? { speak: (text) => speak(text, { locale, speakingRate }) }
            : { speakingRate: clamp(speakingRate, SPEAKING_RATES) }),
        })
      : keepTimingOnly(await callAgent(transport, { ...options, speak: (text) => speakFromBank(text, speakingRate) }));
    return { ...call, name: nameRun(scenario, variation) };
  });
}

function playByModel(test: PreparedTest, model: CallerModelOptions, settings: ScenarioSettings): Promise<LiveCall[]> {
  const {
    transport,
    concurrency = 1,
    timeout = allowFor(model.maxTurns ?? DEFAULT_TURNS),
    speak,
    speech,
    evidence,
  } = settings;
  const script = playRole(test.id, readRole(test), model);
  const voicing = speak
    ? { speech: { ...speech, voice: undefined }, speak: (text: string) => speak(text, { speakingRate: 1 }) }
    : { speech };
  return inParallel([...Array(test.repetitions).keys()], concurrency, async (seed) => ({
    ...(await callAgent(transport, { script, evidence, seed, timeout, ...voicing })),
    name: `${test.id} #${seed + 1}`,
  }));
}

/** It has no evidence, and a check of words or of deeds says why. */
function createUnplacedCall(): Call {
  const reason = 'The agent was not called, since nothing plays the caller of this test.';
  const nextStep = 'Give the test a "scenario", or give its "caller" a "goal" and name a model with --caller-model.';
  return createCall({
    name: 'no evidence',
    stack: 'generic',
    hearing: { transcribe: () => ({ reason, nextStep }) },
    trace: { spans: [], onlyTypes: [], gap: `${reason} ${nextStep}`, metadata: {} },
  });
}

/** What a test runs on: its scenario, or else its `caller` as a model plays it. With neither there is no evidence. */
export async function liveCallsFor(
  test: PreparedTest,
  settings: ScenarioSettings,
): Promise<ReturnType<typeof callsFor>> {
  if (test.scenarioPath) {
    const scenario = changeScenario(loadScenario(test.scenarioPath), test.scenarioChanges);
    return {
      calls: await playScenario(scenario, listVariations(scenario, test.repetitions), settings),
      origin: 'real',
    };
  }
  if (!settings.callerModel || !hasRole(test)) return { calls: [createUnplacedCall()], origin: 'real' };
  return { calls: await playByModel(test, settings.callerModel, settings), origin: 'real' };
}
