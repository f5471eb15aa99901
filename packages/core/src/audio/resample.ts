import type { Track } from './tracks.js';

/** The filter is flat up to this share of the slower rate's Nyquist frequency, and shut from that frequency on. */
const PASS_BAND = 0.85;
const STOP_BAND_DB = 70;
/** Rates with no small common measure get the nearest of this many phases, which is true to about -70 dB. */
const MOST_PHASES = 2048;
const KEPT_FILTERS = 8;

/** A windowed sinc, sampled once for each place that an output can have between two inputs. */
interface Filter {
  readonly phases: number;
  /** How many inputs on each side count towards an output. */
  readonly reach: number;
  readonly taps: Float32Array;
}

const filters = new Map<string, Filter>();

/** Changes the rate, with no delay. What the new rate cannot hold is removed, and not folded back. */
export function resample(track: Track, sampleRate: number): Track {
  if (track.sampleRate === sampleRate) return track;
  const { phases, reach, taps } = findFilter(track.sampleRate, sampleRate);
  const step = track.sampleRate / sampleRate;
  const padded = new Float32Array(track.samples.length + 2 * reach + 1);
  padded.set(track.samples, reach - 1);
  const samples = new Float32Array(Math.round(track.samples.length / step));
  for (let at = 0; at < samples.length; at++) {
    const place = Math.round(at * step * phases);
    let input = Math.floor(place / phases);
    let tap = (place - input * phases) * 2 * reach;
    let even = 0;
    let odd = 0;
    for (const end = tap + 2 * reach; tap < end; tap += 2, input += 2) {
      even += (taps[tap] as number) * (padded[input] as number);
      odd += (taps[tap + 1] as number) * (padded[input + 1] as number);
    }
    samples[at] = even + odd;
  }
  return { samples, sampleRate };
}

function findFilter(from: number, to: number): Filter {
  const key = `${from}/${to}`;
  const filter = filters.get(key) ?? designFilter(from, to);
  if (filters.size >= KEPT_FILTERS && !filters.has(key)) filters.clear();
  filters.set(key, filter);
  return filter;
}

/** By Kaiser's formulas for the length and the shape of the window. Frequencies are in cycles for each input sample. */
function designFilter(from: number, to: number): Filter {
  const nyquist = Math.min(1, to / from) / 2;
  const cutoff = (nyquist * (1 + PASS_BAND)) / 2;
  const reach = Math.ceil((STOP_BAND_DB - 7.95) / (14.36 * nyquist * (1 - PASS_BAND)) / 2);
  const shape = 0.1102 * (STOP_BAND_DB - 8.7);
  const phases = Math.min(MOST_PHASES, Math.round(to / findCommonMeasure(from, to)));
  const scale = 1 / bessel(shape);
  const taps = new Float32Array(phases * 2 * reach).map((_, at) => {
    const distance = (at % (2 * reach)) - (reach - 1) - Math.floor(at / (2 * reach)) / phases;
    const sinc = distance === 0 ? 2 * cutoff : Math.sin(2 * Math.PI * cutoff * distance) / (Math.PI * distance);
    return sinc * scale * bessel(shape * Math.sqrt(1 - (distance / reach) ** 2));
  });
  return { phases, reach, taps };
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

/**
 * With a triangular filter, which is many times quicker but dulls the top of the band and lets some of the rest fold
 * back. It is for the detector, and for the corpus, whose bytes must not change.
 */
export function resampleRoughly(track: Track, sampleRate: number): Track {
  if (track.sampleRate === sampleRate) return track;
  const source = track.samples;
  const step = track.sampleRate / sampleRate;
  const reach = Math.max(1, step);
  const samples = new Float32Array(Math.round(source.length / step));
  for (let i = 0; i < samples.length; i++) {
    const centre = i * step;
    let sum = 0;
    let weights = 0;
    for (let at = Math.floor(centre - reach) + 1; at < centre + reach; at++) {
      const weight = 1 - Math.abs(at - centre) / reach;
      sum += weight * (source[at] ?? 0);
      weights += weight;
    }
    samples[i] = sum / weights;
  }
  return { samples, sampleRate };
}
