import { findExtreme } from '../kernels/series.js';
import { highPass, matchWave } from '../kernels/waves.js';
import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { toWaveSamples, WAVE_HZ, type Waveform } from '../levels/waveform.js';
import { VOICE } from '../tuning.js';
import { blocksIn, levelAtShare, measureSwingBetweenGaps } from './blocks.js';
import { type Channel, levelAt } from './channel.js';
import { separationDb } from './clarity.js';
import { lengthOf, type Span } from './spans.js';

const PLATEAU_FRAMES = 6;
/** A high-pass at about 130 Hz. Rumble is like itself at any short lag. */
const RUMBLE_POLE = 0.9;
/** That filter needs these to forget how it started. */
const SETTLING_SAMPLES = 40;

const measurePlateauDb = (channel: Channel, frame: number): number =>
  Math.min(
    levelAt(channel, frame),
    levelAt(channel, frame + PLATEAU_FRAMES / 2),
    levelAt(channel, frame + PLATEAU_FRAMES),
  );

/** When to listen to a sound: at the loudest plateau in each of up to `count` equal parts of it. */
export function pickPlaces(channel: Channel, { start, end }: Span, count: number): number[] {
  const [first, length] = [toFrames(start), toFrames(end) - toFrames(start)];
  const parts = Math.max(1, Math.min(count, Math.floor(length / PLATEAU_FRAMES)));
  const starts = Math.max(1, length - PLATEAU_FRAMES);
  return Array.from({ length: parts }, (_, part) => {
    let best = { frame: first, db: -Infinity };
    for (let at = Math.floor((part * starts) / parts); at < ((part + 1) * starts) / parts; at++) {
      const frame = first + at;
      const db = measurePlateauDb(channel, frame);
      if (db > best.db) best = { frame, db };
    }
    return best.frame / FRAMES_PER_SEC;
  });
}

/** Up to `count` times, spread evenly over the parts of a sound that reach `leastDb`. */
function spreadPlaces(channel: Channel, { start, end }: Span, leastDb: number, count: number): number[] {
  const loud: number[] = [];
  for (let frame = toFrames(start); frame + PLATEAU_FRAMES <= toFrames(end); frame++)
    if (measurePlateauDb(channel, frame) >= leastDb) loud.push(frame / FRAMES_PER_SEC);
  const length = Math.min(count, loud.length);
  return Array.from({ length }, (_, at) => loud[Math.floor(((at + 0.5) * loud.length) / length)] as number);
}

/** A piece of the sound at `time`, and then `extraSamples` more. */
const readProbe = (waveform: Waveform, time: number, extraSamples: number): Float32Array =>
  highPass(waveform(time, SETTLING_SAMPLES + toWaveSamples(VOICE.probeSec) + extraSamples), RUMBLE_POLE).subarray(
    SETTLING_SAMPLES,
  );

const longestPeriod = (): number => Math.round(WAVE_HZ / VOICE.lowestHz);

/** Undefined where the waveform does not repeat, as in a consonant or a noise. */
export const readPitchHz = (waveform: Waveform, time: number): number | undefined =>
  findPitch(readProbe(waveform, time, longestPeriod()), VOICE.minPeriodicity);

const readLongProbe = (waveform: Waveform, time: number): Float32Array =>
  readProbe(waveform, time, toWaveSamples(VOICE.probeSec) + longestPeriod());

/** A flat synthetic voice can be as steady as a tone in its loudest vowels, but it moves between them. */
function movesLikeSpeech(channel: Channel, waveform: Waveform, span: Span, topDb: number): boolean {
  if (separationDb({ channel }, span) < VOICE.bodyClearDb) return false;
  const places = spreadPlaces(channel, span, topDb - VOICE.bodyRangeDb, VOICE.bodyProbes);
  const steady = places.filter((time) => isTone(readLongProbe(waveform, time), VOICE.evenToneLikeness));
  return steady.length < VOICE.toneShare * places.length;
}

/** Whether it repeats too exactly for a voice. */
function isTone(probe: Float32Array, minLikeness: number): boolean {
  const length = toWaveSamples(VOICE.probeSec);
  return findHighest(matchWave(probe.subarray(0, length / 2), probe.subarray(length))) >= minLikeness;
}

/** The true peak falls between two samples. Near it the likeness of a tone is a cosine, which three samples fix. */
function findHighest(likeness: Float32Array): number {
  let at = 1;
  for (let lag = 2; lag + 1 < likeness.length; lag++)
    if ((likeness[lag] as number) > (likeness[at] as number)) at = lag;
  const [before = 0, peak = 0, after = 0] = likeness.subarray(at - 1, at + 2);
  const sineSquared = 1 - ((before + after) / (2 * peak)) ** 2;
  return sineSquared > 0 ? Math.sqrt(peak ** 2 + (before - after) ** 2 / (4 * sineSquared)) : peak;
}

function findPitch(probe: Float32Array, minPeriodicity: number): number | undefined {
  const length = toWaveSamples(VOICE.probeSec);
  const likeness = matchWave(probe.subarray(0, length), probe.subarray(0, length + longestPeriod()));
  let period = 0;
  // Any sound is like itself at first.
  while ((likeness[period] ?? -1) >= 0) period++;
  const best = findExtreme(likeness.subarray(period), 'highest');
  if (!(best >= minPeriodicity)) return undefined;
  while ((likeness[period] as number) < Math.max(VOICE.octaveShare * best, likeness[period + 1] ?? 0)) period++;
  return WAVE_HZ / period;
}

/** Whether a sound holds a voice, a tone, or neither. It listens no longer than it must. */
export function classifySound(channel: Channel, waveform: Waveform, span: Span): 'voice' | 'tone' | 'noise' {
  const places = pickPlaces(channel, span, VOICE.probes);
  const levels = blocksIn(channel.louderDb, span);
  const topDb = levelAtShare(levels, 1);
  const swingDb = measureSwingBetweenGaps(levels, topDb);
  const toneLikeness = swingDb < VOICE.evenSwingDb ? VOICE.evenToneLikeness : VOICE.toneLikeness;
  const isSoft = topDb < channel.peakDb - VOICE.softBelowPeakDb;
  const minPeriodicity = isSoft ? VOICE.softPeriodicity : VOICE.minPeriodicity;
  const mayBeAWord = !isSoft || lengthOf(span) >= VOICE.minSoftSec;
  const tonesNeeded = VOICE.toneShare * places.length;
  let [tones, hasPitch] = [0, false];
  for (const [index, time] of places.entries()) {
    const probe = readLongProbe(waveform, time);
    tones += Number(isTone(probe, toneLikeness));
    hasPitch ||= mayBeAWord && findPitch(probe, minPeriodicity) !== undefined;
    if (tones >= tonesNeeded) return hasPitch && movesLikeSpeech(channel, waveform, span, topDb) ? 'voice' : 'tone';
    const isNoTone = tones === 0 ? index > 0 || places.length === 1 : tones + places.length - 1 - index < tonesNeeded;
    if (hasPitch && isNoTone) return 'voice';
  }
  return 'noise';
}
