import { type AudioStream, invalidAudio } from '../audio/stream.js';
import { createMeter } from '../kernels/meter.js';

export { SILENCE_DB } from '../kernels/meter.js';

export const FRAMES_PER_SEC = 100;
export const HOP_SEC = 1 / FRAMES_PER_SEC;

/** One value for the low band, and one for the high band. */
export type PerBand<T> = readonly [T, T];

/** Not by `map`, whose arrays change their hidden type as V8 optimises, so that all that reads them is compiled again. */
export const perBand = <T>(make: (band: 0 | 1) => T): PerBand<T> => [make(0), make(1)];

/** One channel's level in each 10 ms frame, in dB below full scale. */
export type Levels = PerBand<Float32Array>;

export interface MeasuredLevels {
  readonly levels: readonly [Levels, Levels];
  /** The share of samples at full scale. */
  readonly clippedShare: number;
}

const MIN_RATE_HZ = 4000;
const MAX_RATE_HZ = 768_000;

export const toFrames = (seconds: number): number => Math.round(seconds * FRAMES_PER_SEC);

export function measureLevels(stream: AudioStream, pair: readonly [number, number]): MeasuredLevels {
  const { name, sampleRate, channels, length } = stream;
  if (sampleRate < MIN_RATE_HZ || sampleRate > MAX_RATE_HZ) {
    throw invalidAudio(
      name,
      `its sample rate, ${sampleRate} Hz, is outside ${MIN_RATE_HZ} to ${MAX_RATE_HZ} Hz. Export it again.`,
    );
  }
  const room = Math.floor((length * FRAMES_PER_SEC) / sampleRate);
  const lanes = new Float32Array(4 * room);
  const store = (lane: number, frameDb: Float32Array, firstFrame: number): void =>
    lanes.set(frameDb, lane * room + firstFrame);

  const meter = createMeter(sampleRate, channels, pair);
  for (const block of stream.blocks()) meter.push(block, store);
  const { frames, clipped, areNumbers } = meter.total();
  if (!areNumbers) throw invalidAudio(name, 'some of its samples are not numbers. Export it again.');
  const toLevels = (channel: number): Levels =>
    perBand((band) => lanes.subarray((channel + 2 * band) * room).subarray(0, frames));
  return { levels: [toLevels(0), toLevels(1)], clippedShare: clipped / (2 * length) };
}
