import { type Conditions, copyPadded, FULL_SCALE, MU_LAW, type Track, toMuLaw, toPcm } from '@hotato/core';
import { Biquad } from './filters.js';
import { amplitude, noiseFrom } from './line.js';
import { SPEECH_LEVEL } from './voices.js';

export const DEFAULT_ECHO_DB = -15;
/** A packet holds 20 ms. */
const PACKETS_PER_SEC = 50;
const BAND_HZ = { low: 300, high: 3400 } as const;
/** Three stages with these make a Butterworth filter of six poles. */
const STEEP = [0.518, Math.SQRT1_2, 1.932];
/** Mains hum has overtones, which is how it gets through a telephone. */
const HUM_HZ = [60, 180, 300, 420];
/** Each packet that stands in for a lost one is this much softer than the one before. */
const CONCEALED_GAIN = 0.7;

/** Independent streams of noise from one seed, so that adding a condition does not change the others. */
export function createNoise(seed: number, stream: number): () => number {
  let mixed = Math.imul(seed ^ (stream << 24) ^ 0x9e3779b9, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return noiseFrom(mixed ^ (mixed >>> 16));
}

/** Numbers from 0 to 1. */
export function createChance(seed: number, stream: number): () => number {
  const noise = createNoise(seed, stream);
  return () => 0.5 + noise() / Math.sqrt(12);
}

/** Takes each 20 ms in turn. `agentBefore` gives the agent's audio that many seconds before the frame. */
export type Impair = (frame: Float32Array, agentBefore: (delaySec: number) => Float32Array) => Float32Array;

/** What the line does to one party's audio, in a live call and in a recording alike. */
export function impairment(conditions: Conditions, seed: number, sampleRate: number): Impair {
  const { snrDb = Infinity, echo, gainDb = 0, packetLoss = 0, concealLoss, humDb, telephone } = conditions;
  const [noise, chance] = [createNoise(seed, 0), createChance(seed, 1)];
  const [gain, hiss, echoGain] = [
    amplitude(gainDb),
    SPEECH_LEVEL * amplitude(-snrDb),
    amplitude(echo?.db ?? DEFAULT_ECHO_DB),
  ];
  const stages = [humDb !== undefined && addHum(humDb, sampleRate), telephone && narrowToTelephone(sampleRate)];
  let last: Float32Array | undefined;
  return (frame, agentBefore) => {
    const sent = new Float32Array(frame.length);
    if (chance() >= packetLoss) {
      const returned = echo && agentBefore(echo.delay ?? 0.15);
      for (let i = 0; i < sent.length; i++)
        sent[i] =
          gain * (frame[i] as number) + (hiss && hiss * noise()) + (returned ? echoGain * (returned[i] as number) : 0);
      for (const stage of stages) if (stage) stage(sent);
    } else if (concealLoss && last) {
      for (let i = 0; i < sent.length; i++) sent[i] = CONCEALED_GAIN * (last[i] as number);
    }
    last = sent;
    return sent;
  };
}

/** Sends a whole track down a line. An echo is of `other`. */
export function impairTrack(impair: Impair, { samples, sampleRate }: Track, other: Float32Array): Float32Array {
  const size = Math.round(sampleRate / PACKETS_PER_SEC);
  const sent = new Float32Array(samples.length);
  for (let at = 0; at < sent.length; at += size) {
    const otherBefore = (delaySec: number): Float32Array => {
      const start = at - Math.round(delaySec * sampleRate);
      return copyPadded(other, start, start + size);
    };
    sent.set(impair(samples.subarray(at, at + size), otherBefore), at);
  }
  return sent;
}

/** Changes each frame in turn, in place. */
type Stage = (frame: Float32Array) => void;

function addHum(db: number, sampleRate: number): Stage {
  const level = SPEECH_LEVEL * amplitude(db) * Math.sqrt(2 / HUM_HZ.length);
  const cycles = Float32Array.from({ length: sampleRate / 10 }, (_, at) =>
    HUM_HZ.reduce((sum, hertz) => sum + level * Math.sin((2 * Math.PI * hertz * at) / sampleRate), 0),
  );
  let at = 0;
  return (frame) => {
    for (let i = 0; i < frame.length; i++) frame[i] = (frame[i] as number) + (cycles[at++ % cycles.length] as number);
  };
}

/** A telephone clips what is too loud, keeps to its band, and codes that in mu-law. */
function narrowToTelephone(sampleRate: number): Stage {
  const filters = [
    new Biquad('high', BAND_HZ.low, sampleRate),
    ...STEEP.map((sharpness) => new Biquad('low', BAND_HZ.high, sampleRate, sharpness)),
  ];
  const [encode, decoded, scale] = [toMuLaw, MU_LAW, FULL_SCALE];
  return (frame) => {
    const pcm = toPcm(frame);
    for (let i = 0; i < frame.length; i++) {
      let sample = pcm[i] as number;
      for (const filter of filters) sample = filter.pass(sample);
      frame[i] = (decoded[encode(sample | 0)] as number) / scale;
    }
  };
}
