import { type Entry, readStamp } from '@hotato/conversation';
import type { Platform } from '@hotato/schema';
import type { Client } from './client.js';

/** All that is particular to one platform. Times are seconds since 1970. */
export interface Vendor {
  readonly name: Platform;
  readonly title: string;
  readonly baseUrl: string;
  readonly keyVariable: string;
  /** Set where a key works only with its account's id. */
  readonly accountVariable?: string;
  /** Whether its recordings are documented as one mix of both parties. */
  readonly isMono?: boolean;
  readonly agentFilter?: 'optional' | 'required';
  /** Set where its API gives an agent's settings. */
  readonly agents?: AgentApi;
  headers(key: string, account?: string): Record<string, string>;
  /** One page of calls, newest first. */
  list(client: Client, query: Query): Promise<CallListPage>;
  /** Where the id that a user knows a call by is not the one that `get` takes. */
  findIds?(client: Client, id: string): Promise<string[]>;
  get(client: Client, id: string): Promise<Details>;
  /** A message for a 400 whose cause only the reply's text gives. It must quote nothing of that text. */
  explainBadRequest?(reply: string, url: URL): string | undefined;
  /** Undefined for a body that is not this platform's. */
  webhook(body: Entry): WebhookEvent | undefined;
}

/** `read` and `update` are paths that take an id after a slash. */
export interface AgentApi {
  /** What the vendor calls an agent. */
  readonly noun: 'assistant' | 'agent';
  readonly read: string;
  readonly idKey: string;
  /** It is only ever shown. */
  readonly update?: string;
  readonly copy?: CopyApi;
}

export interface CopyApi {
  readonly create: string;
  readonly nameKey: string;
  /** The dotted paths of what the vendor sets itself, and refuses in a new agent. */
  readonly serverOwned: readonly string[];
  /** What a copy has in common with its original, and what it lacks. */
  readonly shared: readonly string[];
}

export interface Query {
  readonly since: number;
  readonly agentId?: string;
  /** The `next` of the page before. */
  readonly cursor?: string;
}

export interface CallListPage {
  readonly calls: readonly { readonly id: string; readonly startedAt?: number }[];
  readonly next?: string;
}

export interface Details {
  readonly isOver: boolean;
  readonly startedAt?: number;
  /** Each is a path of the API, or a whole URL. */
  readonly audio: { readonly stereo?: string; readonly mono?: string };
  /** Set only where the platform settles it. */
  readonly callerChannel?: 0 | 1;
  /** The transcript and tool calls, in any format that `readEvidence` knows. */
  readonly log?: object;
  /** A transcript that is good only for who spoke when. */
  readonly timingLog?: object;
  readonly unreadActions?: unknown;
}

interface WebhookEvent {
  readonly isEndOfCall: boolean;
  readonly id?: string;
}

export const PAGE_SIZE = 100;

export const bearer = (key: string): Record<string, string> => ({ authorization: `Bearer ${key}` });

export const toIsoTime = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString();

/** Undefined for a number that no date has. */
export const keepIfTime = (seconds: number | undefined): number | undefined =>
  seconds !== undefined && seconds >= 0 && seconds < Date.UTC(10_000, 0) / 1000 ? seconds : undefined;

/** A reply without its list must not pass for an account with no calls. */
export function readList(list: Entry): Entry[] {
  if (!list.isList) throw list.fault('is not a list of calls. Check --base-url, or update hotato');
  return list.items();
}

/** The calls of a page, given the keys under which each has its id and its start. */
export const readCalls = (list: Entry, idKey: string, startKey: string, readTime = readStamp): CallListPage['calls'] =>
  readList(list).map((call) => ({ id: call.get(idKey).text(), startedAt: keepIfTime(readTime(call.get(startKey))) }));

/** The cursor of a list that is paged by position. */
export function offsetAfter(cursor: string | undefined, count: number, total: Entry): string | undefined {
  const offset = Number(cursor ?? 0) + count;
  return count > 0 && offset < (total.optionalNumber() ?? Infinity) ? String(offset) : undefined;
}
