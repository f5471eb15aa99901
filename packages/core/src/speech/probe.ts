import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { measureLikeness, toWaveSamples, WAVE_HZ, type Waveform } from '../levels/waveform.js';
import { VOICE } from '../tuning.js';
import { blocksIn, levelAtShare } from './blocks.js';
import { type Channel, levelAt } from './channel.js';
import { lengthOf, type Span } from './spans.js';

/** What the waveform is like at one place. */
export interface Probe {
  /** Undefined where it does not repeat, as in a consonant or a noise. */
  readonly pitchHz: number | undefined;
  /** Whether it repeats too exactly for a voice. */
  readonly isTone: boolean;
}

const PLATEAU_FRAMES = 6;
/** The filter against rumble needs these to forget how it started. */
const SETTLING_SAMPLES = 40;

/** When to listen to a sound: at the loudest plateau in each of up to `count` equal parts of it. */
export function pickPlaces(channel: Channel, { start, end }: Span, count: number): number[] {
  const [first, length] = [toFrames(start), toFrames(end) - toFrames(start)];
  const parts = Math.max(1, Math.min(count, Math.floor(length / PLATEAU_FRAMES)));
  const starts = Math.max(1, length - PLATEAU_FRAMES);
  return Array.from({ length: parts }, (_, part) => {
    let best = { frame: first, db: -Infinity };
    for (let at = Math.floor((part * starts) / parts); at < ((part + 1) * starts) / parts; at++) {
      const frame = first + at;
      const db = Math.min(
        levelAt(channel, frame),
        levelAt(channel, frame + PLATEAU_FRAMES / 2),
        levelAt(channel, frame + PLATEAU_FRAMES),
      );
      if (db > best.db) best = { frame, db };
    }
    return best.frame / FRAMES_PER_SEC;
  });
}

export function probeAt(waveform: Waveform, time: number, minPeriodicity = VOICE.minPeriodicity): Probe {
  const [length, longest] = [toWaveSamples(VOICE.probeSec), Math.round(WAVE_HZ / VOICE.lowestHz)];
  const wave = withoutRumble(waveform(time, SETTLING_SAMPLES + 2 * length + longest)).subarray(SETTLING_SAMPLES);
  const later = measureLikeness(wave.subarray(0, length / 2), wave.subarray(length));
  return {
    pitchHz: findPitch(measureLikeness(wave.subarray(0, length), wave.subarray(0, length + longest)), minPeriodicity),
    isTone: findHighest(later) >= VOICE.toneLikeness,
  };
}

/** A high-pass filter at about 130 Hz. Rumble is like itself at any short lag. */
function withoutRumble(wave: Float32Array): Float32Array {
  for (let at = 0, before = wave[0] as number, out = 0; at < wave.length; at++) {
    out = 0.9 * (out + (wave[at] as number) - before);
    before = wave[at] as number;
    wave[at] = out;
  }
  return wave;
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

function findPitch(likeness: Float32Array, minPeriodicity: number): number | undefined {
  const first = likeness.findIndex((value) => value < 0);
  let best = 0;
  for (let lag = first; lag > 0 && lag < likeness.length; lag++) best = Math.max(best, likeness[lag] as number);
  if (best < minPeriodicity) return undefined;
  const period = likeness.findIndex(
    (value, lag) => lag > first && value >= VOICE.octaveShare * best && value >= (likeness[lag + 1] ?? 0),
  );
  return WAVE_HZ / period;
}

/** Whether a sound holds a voice, a tone, or neither. It listens no longer than it must. */
export function listenTo(channel: Channel, waveform: Waveform, span: Span): 'voice' | 'tone' | 'noise' {
  const places = pickPlaces(channel, span, VOICE.probes);
  const isBrief = lengthOf(span) < VOICE.briefSec;
  const isSoft = levelAtShare(blocksIn(channel.louderDb, span), 1) < channel.peakDb - VOICE.softBelowPeakDb;
  const tonesNeeded = VOICE.toneShare * places.length;
  let [tones, hasPitch] = [0, false];
  for (const [index, time] of places.entries()) {
    const { pitchHz, isTone } = probeAt(
      waveform,
      time,
      isBrief || isSoft ? VOICE.surePeriodicity : VOICE.minPeriodicity,
    );
    tones += Number(isTone);
    hasPitch ||= pitchHz !== undefined && !(isBrief && isSoft);
    if (tones >= tonesNeeded) return 'tone';
    if (hasPitch && tones + places.length - 1 - index < tonesNeeded) return 'voice';
  }
  return 'noise';
}
