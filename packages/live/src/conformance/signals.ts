import { LINE_FRAMES_PER_SEC, levelDb, measurePower } from '../samples.js';
import { COLUMN_HZ, KEYPAD, ROW_HZ } from '../script/sounds.js';

const SILENCE_DB = -40;
const LOUD = 0.05;
const COMPARED_SEC = 0.2;
/** A codec can move the first loud sample by a cycle or two. */
const MAX_SHIFT_SEC = 0.02;
/** Each of a key's two tones has half of its power. */
const MIN_TONE_SHARE = 0.3;

export interface Likeness {
  /** From 0 for another sound to 1 for the same. */
  readonly correlation: number;
  readonly gainDb: number;
}

/** Compares the first sound that was sent with the first that arrived. */
export function compareSounds(sent: Float32Array, arrived: Float32Array, sampleRate: number): Likeness {
  const [length, maxShift] = [COMPARED_SEC * sampleRate, MAX_SHIFT_SEC * sampleRate];
  const findStart = (samples: Float32Array): number =>
    samples.findIndex((sample) => Math.abs(sample) > LOUD) + maxShift;
  const [model, start] = [sent.subarray(findStart(sent)).subarray(0, length), findStart(arrived)];
  let best: Likeness = { correlation: 0, gainDb: 0 };
  for (let shift = -maxShift; shift <= maxShift; shift++) {
    const part = arrived.subarray(Math.max(0, start + shift)).subarray(0, length);
    let product = 0;
    for (let at = 0; at < part.length; at++) product += (part[at] as number) * (model[at] as number);
    const correlation = product / length / Math.sqrt(measurePower(part) * measurePower(model));
    if (correlation > best.correlation) best = { correlation, gainDb: levelDb(part) - levelDb(model) };
  }
  return best;
}

/** The keys whose tones are in the audio. */
export function findKeyTones(samples: Float32Array, sampleRate: number): string[] {
  const size = sampleRate / LINE_FRAMES_PER_SEC;
  const keys = Array.from({ length: Math.floor(samples.length / size) }, (_, index) => {
    const frame = samples.subarray(index * size, (index + 1) * size);
    if (levelDb(frame) < SILENCE_DB) return undefined;
    const isPresent = (hertz: number): boolean => measureShare(frame, hertz / sampleRate) > MIN_TONE_SHARE;
    const [row, column] = [ROW_HZ.findIndex(isPresent), COLUMN_HZ.findIndex(isPresent)];
    return row >= 0 && column >= 0 ? KEYPAD[4 * row + column] : undefined;
  });
  return keys.filter((key, index): key is string => key !== undefined && key !== keys[index - 1]);
}

/** The share of a frame's power that is at one frequency. */
function measureShare(frame: Float32Array, cyclesPerSample: number): number {
  const project = (wave: (angle: number) => number): number =>
    frame.reduce((sum, sample, at) => sum + sample * wave(2 * Math.PI * cyclesPerSample * at), 0) / frame.length;
  return (2 * (project(Math.sin) ** 2 + project(Math.cos) ** 2)) / measurePower(frame);
}
