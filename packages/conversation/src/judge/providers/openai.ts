import { isRecord } from '@hotato/base';
import { isBadRequest, post, readJsonReply } from '@hotato/base/http';
import { type Chat, type ChatService, readChatAnswer } from './chat.js';

export async function askOpenAi(url: URL, chat: Chat, signal: AbortSignal, service: ChatService): Promise<string> {
  const { model, messages, schema, temperature } = chat;
  const format = { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } };
  let reply = await post({ url, body: { model, messages, temperature, response_format: format }, signal }, service);
  // Reasoning models refuse a temperature, and some servers a schema. The prompt alone describes the answer too.
  if (isBadRequest(reply)) reply = await post({ url, body: { model, messages }, signal }, service);
  const { choices } = readJsonReply(reply, service);
  const choice = Array.isArray(choices) && isRecord(choices[0]) ? choices[0] : {};
  return readChatAnswer(choice.message, choice.finish_reason, service);
}
