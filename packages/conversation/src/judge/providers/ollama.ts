import type { JudgeRequest } from '../options.js';
import { sizeOf } from '../prompt.js';
import { bodyOf, postJson, textOf } from './http.js';

const ANSWER_TOKENS = 4096;
const BYTES_PER_TOKEN = 2;

/** A local Ollama passes these models' prompts on to its maker's servers. */
export const isCloudModel = (model: string): boolean => /:(.*-)?cloud$/i.test(model.trim());

export async function askOllama(url: URL, request: JudgeRequest): Promise<string> {
  const { model, messages, schema, repetition, temperature, signal } = request;
  // Left to itself, Ollama cuts a prompt down to a small window without saying so, and would judge part of a call.
  // Sizes are powers of two because it reloads the model whenever the size changes.
  const window = 2 ** Math.ceil(Math.log2(sizeOf(messages) / BYTES_PER_TOKEN + ANSWER_TOKENS));
  const options = { num_ctx: window, temperature, seed: repetition + 1 };
  const chat = { model, messages, stream: false, format: schema, truncate: false, shift: false, options };
  const reply = bodyOf(await postJson(url, chat, signal), url);
  if (Number(reply.prompt_eval_count) >= window)
    throw new Error(
      "The call filled the model's context, so a part may have been cut. Update Ollama, or judge a shorter call.",
    );
  return textOf(reply.message, reply.done_reason);
}
