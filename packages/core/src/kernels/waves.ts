import type { Samples } from '../audio/stream.js';
import { WAVES_BASE64 } from '../generated/waves.js';
import { defineKernel } from './memory.js';

const loadKernel = defineKernel<
  | 'pickIntegers'
  | 'pickFloats'
  | 'putIntegers'
  | 'plan'
  | 'filter'
  | 'highPass'
  | 'correlate'
  | 'normalise'
  | 'sumSlopes'
>(WAVES_BASE64);

/** Taps for each place that an output can have between two inputs. */
export interface ResamplingFilter {
  /** How many inputs pass for each output. */
  readonly step: number;
  readonly phases: number;
  /** How many inputs on each side count towards an output. */
  readonly reach: number;
  readonly taps: Float64Array;
}

/** So that a long track is never in the kernel's memory whole. */
const INPUTS_PER_PASS = 8192;
export const MAX_PCM_PART = 65_536;

/** One channel of interleaved samples, with a full scale of 1. It is valid until the next use of the kernel. */
export function pickChannel(block: Samples, channels: number, channel: number): Float32Array {
  const width = block.BYTES_PER_ELEMENT;
  const end = block.length + block.length / channels;
  const { integers, floats, pickIntegers, pickFloats } = loadKernel(end);
  (width === 2 ? integers : floats).set(block);
  (width === 2 ? pickIntegers : pickFloats)(width * channel, width * channels, 4 * block.length, 4 * end);
  return floats.subarray(block.length, end);
}

/**
 * The first `length` samples of each track, interleaved as 16-bit PCM, in parts of at most `MAX_PCM_PART`. A shorter track
 * is padded with silence. Each part is valid until the next use of the kernel.
 */
export function* interleavePcm(tracks: readonly Float32Array[], length: number): Iterable<Int16Array> {
  const channels = tracks.length;
  const perPass = Math.floor(MAX_PCM_PART / channels);
  for (let at = 0; at < length; at += perPass) {
    const count = Math.min(perPass, length - at);
    const outAt = count + 4;
    const { floats, integers, putIntegers } = loadKernel(outAt * (1 + channels));
    tracks.forEach((track, channel) => {
      const part = track.subarray(at, at + count);
      floats.fill(0, part.length, count).set(part);
      putIntegers(0, 4 * count, 4 * outAt + 2 * channel, 2 * channels);
    });
    yield integers.subarray(2 * outAt, 2 * outAt + count * channels);
  }
}

/** There is silence before the first sample and after the last. */
export function applyFilter({ step, phases, reach, taps }: ResamplingFilter, samples: Float32Array): Float32Array {
  const outputs = new Float32Array(Math.round(samples.length / step));
  // The kernel makes four at once.
  const perPass = 4 * Math.ceil(Math.min(outputs.length, INPUTS_PER_PASS / Math.max(1, step)) / 4);
  const inputs = Math.ceil(perPass * step) + 2 * reach + 2;
  const planAt = 2 * (taps.length + inputs);
  const outAt = planAt + 2 * perPass;
  const { floats, doubles, plan, filter } = loadKernel(outAt + perPass);
  doubles.set(taps);
  for (let at = 0; at < outputs.length; at += perPass) {
    const count = Math.min(perPass, outputs.length - at);
    const skipped = Math.floor(Math.round(at * step * phases) / phases);
    const first = skipped - (reach - 1);
    doubles.fill(0, taps.length, taps.length + inputs);
    doubles.set(samples.subarray(Math.max(0, first), first + inputs), taps.length + Math.max(0, -first));
    plan(at, step, phases, 16 * reach, skipped, taps.byteLength, 4 * planAt, 4 * outAt);
    filter(4 * planAt, 16 * reach, 4 * outAt, 4 * (outAt + count));
    outputs.set(floats.subarray(outAt, outAt + count), at);
  }
  return outputs;
}

/** A filter of one pole, in place. */
export function highPass(wave: Float32Array, pole: number): Float32Array {
  const kernel = loadKernel(wave.length);
  kernel.floats.set(wave);
  kernel.highPass(0, wave.byteLength, pole);
  wave.set(kernel.floats.subarray(0, wave.length));
  return wave;
}

function slide(piece: Float32Array, wave: Float32Array, isNormalised: boolean): Float32Array {
  const outAt = piece.length + wave.length;
  const outEnd = outAt + wave.length - piece.length + 1;
  if (outEnd <= outAt) return new Float32Array();
  const kernel = loadKernel(outEnd);
  const { floats } = kernel;
  floats.set(piece);
  floats.set(wave, piece.length);
  kernel.correlate(0, piece.byteLength, piece.byteLength, 4 * outAt, 4 * outEnd);
  if (isNormalised) kernel.normalise(0, piece.byteLength, piece.byteLength, 4 * outAt, 4 * outEnd);
  return floats.slice(outAt, outEnd);
}

/** The dot product of `piece` with each stretch of its length in `wave`. */
export const correlate = (piece: Float32Array, wave: Float32Array): Float32Array => slide(piece, wave, false);

/** How like `piece` each stretch of `wave` is, from -1 to 1, whatever their gains. */
export const matchWave = (piece: Float32Array, wave: Float32Array): Float32Array => slide(piece, wave, true);

/**
 * For each lag up to `maxLag`, how closely the slopes of the sources at `frames` go with those of their targets that much
 * later, from -1 to 1. A frame must have a neighbour on each side, at each lag.
 */
export function matchSlopes(
  pairs: readonly (readonly [source: Float32Array, target: Float32Array])[],
  frames: readonly number[],
  maxLag: number,
  steepest: number,
): Float32Array {
  if (frames.length === 0) return new Float32Array();
  const lags = 4 * Math.ceil((maxLag + 1) / 4);
  const sourceAt = 2 * lags + frames.length;
  const longest = Math.max(...pairs.map(([source, target]) => source.length + target.length));
  const { floats, sumSlopes } = loadKernel(sourceAt + longest);
  floats.fill(0, 0, 2 * lags);
  new Int32Array(floats.buffer, 8 * lags).set(frames);
  let power = 0;
  for (const [source, target] of pairs) {
    const targetAt = sourceAt + source.length;
    floats.set(source, sourceAt);
    floats.set(target, targetAt);
    power += sumSlopes(4 * sourceAt, 4 * targetAt, 8 * lags, 4 * sourceAt, steepest, 0, 4 * lags, 4 * lags);
  }
  return floats.slice(0, maxLag + 1).map((product, lag) => product / Math.sqrt(power * (floats[lags + lag] as number)));
}
