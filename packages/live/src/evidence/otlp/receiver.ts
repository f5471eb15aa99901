import type { Server } from 'node:http';
import { HotatoError } from '@hotato/base';
import type { ExportedSpan } from '@hotato/conversation';
import { uptime } from '../../clock.js';
import { findCallDigits, readCallDigits } from '../call-id.js';
import { share } from '../open-calls.js';
import { type Inbox, listenForSpans } from './server.js';

const MAX_SPANS = 200_000;
const MAX_HELD_MB = 256;
/** Of calls that have closed, enough is kept to know their late spans. */
const MAX_REMEMBERED = 10_000;
const SAME_ID = 'Two different spans have the same id. Give each its own, and do not mock Math.random in the agent.';

/** A span as it was received. */
export interface ReceivedSpan extends Omit<ExportedSpan, 'texts' | 'json'> {
  /** On the process's own clock, which fake timers leave alone. */
  readonly arrivedSec: number;
  /** How long after its end it came. */
  readonly lagSec: number;
  /** The calls whose id is the whole value of one of its attributes, by their digits. */
  readonly marks: readonly string[];
  /** The calls whose id is anywhere in its attributes, as in an address or a tool's result. */
  readonly mentions: readonly string[];
  /** Dropped once no open call can want it. */
  content?: { readonly json: object; readonly bytes: number };
}

export const toKey = (traceId: string, id: string): string => `${traceId}/${id}`;

/** One call's place at a receiver. */
export interface Subscription {
  readonly joinedSec: number;
  /** Why an export was refused while it was open, if one was. */
  loss?: string;
}

/** The spans that came to one port. It listens while any call has joined it. */
export class Receiver implements Inbox {
  /** By trace and id, so that a retried export adds nothing. */
  readonly arrivals = new Map<string, ReceivedSpan>();
  readonly #members = new Set<Subscription>();
  /** Goes up with each change to the arrivals. */
  version = 0;
  readonly #port: number;
  #server: Promise<Server> | undefined;
  #closed: Promise<unknown> = Promise.resolve();
  #held = { spans: 0, bytes: 0 };

  constructor(port: number) {
    this.#port = port;
  }

  async join(): Promise<Subscription> {
    const member = { joinedSec: uptime() };
    this.#members.add(member);
    this.#server ??= this.#closed.then(() => listenForSpans(this.#port, this));
    await this.#server.catch(async (error: unknown) => {
      await this.leave(member);
      throw error;
    });
    return member;
  }

  async leave(member: Subscription): Promise<void> {
    this.#members.delete(member);
    this.#forget();
    if (this.#members.size > 0 || !this.#server) return;
    this.#closed = this.#server.then(stop, () => {});
    this.#server = undefined;
    await this.#closed;
  }

  add(spans: readonly ExportedSpan[], bytes: number): void {
    if (this.#held.spans + spans.length > MAX_SPANS || this.#held.bytes + bytes > MAX_HELD_MB * 2 ** 20) {
      throw new HotatoError(
        'input_too_large',
        `The open calls have over 200,000 spans, or over ${MAX_HELD_MB} MB of them. Export fewer kinds of span.`,
      );
    }
    for (const { texts, json, ...span } of spans) {
      const key = toKey(span.traceId, span.id);
      const known = this.arrivals.get(key);
      if (known && known.startMs !== span.startMs) this.noteLoss(SAME_ID);
      if (known) continue;
      const [marks, mentions] = [texts.flatMap((text) => readCallDigits(text) ?? []), texts.flatMap(findCallDigits)];
      const content = { json, bytes: bytes / spans.length };
      const lagSec = Math.max(0, (Date.now() - span.endMs) / 1000);
      this.arrivals.set(key, { ...span, marks, mentions, arrivedSec: uptime(), lagSec, content });
      this.#held = { spans: this.#held.spans + 1, bytes: this.#held.bytes + content.bytes };
      this.version++;
    }
  }

  noteLoss(cause: string): void {
    for (const member of this.#members) member.loss ??= cause;
  }

  #forget(): void {
    const oldestSec = Math.min(...[...this.#members].map(({ joinedSec }) => joinedSec));
    let surplus = this.arrivals.size - MAX_REMEMBERED;
    for (const [key, arrival] of this.arrivals) {
      if (arrival.arrivedSec >= oldestSec) break;
      if (arrival.content)
        this.#held = { spans: this.#held.spans - 1, bytes: this.#held.bytes - arrival.content.bytes };
      arrival.content = undefined;
      if (surplus-- > 0) this.arrivals.delete(key);
    }
    this.version++;
  }
}

function stop(server: Server): Promise<unknown> {
  return new Promise((resolve) => server.close(resolve).closeAllConnections());
}

export const receiverOn = (port: number): Receiver => share(`otlp:${port}`, () => new Receiver(port));
