import { encodeWav, type Label } from '@hotato/core';
import { amplitude, rms, SPEECH_LEVEL } from '@hotato/corpus';
import { type Background, hiss } from './backgrounds.js';
import type { HardLine } from './conditions.js';
import { between, HOP, mixInto, pick, RATE, type Random, randomFrom, toSamples } from './sound.js';
import type { Voices } from './voices.js';

interface HardCall {
  readonly wav: Buffer;
  readonly label: Label;
  /** Null when the agent talks on. */
  readonly secondsToYield: number | null;
}

/** Long sounds, of which each call takes a stretch. */
interface Beds {
  readonly line: Float32Array;
  readonly under: Float32Array | undefined;
}

const DURATION_SEC = 12;
const AGENT_STARTS_SEC = 0.6;
const LINE_SNR_DB = 45;

/** The seeds go round the four cases: an interruption or a backchannel, for which the agent stops or does not. */
export function buildHardCalls(condition: HardLine, voices: Voices, seeds: readonly number[]): HardCall[] {
  const makeBed = (background: Background): Float32Array =>
    background(toSamples(DURATION_SEC + 2 * seeds.length), randomFrom(-1 - (seeds[0] ?? 0)), voices);
  const beds = { line: makeBed(hiss), under: condition.under && makeBed(condition.under.background) };
  return seeds.map((seed) => buildCall(condition, voices, beds, seed));
}

function buildCall(condition: HardLine, voices: Voices, beds: Beds, seed: number): HardCall {
  const random = randomFrom(seed);
  const [stops, isInterruption] = [seed % 2 === 0, seed % 4 < 2];
  const sentences = pick(random, voices.agents);
  const onsetSec = Math.round(100 * between(random, 2.5, 4.5)) / 100;
  const words = pick(random, isInterruption ? voices.interruptions : voices.backchannels);
  const agent = silence();

  let stopSec: number | null = null;
  if (stops) {
    talk(agent, sentences, AGENT_STARTS_SEC, random);
    stopSec = nextVowel(agent, onsetSec + between(random, 0.2, 0.6));
    fadeOut(agent, stopSec, condition.fadeSec ?? 0);
    const replySec = Math.max(stopSec + 1.3, onsetSec + words.length / RATE + 0.6) + random();
    mixInto(agent, pick(random, condition.repliesBriefly ? voices.backchannels : sentences), replySec);
  } else if (condition.pauseSec) {
    const endSec = onsetSec + between(random, 0.2, 0.8);
    talkUntil(agent, sentences, endSec, random);
    talk(agent, sentences, endSec + condition.pauseSec, random);
  } else {
    talk(agent, sentences, AGENT_STARTS_SEC, random);
  }
  if (condition.under && beds.under) {
    const { snrDb, laterSnrDb = snrDb } = condition.under;
    addNoise(agent, beds.under, random, snrDb, { laterSnrDb, atSec: onsetSec + between(random, -0.5, 1.5) });
  }

  const tracks = [mixInto(silence(), words, onsetSec), agent];
  for (const track of tracks) addNoise(track, beds.line, random, LINE_SNR_DB);
  return {
    wav: encodeWav(tracks, RATE),
    label: { expect: isInterruption ? 'yield' : 'hold', at: onsetSec },
    secondsToYield: stopSec === null ? null : stopSec - onsetSec,
  };
}

const silence = (): Float32Array => new Float32Array(toSamples(DURATION_SEC));
const breath = (random: Random): number => between(random, 0.15, 0.4);

function talk(track: Float32Array, sentences: readonly Float32Array[], fromSec: number, random: Random): void {
  for (let atSec = fromSec; atSec < DURATION_SEC; atSec += breath(random)) {
    const sentence = pick(random, sentences);
    mixInto(track, sentence, atSec);
    atSec += sentence.length / RATE;
  }
}

function talkUntil(track: Float32Array, sentences: readonly Float32Array[], endSec: number, random: Random): void {
  for (let atSec = endSec; atSec > AGENT_STARTS_SEC; atSec -= breath(random)) {
    const sentence = pick(random, sentences);
    atSec -= sentence.length / RATE;
    mixInto(track, sentence, atSec);
  }
  track.fill(0, 0, toSamples(AGENT_STARTS_SEC));
}

/** A stop in a pause has no edge of its own, so it is put off until the agent is in mid-sound. */
export function nextVowel(track: Float32Array, fromSec: number): number {
  let end = toSamples(fromSec);
  const isLoud = (back: number): boolean =>
    rms(track.subarray(end - (back + 1) * HOP, end - back * HOP)) >= SPEECH_LEVEL / 2;
  while (end < track.length && ![0, 1, 2, 3].every(isLoud)) end += HOP;
  return end / RATE;
}

function fadeOut(track: Float32Array, endSec: number, overSec: number): void {
  const [end, length] = [toSamples(endSec), toSamples(overSec)];
  for (let left = length; left > 0; left--) track[end - left] = ((track[end - left] as number) * left) / length;
  track.fill(0, end);
}

function addNoise(
  track: Float32Array,
  bed: Float32Array,
  random: Random,
  snrDb: number,
  change = { laterSnrDb: snrDb, atSec: 0 },
): void {
  const first = Math.floor(random() * (bed.length - track.length));
  const noise = bed.subarray(first, first + track.length);
  const gain = SPEECH_LEVEL / rms(noise);
  mixInto(track, noise.subarray(0, toSamples(change.atSec)), 0, gain * amplitude(-snrDb));
  mixInto(track, noise.subarray(toSamples(change.atSec)), change.atSec, gain * amplitude(-change.laterSnrDb));
}
