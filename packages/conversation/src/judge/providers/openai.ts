import { isRecord } from '@hotato/base';
import type { JudgeRequest } from '../options.js';
import { bodyOf, postJson, textOf } from './http.js';

export async function askOpenAi(url: URL, request: JudgeRequest): Promise<string> {
  const { model, messages, schema, temperature, signal } = request;
  const format = { type: 'json_schema', json_schema: { name: 'vote', strict: true, schema } };
  let reply = await postJson(url, { model, messages, temperature, response_format: format }, signal);
  // Reasoning models refuse a temperature, and some servers a schema. The prompt alone describes the answer too.
  if (reply.status === 400 || reply.status === 422) reply = await postJson(url, { model, messages }, signal);
  const { choices } = bodyOf(reply, url);
  const choice = Array.isArray(choices) && isRecord(choices[0]) ? choices[0] : {};
  return textOf(choice.message, choice.finish_reason);
}
