import { joinClips, MU_LAW, resampleRoughly, toMuLaw } from '@hotato/core';
import { amplitude, SPEECH_LEVEL } from '@hotato/corpus';
import { nextVowel } from './build.js';
import { atLevel, RATE, type Random, toSamples } from './sound.js';

const toIntegers = (sound: Float32Array): Int16Array => Int16Array.from(sound, (sample) => 32767 * sample);
const toFloats = (integers: Int16Array): Float32Array => Float32Array.from(integers, (sample) => sample / 32768);

export const louder = (sound: Float32Array, db: number): Float32Array => sound.map((sample) => sample * amplitude(db));

/** The sound up to its first vowel from `fromSec` on. */
export const cutShort = (sound: Float32Array, fromSec: number): Float32Array =>
  sound.subarray(0, toSamples(nextVowel(sound, fromSec)));

export const fadedOut = (sound: Float32Array): Float32Array =>
  sound.map((sample, at) => sample * Math.min(1, (sound.length - at) / toSamples(0.2)) ** 2);

export function withHole(sound: Float32Array, holeSec: number): Float32Array {
  const before = toSamples(nextVowel(sound, 0.5) - 0.02);
  return joinClips([sound.subarray(0, before), sound.subarray(before)], toSamples(holeSec));
}

/** As from a sender that falls behind after every piece. */
export function chopped(sound: Float32Array, pieceSec: number, holeSec: number): Float32Array {
  const length = toSamples(pieceSec);
  const pieces = Array.from({ length: Math.ceil(sound.length / length) }, (_, at) =>
    sound.subarray(at * length, (at + 1) * length),
  );
  return joinClips(pieces, toSamples(holeSec));
}

export const atSpeed = (samples: Float32Array, speed: number): Float32Array =>
  resampleRoughly({ samples, sampleRate: RATE * speed }, RATE).samples;

export const pcmAsMuLaw = (sound: Float32Array): Float32Array =>
  toFloats(Int16Array.from(new Uint8Array(toIntegers(sound).buffer), (byte) => MU_LAW[byte] as number));

export const muLawAsPcm = (sound: Float32Array): Float32Array =>
  toFloats(new Int16Array(Uint8Array.from(toIntegers(sound), toMuLaw).buffer, 0, sound.length >> 1));

export const offByOneByte = (sound: Float32Array): Float32Array =>
  toFloats(new Int16Array(toIntegers(sound).buffer.slice(1, -1)));

export const tone = (lengthSec: number, ...pitches: number[]): Float32Array =>
  atLevel(
    Float32Array.from({ length: toSamples(lengthSec) }, (_, at) =>
      pitches.reduce((sum, hz) => sum + Math.sin((2 * Math.PI * hz * at) / RATE), 0),
    ),
    SPEECH_LEVEL,
  );

/** Noise that dies away, as a knock or a cough does. The nearer `dullness` is to 1, the more it rumbles. */
export function burst(lengthSec: number, dullness: number, random: Random): Float32Array {
  let level = 0;
  const samples = Float32Array.from({ length: toSamples(lengthSec) }, (_, at) => {
    level = dullness * level + random() - 0.5;
    return level * Math.exp(-at / toSamples(lengthSec));
  });
  return atLevel(samples, SPEECH_LEVEL);
}

/** Another sound whose loudness follows that of `sound`. */
export function inRhythmWith(sound: Float32Array, hz: number): Float32Array {
  let power = 0;
  return sound.map((sample, at) => {
    power += (sample * sample - power) / toSamples(0.01);
    return Math.sqrt(power) * ((((2 * hz * at) / RATE) % 2) - 1);
  });
}
