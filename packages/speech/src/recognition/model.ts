import { resample, sha256, type Track } from '@hotato/core';
import { MOONSHINE } from '../install/pins.js';
import { readInstalled } from '../install/store.js';
import { createForecaster, STATE_SIZE } from './forecast.js';
import { type Rewiring, readWeights, rewire } from './onnx.js';
import {
  loadRuntime,
  loadTokeniser,
  type ModelSession,
  type Runtime,
  type Tensor,
  type Tensors,
  type Tokeniser,
} from './runtime.js';

export const MODEL_RATE = 16_000;
/** How much audio each of the encoder's frames stands for. */
export const FRAME_SEC = 384 / MODEL_RATE;
export const START = 1;
export const END_TOKEN = 2;

const ERRORS_ONLY = { logSeverityLevel: 3 };
/** About three minutes of speech, in 9 MB. */
const KEPT_FRAMES = 8000;

/** The heads whose attention follows the audio in time, by their layer. */
const TIMING_HEADS: Readonly<Record<number, readonly number[]>> = { 3: [5, 6], 4: [7], 5: [4, 6, 7] };

const WEIGHTS = 'model.decoder.embed_tokens.weight_';
const WEIGHT_STEP = 0.011408232152462006;
/** The decoder gives its attention too, and stops before its last layer, which `createForecaster` works out more quickly. */
const REWIRING: Rewiring = {
  outputs: {
    state: '/model/decoder/norm/Mul_output_0',
    ...Object.fromEntries(
      Object.keys(TIMING_HEADS).map((layer) => [
        `attention.${layer}`,
        `/model/decoder/layers.${layer}/encoder_attn/Softmax_output_0`,
      ]),
    ),
  },
  dropped: ['logits', `${WEIGHTS}transposed`, `${WEIGHTS}transposed_quantized`],
};

/** All that the decoder knows: the audio, and the tokens so far. It is never changed, so it can be continued twice. */
export interface DecoderContext {
  readonly tensors: Tensors;
  readonly isFresh: boolean;
}

interface Step {
  readonly context: DecoderContext;
  /** For each token that was fed, the log-probability of every token that could follow it. */
  readonly forecasts: readonly Float32Array[];
  /** Where in the audio the last forecast came from: a weight for each frame. */
  readonly attention: Float32Array;
}

/** Moonshine: an encoder of audio, and a decoder that forecasts the text a token at a time. */
export interface Model {
  readonly tokeniser: Tokeniser;
  /** Takes a clip from `frameSound`. */
  listen(track: Track): Promise<DecoderContext>;
  feed(context: DecoderContext, tokens: readonly number[]): Promise<Step>;
}

/** `onStep` is called before each run of either half. */
export async function loadModel(folder: string, onStep: () => void): Promise<Model> {
  const encoderBytes = readInstalled(folder, MOONSHINE, 'encoder');
  const decoderBytes = readInstalled(folder, MOONSHINE, 'decoder');
  const runtime = await loadRuntime(folder);
  const tokeniser = await loadTokeniser(folder);
  const encode = createEncoder(runtime, await runtime.InferenceSession.create(encoderBytes, ERRORS_ONLY));
  const decoder = await runtime.InferenceSession.create(rewire(decoderBytes, REWIRING), ERRORS_ONLY);
  // The model has spare tokens past the end of the vocabulary, which stand for no text.
  const weights = readWeights(decoderBytes, `${WEIGHTS}merged_0_quantized`).subarray(
    0,
    tokeniser.vocabById.length * STATE_SIZE,
  );
  const forecast = createForecaster(weights, WEIGHT_STEP);
  const nothing = new runtime.Tensor('float32', new Float32Array(), [0, 8, 1, 36]);
  const noPast = Object.fromEntries(
    decoder.inputNames.filter((name) => name.startsWith('past_')).map((name) => [name, nothing]),
  );
  return {
    tokeniser,
    async listen(track) {
      onStep();
      return { tensors: { ...noPast, encoder_hidden_states: await encode(track) }, isFresh: true };
    },
    async feed(context, tokens) {
      onStep();
      const outputs = await decoder.run({
        ...context.tensors,
        input_ids: new runtime.Tensor('int64', BigInt64Array.from(tokens, BigInt), [1, tokens.length]),
        use_cache_branch: new runtime.Tensor('bool', [!context.isFresh], [1]),
      });
      return {
        context: advance(context, outputs),
        forecasts: toRows(outputs.state as Tensor).map(forecast),
        attention: sumTimingHeads(outputs, tokens.length),
      };
    },
  };
}

/** It remembers the latest stretches, since one that was recognised is often weighed next. */
function createEncoder({ Tensor }: Runtime, encoder: ModelSession): (track: Track) => Promise<Tensor> {
  const encode = async ({ samples }: Track): Promise<Tensor> => {
    const outputs = await encoder.run({ input_values: new Tensor('float32', samples, [1, samples.length]) });
    return outputs.last_hidden_state as Tensor;
  };
  const recent = new Map<string, Tensor>();
  return async (track) => {
    const { buffer, byteOffset, byteLength } = track.samples;
    const key = `${track.sampleRate} ${sha256(new Uint8Array(buffer, byteOffset, byteLength))}`;
    const encoded = recent.get(key) ?? (await encode(resample(track, MODEL_RATE)));
    recent.delete(key);
    let frames = [...recent.values()].reduce((sum, { dims }) => sum + (dims[1] as number), 0);
    for (const [oldest, { dims }] of recent) {
      if (frames <= KEPT_FRAMES) break;
      recent.delete(oldest);
      frames -= dims[1] as number;
    }
    recent.set(key, encoded);
    return encoded;
  };
}

/** The decoder works out its view of the audio in its first step alone. */
function advance({ tensors, isFresh }: DecoderContext, outputs: Tensors): DecoderContext {
  const past = Object.entries(outputs)
    .filter(([name]) => name.startsWith('present.') && (isFresh || name.includes('.decoder.')))
    .map(([name, tensor]) => [name.replace('present', 'past_key_values'), tensor]);
  return { tensors: { ...tensors, ...Object.fromEntries(past) }, isFresh: false };
}

function toRows({ data, dims }: Tensor): Float32Array[] {
  const width = dims.at(-1) as number;
  return Array.from({ length: data.length / width }, (_, row) => data.subarray(row * width, (row + 1) * width));
}

function sumTimingHeads(outputs: Tensors, tokenCount: number): Float32Array {
  return Object.entries(TIMING_HEADS)
    .flatMap(([layer, heads]) => {
      const rows = toRows(outputs[`attention.${layer}`] as Tensor);
      return heads.map((head) => rows[(head + 1) * tokenCount - 1] as Float32Array);
    })
    .reduce((sum, row) => sum.map((weight, frame) => weight + (row[frame] as number)));
}
