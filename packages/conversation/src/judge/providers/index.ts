import { HotatoError } from '@hotato/base';
import { type Deadline, egressRefused, inTime, resolveEndpoint } from '@hotato/base/http';
import type { Chat, ChatService } from './chat.js';
import { askOllama, isCloudModel } from './ollama.js';
import { askOpenAi } from './openai.js';

const PROVIDERS = {
  ollama: { ask: askOllama, path: 'api/chat', usualEndpoint: 'http://127.0.0.1:11434' },
  openai: { ask: askOpenAi, path: 'chat/completions', usualEndpoint: undefined },
} as const;

export interface ChatServer {
  readonly provider: keyof typeof PROVIDERS;
  readonly endpoint?: string;
  readonly model?: string;
  readonly egressOptIn?: boolean;
}

/** Refuses a wrong endpoint, and a server or model that is off this machine without the opt-in. It connects to nothing. */
export function locateChatModel(server: ChatServer, service: ChatService): URL {
  const { path, usualEndpoint } = PROVIDERS[server.provider];
  const { endpoint = usualEndpoint, model, egressOptIn } = server;
  if (endpoint === undefined) {
    throw new HotatoError(
      'missing_input',
      `The openai provider needs a base URL, which usually ends in /v1. Give it with ${service.endpointOption}.`,
    );
  }
  const url = resolveEndpoint({ endpoint, egressOptIn }, path, service);
  if (!egressOptIn && model && isCloudModel(model))
    throw egressRefused(`The model ${model} is not on this machine`, service);
  return url;
}

/** The text of the model's answer. Every failure is worded for `service`. */
export async function askChatModel(request: ChatServer & Chat & Deadline, service: ChatService): Promise<string> {
  const url = locateChatModel(request, service);
  return inTime((signal) => PROVIDERS[request.provider].ask(url, request, signal, service), request, service);
}
