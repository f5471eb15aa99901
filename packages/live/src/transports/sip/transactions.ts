import { randomBytes } from 'node:crypto';
import { defer } from '../../waiting.js';
import { bracketed } from './address.js';
import { openLink, type SipLink } from './link.js';
import type { Hop } from './lookup.js';
import { type Headers, readMessage, type SipRequest, type SipResponse, writeMessage } from './message.js';
import type { SipEndpoint } from './sip-call.js';

/** RFC 3261's T1 and T2, and 64 times T1. */
const FIRST_REPEAT_MS = 500;
const LONGEST_REPEAT_MS = 4000;
const STOP_REPEATING_MS = 32_000;
/** Twice as many as one for each second of the longest call. */
const MAX_MESSAGES = 2000;

const PHRASES = {
  200: 'OK',
  202: 'Accepted',
  400: 'Bad Request',
  405: 'Method Not Allowed',
  481: 'Call/Transaction Does Not Exist',
  488: 'Not Acceptable Here',
  491: 'Request Pending',
  500: 'Server Internal Error',
} as const;

export interface Outgoing {
  readonly method: string;
  readonly uri: string;
  readonly sequence: number;
  /** Names the transaction. A CANCEL, and the ACK of a refusal, have their INVITE's. */
  readonly branch: string;
  readonly from: string;
  readonly to: string;
  readonly routes: readonly string[];
  /** Where it goes, if not to the server. */
  readonly hop?: Hop;
  readonly credentials?: Headers;
  readonly headers?: Headers;
  readonly body?: string;
}

export interface OutgoingReply {
  readonly status: keyof typeof PHRASES;
  readonly headers?: Headers;
  readonly body?: string;
}

/** A request that has been sent. */
export interface Pending {
  readonly first: Promise<SipResponse>;
  readonly final: Promise<SipResponse>;
  stopRepeating(): void;
}

export interface TransactionEvents {
  /** Each request comes once, however often it is sent. An ACK needs no reply. */
  onRequest(request: SipRequest, reply: (reply: OutgoingReply) => void): void;
  /** `code` is the link's, or `FLOOD`. */
  onFault(code: string): void;
}

export const createToken = (): string => randomBytes(8).toString('hex');

export const createBranch = (): string => `z9hG4bK${createToken()}`;

/** With one call on a link and one counter for its requests, these tell every transaction apart. */
const toKey = ({ sequence, method }: Pick<Outgoing, 'sequence' | 'method'>): string => `${sequence} ${method}`;

/** Sends one call's requests and replies until they get through, and matches what comes back. */
export class Transactions {
  /** Whether the server has sent something that is not SIP. */
  hasHeardNonsense = false;
  readonly #endpoint: SipEndpoint;
  readonly #server: Hop;
  readonly #callId: string;
  readonly #listener: TransactionEvents;
  readonly #awaited = new Map<string, (response: SipResponse) => void>();
  readonly #replies = new Map<string, Buffer>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #link: SipLink | undefined;
  #messages = 0;

  constructor(endpoint: SipEndpoint, server: Hop, callId: string, listener: TransactionEvents) {
    this.#endpoint = endpoint;
    this.#server = server;
    this.#callId = callId;
    this.#listener = listener;
  }

  /** It gives the address that it is bound to. */
  async open(signal: AbortSignal): Promise<string> {
    this.#link = await openLink(
      this.#endpoint,
      this.#server,
      { onMessage: (bytes, from) => this.#receive(bytes, from), onFault: (code) => this.#listener.onFault(code) },
      signal,
    );
    return this.#link.local.host;
  }

  /** Where the agent is told to reach the caller. */
  get hostAndPort(): string {
    const { host = '', port } = this.#link?.local ?? {};
    return `${bracketed(this.#endpoint.publicAddress ?? host)}:${port}`;
  }

  /** `onResponse` is called for repeats too, since each 2xx to an INVITE has to be acknowledged. */
  send(request: Outgoing, onResponse?: (response: SipResponse) => void): Pending {
    const [key, isInvite] = [toKey(request), request.method === 'INVITE'];
    const [first, final] = [defer<SipResponse>(), defer<SipResponse>()];
    const stopRepeating = (): void => clearTimeout(this.#timers.get(key));
    this.#awaited.set(key, (response) => {
      const { status, headers } = response;
      if (isInvite || status >= 200) stopRepeating();
      if (isInvite && status >= 300) this.sendOnce({ ...toCompanion(request, 'ACK'), to: headers.to as string });
      onResponse?.(response);
      first.resolve(response);
      if (status >= 200) final.resolve(response);
    });
    this.sendOnce(request);
    if (this.#endpoint.server.transport === 'udp')
      this.#repeat(key, () => this.sendOnce(request, { toServerToo: true }), isInvite ? Infinity : LONGEST_REPEAT_MS);
    return { first: first.promise, final: final.promise, stopRepeating };
  }

  /** An agent behind NAT or in a container may name an address that leads nowhere, whereas the server is known to listen. */
  sendOnce(request: Outgoing, { toServerToo = false } = {}): void {
    const { method, uri, sequence, branch, hop = this.#server } = request;
    const { transport } = this.#endpoint.server;
    const headers = {
      Via: `SIP/2.0/${transport.toUpperCase()} ${this.hostAndPort};branch=${branch};rport`,
      ...{ Route: request.routes.map((route) => `<${route}>`), 'Max-Forwards': '70' },
      ...{ From: request.from, To: request.to, 'Call-ID': this.#callId, CSeq: `${sequence} ${method}` },
      ...{ ...request.headers, ...request.credentials },
    };
    const bytes = writeMessage(`${method} ${uri} SIP/2.0`, headers, request.body);
    this.#link?.send(bytes, hop);
    if (toServerToo && transport === 'udp' && !this.#isServer(hop)) this.#link?.send(bytes, this.#server);
  }

  async close(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    for (const timer of this.#timers.values()) clearTimeout(timer);
    await link?.close();
  }

  #isServer({ host, port }: Hop): boolean {
    return host === this.#server.host && port === this.#server.port;
  }

  #repeat(key: string, send: () => void, longestMs: number, waitMs = FIRST_REPEAT_MS, totalMs = waitMs): void {
    clearTimeout(this.#timers.get(key));
    if (!this.#link || totalMs > STOP_REPEATING_MS) return;
    const nextMs = Math.min(2 * waitMs, longestMs);
    const timer = setTimeout(() => {
      send();
      this.#repeat(key, send, longestMs, nextMs, totalMs + nextMs);
    }, waitMs);
    this.#timers.set(key, timer);
  }

  #receive(bytes: Buffer, from: Hop): void {
    // A port that is open to the world gets strangers' messages, and they must not end a call.
    if (!this.#link || !(this.#isServer(from) || bytes.includes(this.#callId))) return;
    if (++this.#messages === MAX_MESSAGES) this.#listener.onFault('FLOOD');
    if (this.#messages >= MAX_MESSAGES) return;
    const message = readMessage(bytes);
    const isOurs = message?.headers['call-id'] === this.#callId;
    if (!message) this.hasHeardNonsense ||= bytes.toString().trim() !== '';
    else if (message.status !== undefined) isOurs && this.#awaited.get(toKey(message))?.(message);
    else if (isOurs) this.#takeRequest(message, from);
    else if (message.method !== 'ACK')
      this.#link.send(writeReply(message, { status: message.method === 'OPTIONS' ? 200 : 481 }), from);
  }

  #takeRequest(request: SipRequest, from: Hop): void {
    const { sequence, method, headers } = request;
    const [key, untilAck] = [`${toKey(request)} ${headers.from}`, `${sequence} reply`];
    const sent = this.#replies.get(key);
    if (sent) return void this.#link?.send(sent, from);
    if (method === 'ACK') clearTimeout(this.#timers.get(untilAck));
    this.#listener.onRequest(request, (reply) => {
      const bytes = writeReply(request, reply);
      const send = (): void => this.#link?.send(bytes, from);
      this.#replies.set(key, bytes);
      send();
      if (method === 'INVITE') this.#repeat(untilAck, send, LONGEST_REPEAT_MS);
    });
  }
}

/** The CANCEL of an INVITE, or the ACK of its refusal. */
export const toCompanion = (invite: Outgoing, method: 'CANCEL' | 'ACK'): Outgoing => ({
  ...{ ...invite, method },
  ...{ credentials: undefined, headers: undefined, body: undefined },
});

function writeReply({ headers }: SipRequest, { status, headers: more, body }: OutgoingReply): Buffer {
  const to = /;\s*tag=/i.test(headers.to as string) ? headers.to : `${headers.to};tag=${createToken()}`;
  const echoed = { Via: headers.via, From: headers.from, To: to, 'Call-ID': headers['call-id'], CSeq: headers.cseq };
  return writeMessage(`SIP/2.0 ${status} ${PHRASES[status]}`, { ...echoed, ...more }, body);
}
