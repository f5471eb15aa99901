import { pathToFileURL } from 'node:url';
import { type PinnedPackage, RUNTIME, TOKENISER } from '../install/pins.js';
import { locatePinnedFile, readInstalled } from '../install/store.js';

export interface Tensor {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

export type Tensors = Readonly<Record<string, Tensor>>;

export interface ModelSession {
  readonly inputNames: readonly string[];
  run(inputs: Tensors): Promise<Tensors>;
}

/** The part of onnxruntime-web that is used. It is installed on request, so its own types are not at hand. */
export interface Runtime {
  readonly env: { logLevel: string; readonly wasm: { numThreads: number; wasmBinary: Uint8Array } };
  readonly Tensor: new (type: string, data: ArrayLike<unknown>, dims: readonly number[]) => Tensor;
  readonly InferenceSession: {
    create(model: Uint8Array, options: { logSeverityLevel: number }): Promise<ModelSession>;
  };
}

/** The same, of llama-tokenizer-js. */
export interface Tokeniser {
  readonly vocabById: readonly string[];
  encode(text: string, addsStart: boolean): number[];
  decode(tokens: readonly number[], hasStart: boolean, hasLeadingSpace: boolean): string;
}

function importInstalled<Module>(folder: string, pin: PinnedPackage<'script'>): Promise<Module> {
  readInstalled(folder, pin, 'script');
  return import(pathToFileURL(locatePinnedFile(folder, pin, pin.files.script.name)).href);
}

export async function loadRuntime(folder: string): Promise<Runtime> {
  const wasmBinary = readInstalled(folder, RUNTIME, 'wasm');
  const runtime = await importInstalled<Runtime>(folder, RUNTIME);
  // Given its binary, it fetches nothing.
  Object.assign(runtime.env.wasm, { numThreads: 1, wasmBinary });
  runtime.env.logLevel = 'error';
  return runtime;
}

export async function loadTokeniser(folder: string): Promise<Tokeniser> {
  return (await importInstalled<{ default: Tokeniser }>(folder, TOKENISER)).default;
}
