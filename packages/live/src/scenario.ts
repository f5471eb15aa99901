import {
  callsFor,
  loadScenario,
  nameOfRun,
  type PreparedTest,
  type Scenario,
  type Variation,
  variationsOf,
} from '@hotato/conversation';
import { type AudioInput, encodeWav } from '@hotato/core';
import { VOICE_NAMES, VOICE_RATE, voice, wordsOf } from '@hotato/corpus';
import type { Behavior } from '@hotato/schema';
import { callAgent } from './call-agent.js';
import { chanceOf } from './conditions.js';
import { inParallel } from './in-parallel.js';
import type { LiveCall } from './live-call.js';
import type { ReplaySettings } from './replay/replay-all.js';
import type { Clip, Step } from './script/steps.js';

/** Gives a voice to a scenario's lines. */
export type SpeakLine = (
  text: string,
  manner: { readonly locale?: string; readonly speakingRate: number },
) => AudioInput | Promise<AudioInput>;

export interface ScenarioSettings extends Pick<ReplaySettings, 'transport' | 'concurrency' | 'timeout'> {
  readonly speak?: SpeakLine;
}

/** Every named noise is played as hiss, about as loud as the place. */
const SNR_DB: Readonly<Record<string, number | undefined>> = {
  clean: undefined,
  none: undefined,
  quiet: 40,
  office: 25,
  street: 12,
};
const OTHER_SNR_DB = 18;
const STAND_INS = ['just-thursday', 'opening-hours', 'correction', 'actually', 'long-story'];
const BACKCHANNEL_STREAM = 3;

/** Calls the agent once for each variation. The scenario's `agent_mock` plays no part. */
export function playScenario(
  scenario: Scenario,
  variations: readonly Variation[],
  settings: ScenarioSettings,
): Promise<LiveCall[]> {
  const { transport, concurrency = 1, timeout, speak = speakFromBank } = settings;
  return inParallel(variations, concurrency, async (variation) => {
    const { seed, locale, speakingRate, noise = scenario.environment?.noise } = variation;
    const call = await callAgent(transport, {
      script: scriptOf(variation, {
        ...scenario.caller.behavior,
        ...(typeof variation.behavior === 'object' && variation.behavior),
      }),
      speak: (text) => speak(text, { locale, speakingRate }),
      conditions: {
        snrDb: typeof noise !== 'string' ? undefined : Object.hasOwn(SNR_DB, noise) ? SNR_DB[noise] : OTHER_SNR_DB,
      },
      seed: Math.abs(Math.trunc(seed)) % 2 ** 32,
      timeout,
    });
    return { ...call, name: nameOfRun(scenario, variation) };
  });
}

/** What a test runs on. One with no scenario has no script to play, and so no evidence. */
export async function liveCallsFor(
  test: PreparedTest,
  settings: ScenarioSettings,
): Promise<ReturnType<typeof callsFor>> {
  if (!test.scenarioPath) return callsFor(test);
  const scenario = loadScenario(test.scenarioPath);
  return { calls: await playScenario(scenario, variationsOf(scenario, test.repetitions), settings), origin: 'real' };
}

/** The caller hears no words, so a trigger stands for the line that names it, or else for the next free reply. */
function scriptOf({ lines, seed }: Variation, { interruptions = [], backchannels }: Behavior): Step[] {
  const chance = chanceOf(seed, BACKCHANNEL_STREAM);
  const cutIn = (clip: Clip, offsetMs = 1000): Step => ({ kind: 'interrupt', clip, after: offsetMs / 1000 });
  const triggered = lines.map(({ after, when_agent_asks }) =>
    interruptions.find(({ trigger }) => trigger === after || trigger === when_agent_asks),
  );
  const others = interruptions.filter((each) => !triggered.includes(each));
  const steps = lines.flatMap(({ say: text }, index): Step[] => {
    const own = triggered[index];
    const line: Step = own ? cutIn({ text }, own.offset_ms) : { kind: 'say', clip: { text } };
    if (triggered[index + 1]) return [line];
    const other = others.shift();
    if (other) return [line, cutIn('wait-hold-on', other.offset_ms)];
    const hums = chance() < (backchannels?.probability ?? 0);
    return hums ? [line, { kind: 'backchannel', clip: 'mhm', after: 1, isOptional: true }] : [line];
  });
  return [...steps, ...others.map(({ offset_ms }) => cutIn('wait-hold-on', offset_ms))];
}

/** The clip with these words or, failing that, about as many. Its pitch moves with its speed. */
const speakFromBank: SpeakLine = (text, { speakingRate }) => {
  const words = (line: string): string[] => line.toLowerCase().match(/[\p{L}\d']+/gu) ?? [];
  const miss = (name: string): number => Math.abs(words(wordsOf(name)).length - words(text).length);
  const name =
    VOICE_NAMES.find((each) => words(wordsOf(each)).join() === words(text).join()) ??
    STAND_INS.reduce((best, next) => (miss(next) < miss(best) ? next : best));
  return encodeWav([voice(name)], Math.round(VOICE_RATE * Math.min(2, Math.max(0.5, speakingRate))));
};
