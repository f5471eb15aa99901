import { clipped, HotatoError, isLoopback, type OptionRule, oneLine } from '@hotato/base';
import { CLIENT_TOOLS, type ToolHandler } from './client-tools.js';

/** `readKey` checks it, and never shows the value. */
export const API_KEY: OptionRule = { accepts: () => true, wanted: 'a key' };

const BASE_URL: OptionRule = {
  accepts(value) {
    const url = URL.canParse(String(value)) ? new URL(String(value)) : undefined;
    return url !== undefined && isPrivate(url) && `${url.username}${url.password}${url.search}${url.hash}` === '';
  },
  wanted:
    'an https:// or wss:// URL with no password or query (it is sent your key, so http:// and ws:// are only for this machine)',
};

/** Fewer characters than this give nothing of a key away. */
const TELLING_LENGTH = 8;
const MAX_READ_CHARACTERS = 2000;
const MAX_SHOWN_CHARACTERS = 300;
const SECRET_FIELD = /authori[sz]ation|key|token|secret|password|signature/i;

/** Whether what is sent there is safe from anyone on the way. */
export const isPrivate = (url: URL): boolean =>
  /^(http|ws)s:$/.test(url.protocol) || (/^(http|ws):$/.test(url.protocol) && isLoopback(url));

export function joinUrl(scheme: 'http' | 'ws', baseUrl: string, path: string, query: Record<string, string> = {}): URL {
  const url = new URL(new URL(baseUrl).href.replace(/^(http|ws)/, scheme));
  // The base may end with the version that the path begins with.
  url.pathname = `${url.pathname.replace(/\/+$/, '')}${path}`.replace('/v1/v1/', '/v1/');
  url.search = String(new URLSearchParams(query));
  return url;
}

/** The text of a key, or nothing if there is none. */
export const findKey = (given: unknown, variable: string): string =>
  String(given ?? process.env[variable] ?? '').trim();

export function requireKey(owner: string, given: unknown, variable: string, kind = 'API key'): string {
  const key = findKey(given, variable);
  if (/^[!-~]+$/.test(key)) return key;
  throw new HotatoError(
    'missing_input',
    `${owner} needs your ${kind}. Set ${variable}, or give "apiKey". It does not read the key that "connect" stored.`,
  );
}

/** Settings may hold the keys of other services, such as a model's or an MCP server's. */
export function listSecrets(settings: object): string[] {
  return Object.entries(settings).flatMap(([field, value]) => {
    if (typeof value !== 'string') return Object(value) === value ? listSecrets(value) : [];
    return SECRET_FIELD.test(field) && value.length >= TELLING_LENGTH ? value : [];
  });
}

/** A vendor may echo a key whole, cut short, or with stars for its middle. */
function hideKeys(said: string, secrets: readonly string[]): string {
  const isTelling = (word: string): boolean =>
    Array.from(word.slice(TELLING_LENGTH - 1), (_, at) => word.slice(at, at + TELLING_LENGTH)).some((piece) =>
      secrets.some((secret) => secret.includes(piece)),
    );
  return secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '[key]'), said)
    .slice(0, MAX_READ_CHARACTERS)
    .replace(/[\w*+=~%-]+/g, (word) => (/\w-?\*{3}/.test(word) || isTelling(word) ? '[key]' : word));
}

/** A vendor's own words, fit for a message. */
export const quote = (said: unknown, secrets: readonly string[]): string =>
  typeof said === 'string' ? clipped(oneLine(hideKeys(said, secrets)).trim(), MAX_SHOWN_CHARACTERS) : '';

/** What `elevenLabsCall`, `deepgramCall` and `openaiRealtimeCall` all take. */
export interface HostedOptions {
  /** The default is `ELEVENLABS_API_KEY`, `DEEPGRAM_API_KEY` or `OPENAI_API_KEY`. */
  readonly apiKey?: string;
  /** The default is the vendor's own. It must be https:// or wss://, unless it is on this machine. */
  readonly baseUrl?: string;
  /** Answers the agent's client-side tools, by name. A tool with no handler fails. */
  readonly tools?: Readonly<Record<string, ToolHandler>>;
}

export const HOSTED_RULES: Record<keyof HostedOptions, OptionRule> = {
  apiKey: API_KEY,
  baseUrl: BASE_URL,
  tools: CLIENT_TOOLS,
};
