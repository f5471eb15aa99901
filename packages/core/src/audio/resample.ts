import { applyFilter, type ResamplingFilter } from '../kernels/waves.js';
import type { Track } from './tracks.js';

/** The filter is flat up to this share of the slower rate's Nyquist frequency, and shut from that frequency on. */
const PASS_BAND = 0.85;
const STOP_BAND_DB = 70;
/** Rates with no small common measure get the nearest of this many phases, which is true to about -70 dB. */
const MOST_PHASES = 2048;
const KEPT_FILTERS = 8;

/** A filter's weight for an input at each distance from the output, and how far that reaches. */
type Shape = (
  from: number,
  to: number,
) => { readonly reach: number; weigh(distances: Float64Array): ArrayLike<number> };

/** Changes the rate, with no delay. What the new rate cannot hold is removed, and not folded back. */
export const resample: (track: Track, sampleRate: number) => Track = createResampler(shapeSinc);

/**
 * With a triangular filter, which is many times quicker but dulls the top of the band and lets some of the rest fold
 * back. It is for the detector, and for the corpus, whose bytes must not change.
 */
export const resampleRoughly: typeof resample = createResampler(shapeTriangle);

function createResampler(shape: Shape): typeof resample {
  const filters = new Map<string, ResamplingFilter>();
  return (track, sampleRate) => {
    if (track.sampleRate === sampleRate) return track;
    const key = `${track.sampleRate}/${sampleRate}`;
    const filter = filters.get(key) ?? designFilter(shape, track.sampleRate, sampleRate);
    if (filters.size >= KEPT_FILTERS && !filters.has(key)) filters.clear();
    filters.set(key, filter);
    return { samples: applyFilter(filter, track.samples), sampleRate };
  };
}

function designFilter(shape: Shape, from: number, to: number): ResamplingFilter {
  const { reach, weigh } = shape(from, to);
  const phases = Math.min(MOST_PHASES, Math.round(to / findCommonMeasure(from, to)));
  const taps = new Float64Array(phases * 2 * reach);
  for (let phase = 0; phase < phases; phase++) {
    const distances = new Float64Array(2 * reach).map((_, at) => at - (reach - 1) - phase / phases);
    taps.set(weigh(distances), phase * 2 * reach);
  }
  return { step: from / to, phases, reach, taps };
}

/** By Kaiser's formulas for the length and the shape of the window. Frequencies are in cycles for each input sample. */
function shapeSinc(from: number, to: number): ReturnType<Shape> {
  const nyquist = Math.min(1, to / from) / 2;
  const cutoff = (nyquist * (1 + PASS_BAND)) / 2;
  const reach = Math.ceil((STOP_BAND_DB - 7.95) / (14.36 * nyquist * (1 - PASS_BAND)) / 2);
  const taper = 0.1102 * (STOP_BAND_DB - 8.7);
  const scale = 1 / bessel(taper);
  const weighOne = (distance: number): number => {
    const sinc = distance === 0 ? 2 * cutoff : Math.sin(2 * Math.PI * cutoff * distance) / (Math.PI * distance);
    // Stored results hold hashes of resampled sounds, which a tap with more precision would change.
    return Math.fround(sinc * scale * bessel(taper * Math.sqrt(1 - (distance / reach) ** 2)));
  };
  return { reach, weigh: (distances) => distances.map(weighOne) };
}

function shapeTriangle(from: number, to: number): ReturnType<Shape> {
  const width = Math.max(1, from / to);
  return {
    reach: Math.ceil(width),
    weigh(distances) {
      const weights = distances.map((distance) => Math.max(0, 1 - Math.abs(distance) / width));
      const total = weights.reduce((sum, weight) => sum + weight);
      return weights.map((weight) => weight / total);
    },
  };
}

const findCommonMeasure = (one: number, other: number): number =>
  other === 0 ? one : findCommonMeasure(other, one % other);

/** The modified Bessel function of order zero. */
function bessel(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-9; k++) {
    term *= (x / (2 * k)) ** 2;
    sum += term;
  }
  return sum;
}
