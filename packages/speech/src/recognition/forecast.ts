import { KERNEL_BASE64 } from '../generated/kernel.js';

interface Kernel {
  readonly memory: WebAssembly.Memory;
  project(rows: number, state: number, stateEnd: number, out: number, outEnd: number): void;
}

export const STATE_SIZE = 288;
/** As large as it can be while a row's sum fits in 32 bits. */
const STATE_SCALE = 16_383;
/** Tokens this far below the likeliest add nothing to the total. */
const NEGLIGIBLE = 20;

/**
 * From the decoder's state to the log-probability of each token. `weights` has a row of bytes for each token, in steps of
 * `weightStep`. Their zero point moves every token alike, so it is left out.
 */
export function createForecaster(weights: Uint8Array, weightStep: number): (state: Float32Array) => Float32Array {
  const kernel = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(KERNEL_BASE64, 'base64')))
    .exports as unknown as Kernel;
  const { buffer } = kernel.memory;
  new Uint8Array(buffer).set(weights);
  const input = new Int16Array(buffer, weights.length, STATE_SIZE);
  const sums = new Float32Array(buffer, input.byteOffset + input.byteLength, weights.length / STATE_SIZE);
  return (state) => {
    const step = Math.max(...state.map(Math.abs), Number.EPSILON) / STATE_SCALE;
    input.set(state.map((value) => Math.round(value / step)));
    kernel.project(0, input.byteOffset, sums.byteOffset, sums.byteOffset, sums.byteOffset + sums.byteLength);
    return toLogProbabilities(sums, step * weightStep);
  };
}

function toLogProbabilities(sums: Float32Array, scale: number): Float32Array {
  const logits = new Float32Array(sums.length);
  let highest = -Infinity;
  let total = 0;
  for (let at = 0; at < sums.length; at++) if ((sums[at] as number) > highest) highest = sums[at] as number;
  for (let at = 0; at < sums.length; at++) {
    const logit = scale * ((sums[at] as number) - highest);
    logits[at] = logit;
    if (logit > -NEGLIGIBLE) total += Math.exp(logit);
  }
  const logTotal = Math.log(total);
  for (let at = 0; at < logits.length; at++) logits[at] = (logits[at] as number) - logTotal;
  return logits;
}
