import { post, readJsonReply, unavailable } from '@hotato/base/http';
import { type Chat, type ChatService, countBytes, readChatAnswer } from './chat.js';

const ANSWER_TOKENS = 4096;
const BYTES_PER_TOKEN = 2;

/** A local Ollama passes these models' prompts on to its maker's servers. */
export const isCloudModel = (model: string): boolean => /:(.*-)?cloud$/i.test(model.trim());

export async function askOllama(url: URL, chat: Chat, signal: AbortSignal, service: ChatService): Promise<string> {
  const { model, messages, schema, temperature, seed } = chat;
  // Left to itself, Ollama cuts a prompt down to a small window without saying so, and would see part of a call.
  // Sizes are powers of two because it reloads the model whenever the size changes.
  const window = 2 ** Math.ceil(Math.log2(countBytes(messages) / BYTES_PER_TOKEN + ANSWER_TOKENS));
  const options = { num_ctx: window, temperature, seed };
  const body = { model, messages, stream: false, format: schema, truncate: false, shift: false, options };
  const reply = readJsonReply(await post({ url, body, signal }, service), service);
  if (Number(reply.prompt_eval_count) >= window) {
    throw unavailable(
      `The call filled the model's context, so a part may have been cut. Update Ollama, or ${service.verb} a shorter call.`,
    );
  }
  return readChatAnswer(reply.message, reply.done_reason, service);
}
