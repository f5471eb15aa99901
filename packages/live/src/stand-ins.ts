import { HotatoError, quoteCommand, withNextStep } from '@hotato/base';
import { type AudioInput, encodeWav } from '@hotato/core';
import { readClipWords, VOICE_NAMES, VOICE_RATE, voice } from '@hotato/corpus';
import { resolveSpeech } from '@hotato/speech';
import { LINE_EVENTS } from './line.js';
import type { LiveCall } from './live-call.js';

const STAND_INS = ['just-thursday', 'opening-hours', 'correction', 'actually', 'long-story'];

/** Whether a voice for the language is on this machine. */
export async function canSpeak(language: string | undefined): Promise<boolean> {
  try {
    await resolveSpeech({ language }).voice.speak('a');
    return true;
  } catch (error) {
    if (error instanceof HotatoError) return false;
    throw error;
  }
}

/** The clip with these words or, failing that, about as many. Its pitch moves with its speed. */
export function speakFromBank(text: string, speakingRate: number): AudioInput {
  const words = (line: string): string[] => line.toLowerCase().match(/[\p{L}\d']+/gu) ?? [];
  const miss = (name: string): number => Math.abs(words(readClipWords(name)).length - words(text).length);
  const name =
    VOICE_NAMES.find((each) => words(readClipWords(each)).join() === words(text).join()) ??
    STAND_INS.reduce((best, next) => (miss(next) < miss(best) ? next : best));
  return encodeWav([voice(name)], Math.round(VOICE_RATE * Math.min(2, Math.max(0.5, speakingRate))));
}

/** The agent answered other words than the scenario's, so only its timing and the line's own events may be judged. */
export function keepTimingOnly(call: LiveCall): LiveCall {
  const onlyTypes: readonly string[] = LINE_EVENTS;
  const refusal = {
    reason: "The scenario's lines were not spoken, so what the agent said and did shows nothing.",
    nextStep: `Run ${quoteCommand('speech install')} or, for a language other than English, install espeak-ng.`,
  };
  return {
    ...call,
    transcript: undefined,
    hearing: { transcribe: () => refusal },
    trace: {
      spans: call.trace.spans.filter(({ type }) => onlyTypes.includes(type)),
      onlyTypes,
      gap: withNextStep(refusal),
      metadata: call.trace.metadata,
    },
    live: { ...call.live, hasStandIns: true },
  };
}
