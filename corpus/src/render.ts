import { resampleRoughly } from '@hotato/core';
import { type Line, transmit } from './line.js';
import { rms, SAMPLE_RATE, SPEECH_LEVEL, voice } from './voices.js';

/** A clip from the voice bank, placed in a call. */
export interface Utterance {
  readonly clip: string;
  readonly at: number;
  /** When it is cut off. */
  readonly until?: number;
}

export interface Script {
  readonly durationSec: number;
  readonly caller: readonly Utterance[];
  readonly agent: readonly Utterance[];
  readonly line?: Line;
}

const HOP = SAMPLE_RATE / 100;
/** At this rate a hissed consonant is gone. */
const VOWEL_RATE = 4000;

const toSamples = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

export const endOf = ({ clip, at, until = Infinity }: Utterance): number =>
  Math.min(until, at + voice(clip).length / SAMPLE_RATE);

/** The first time from `seconds` on at which a cut falls in a vowel, and so leaves an edge that any line carries. */
export function nextCut({ clip, at }: Utterance, seconds: number): number {
  const samples = voice(clip);
  const isVowel = (end: number): boolean => {
    const frame = { samples: samples.subarray(end - HOP, end), sampleRate: SAMPLE_RATE };
    return rms(resampleRoughly(frame, VOWEL_RATE).samples) >= SPEECH_LEVEL / 2;
  };
  let end = HOP * Math.round(toSamples(seconds - at) / HOP);
  while (end < samples.length && ![0, 1, 2, 3, 4].every((back) => isVowel(end - back * HOP))) end += HOP;
  return Math.round(100 * (at + end / SAMPLE_RATE)) / 100;
}

/** A two-channel WAV. The same script always gives the same bytes. */
export function renderCall({ durationSec, caller, agent, line = {} }: Script): Buffer {
  const lay = (utterances: readonly Utterance[]): Float32Array => {
    const track = new Float32Array(toSamples(durationSec));
    for (const { clip, at, until = durationSec } of utterances) {
      if (at < durationSec)
        track.set(voice(clip).subarray(0, toSamples(Math.min(until, durationSec)) - toSamples(at)), toSamples(at));
    }
    return track;
  };
  return transmit(lay(caller), lay(agent), line);
}
