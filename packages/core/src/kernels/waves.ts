import type { Samples } from '../audio/stream.js';
import { WAVES_BASE64 } from '../generated/waves.js';

/** Each function of waves.wat says what its numbers are. */
type Kernel = { readonly memory: WebAssembly.Memory } & Record<
  'pickIntegers' | 'pickFloats' | 'filter' | 'highPass' | 'correlate' | 'normalise' | 'sumSlopes',
  (...numbers: number[]) => number
>;

/** Taps for each place that an output can have between two inputs. */
export interface Filter {
  /** How many inputs pass for each output. */
  readonly step: number;
  readonly phases: number;
  /** How many inputs on each side count towards an output. */
  readonly reach: number;
  readonly taps: Float64Array;
}

const PAGE_BYTES = 65_536;
/** The kernel's loops may read and write this far past the end of an array. */
const SLACK_BYTES = 256;
/** So that a long track is never in the kernel's memory whole. */
const INPUTS_PER_PASS = 32_768;

let kernel: Kernel;
let integers = new Int16Array();
let floats = new Float32Array();
let doubles = new Float64Array();

function reserve(bytes: number): void {
  if (bytes + SLACK_BYTES <= floats.byteLength) return;
  kernel ??= new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(WAVES_BASE64, 'base64'))).exports as Kernel;
  const missing = bytes + SLACK_BYTES - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / PAGE_BYTES));
  const { buffer } = kernel.memory;
  [integers, floats, doubles] = [new Int16Array(buffer), new Float32Array(buffer), new Float64Array(buffer)];
}

/** One channel of interleaved samples, with a full scale of 1. It is valid until the next use of the kernel. */
export function pickChannel(block: Samples, channels: number, channel: number): Float32Array {
  const width = block.BYTES_PER_ELEMENT;
  const end = block.length + block.length / channels;
  reserve(4 * end);
  (width === 2 ? integers : floats).set(block);
  (width === 2 ? kernel.pickIntegers : kernel.pickFloats)(width * channel, width * channels, 4 * block.length, 4 * end);
  return floats.subarray(block.length, end);
}

/** There is silence before the first sample and after the last. */
export function applyFilter({ step, phases, reach, taps }: Filter, samples: Float32Array): Float32Array {
  const outputs = new Float32Array(Math.round(samples.length / step));
  const perPass = Math.min(outputs.length, Math.ceil(INPUTS_PER_PASS / Math.max(1, step)));
  const inputs = Math.ceil((perPass + 1) * step) + 2 * reach + 2;
  const outAt = 2 * (taps.length + inputs);
  reserve(4 * (outAt + perPass));
  doubles.set(taps);
  for (let at = 0; at < outputs.length; at += perPass) {
    const count = Math.min(perPass, outputs.length - at);
    const skipped = Math.floor(Math.round(at * step * phases) / phases);
    const first = skipped - (reach - 1);
    doubles.fill(0, taps.length, taps.length + inputs);
    doubles.set(samples.subarray(Math.max(0, first), first + inputs), taps.length + Math.max(0, -first));
    kernel.filter(8 * taps.length, 0, 16 * reach, phases, step, at, skipped * phases, 4 * outAt, 4 * (outAt + count));
    outputs.set(floats.subarray(outAt, outAt + count), at);
  }
  return outputs;
}

/** A filter of one pole, in place. */
export function highPass(wave: Float32Array, pole: number): Float32Array {
  reserve(wave.byteLength);
  floats.set(wave);
  kernel.highPass(0, wave.byteLength, pole);
  wave.set(floats.subarray(0, wave.length));
  return wave;
}

function slide(piece: Float32Array, wave: Float32Array, isNormalised: boolean): Float32Array {
  const outAt = piece.length + wave.length;
  const outEnd = outAt + wave.length - piece.length + 1;
  if (outEnd <= outAt) return new Float32Array();
  reserve(4 * outEnd);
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
  reserve(4 * (sourceAt + Math.max(...pairs.map(([source, target]) => source.length + target.length))));
  floats.fill(0, 0, 2 * lags);
  new Int32Array(floats.buffer, 8 * lags).set(frames);
  let power = 0;
  for (const [source, target] of pairs) {
    const targetAt = sourceAt + source.length;
    floats.set(source, sourceAt);
    floats.set(target, targetAt);
    power += kernel.sumSlopes(4 * sourceAt, 4 * targetAt, 8 * lags, 4 * sourceAt, steepest, 0, 4 * lags, 4 * lags);
  }
  return floats.slice(0, maxLag + 1).map((product, lag) => product / Math.sqrt(power * (floats[lags + lag] as number)));
}
