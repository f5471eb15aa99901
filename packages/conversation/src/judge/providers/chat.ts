import { isRecord } from '@hotato/base';
import { asSubject, type Service, unavailable } from '@hotato/base/http';

export interface ChatMessage {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

/** One question to a chat model. */
export interface Chat {
  readonly model: string;
  readonly messages: readonly ChatMessage[];
  /** The JSON Schema of the answer. Not every server keeps to it, so the messages should describe the answer too. */
  readonly schema: Readonly<Record<string, unknown>>;
  readonly temperature: number;
  /** Only Ollama is sent it, since some servers of the other kind refuse one. */
  readonly seed?: number;
}

export interface ChatService extends Service {
  /** What the model does to a call: "The model refused to judge this call". */
  readonly verb: string;
  /** Completes "Give it with …", of a base URL that is missing. */
  readonly endpointOption: string;
}

export const countBytes = (messages: readonly ChatMessage[]): number =>
  messages.reduce((bytes, { content }) => bytes + Buffer.byteLength(content), 0);

/** The text of a chat message, if the model finished it. */
export function readChatAnswer(message: unknown, stopReason: unknown, service: ChatService): string {
  if (!isRecord(message))
    throw unavailable(`${asSubject(service)}'s reply has no message. Check its provider and endpoint.`);
  if (message.refusal || stopReason === 'content_filter')
    throw unavailable(`The model refused to ${service.verb} this call. Try another model.`);
  if (stopReason === 'length')
    throw unavailable('The model ran out of tokens before it had answered. Try one with a larger context.');
  return typeof message.content === 'string' ? message.content : '';
}

export const withoutThoughts = (text: string): string => text.replace(/^\s*<think>.*?<\/think>/s, '').trim();

/** An object is never picked out of prose, where it could be one that the model quotes from the call. */
export function parseChatAnswer(text: string): unknown {
  const answer = withoutThoughts(text);
  try {
    return JSON.parse(/^```(?:json)?(.*)```$/is.exec(answer)?.[1] ?? answer);
  } catch {
    return undefined;
  }
}
