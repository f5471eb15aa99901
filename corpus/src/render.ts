import { type Conditions, type Role, resampleRoughly } from '@hotato/core';
import { impairment, impairTrack } from './impairment.js';
import { amplitude, type LineEffects, transmit } from './line.js';
import { makeNoise, type NoiseName, noiseLengthSec } from './noises.js';
import { rms, SPEECH_LEVEL, VOICE_RATE, voice } from './voices.js';

/** A clip from the voice bank, placed in a call. */
export interface PlacedClip {
  readonly clip: string;
  readonly at: number;
  /** When it is cut off. */
  readonly until?: number;
}

/** A stretch in which one party's audio is lost. */
export interface Dropout {
  readonly role: Role;
  readonly at: number;
  readonly lengthSec: number;
}

export interface Script {
  readonly durationSec: number;
  readonly caller: readonly PlacedClip[];
  readonly agent: readonly PlacedClip[];
  readonly line?: LineEffects;
  /** On the caller's side, at a level in dB against the speech. */
  readonly noise?: { readonly name: NoiseName; readonly at: number; readonly db: number };
  readonly dropouts?: readonly Dropout[];
  /** Those of a live call. Here both parties' audio goes through them. */
  readonly conditions?: Conditions;
}

const HOP = VOICE_RATE / 100;
/** At this rate a hissed consonant is gone. */
const VOWEL_RATE = 4000;

const toSamples = (seconds: number): number => Math.round(seconds * VOICE_RATE);

export const findEnd = ({ clip, at, until = Infinity }: PlacedClip): number =>
  Math.min(until, at + voice(clip).length / VOICE_RATE);

/** The first time from `seconds` on at which a cut falls in a vowel, and so leaves an edge that any line carries. */
export function nextCut({ clip, at }: PlacedClip, seconds: number): number {
  const samples = voice(clip);
  const isVowel = (end: number): boolean => {
    const frame = { samples: samples.subarray(end - HOP, end), sampleRate: VOICE_RATE };
    return rms(resampleRoughly(frame, VOWEL_RATE).samples) >= SPEECH_LEVEL / 2;
  };
  let end = HOP * Math.round(toSamples(seconds - at) / HOP);
  while (end < samples.length && ![0, 1, 2, 3, 4].every((back) => isVowel(end - back * HOP))) end += HOP;
  return Math.round(100 * (at + end / VOICE_RATE)) / 100;
}

const noises = new Map<NoiseName, Float32Array>();

function loadNoise(name: NoiseName): Float32Array {
  if (!noises.has(name)) noises.set(name, makeNoise(name));
  return noises.get(name) as Float32Array;
}

function layTrack(script: Script, role: Role): Float32Array {
  const { durationSec, noise, dropouts = [] } = script;
  const track = new Float32Array(toSamples(durationSec));
  for (const { clip, at, until = durationSec } of script[role]) {
    if (at < durationSec)
      track.set(voice(clip).subarray(0, toSamples(Math.min(until, durationSec)) - toSamples(at)), toSamples(at));
  }
  if (noise && role === 'caller') {
    const [samples, under, gain] = [loadNoise(noise.name), track.subarray(toSamples(noise.at)), amplitude(noise.db)];
    for (let at = 0; at < samples.length; at++) under[at] = (under[at] as number) + gain * (samples[at] as number);
  }
  for (const { at, lengthSec } of dropouts.filter((dropout) => dropout.role === role))
    track.fill(0, toSamples(at), toSamples(at + lengthSec));
  return track;
}

/** The caller's side from its first sound to its last, before the line. */
export function renderCallerSound(script: Script): Float32Array {
  const { caller, noise } = script;
  const edges = [
    ...caller.flatMap((utterance) => [utterance.at, findEnd(utterance)]),
    ...(noise ? [noise.at, noise.at + noiseLengthSec(noise.name)] : []),
  ];
  return layTrack(script, 'caller').subarray(toSamples(Math.min(...edges)), toSamples(Math.max(...edges)));
}

/** A two-channel WAV. The same script always gives the same bytes. */
export function renderCall(script: Script): Buffer {
  const { conditions, line = {} } = script;
  const [caller, agent] = [layTrack(script, 'caller'), layTrack(script, 'agent')];
  const send = (samples: Float32Array, other: Float32Array, seed: number): Float32Array =>
    conditions
      ? impairTrack(impairment(conditions, seed, VOICE_RATE), { samples, sampleRate: VOICE_RATE }, other)
      : samples;
  return transmit(send(caller, agent, 0), send(agent, caller, 1), line);
}
