import { defer, waitAtMost } from '../../waiting.js';
import { toServer } from './address.js';
import { sendWithDigest } from './digest.js';
import type { Hop } from './lookup.js';
import { readAddresses, readFirstUri, readUri, type SipRequest, type SipResponse } from './message.js';
import type { SipEndpoint } from './sip-call.js';
import { createBranch, type Outgoing, type Transactions } from './transactions.js';

/** Long enough for a request to be sent four times over UDP. */
export const REPLY_MS = 4000;

/** What every request of one call shares, whichever server it goes to. */
export interface Identity {
  readonly callId: string;
  readonly tag: string;
  /** That of the last request. */
  sequence: number;
}

type Content = Pick<Outgoing, 'headers' | 'body'>;

/** An answered call, and the route to whoever answered it. */
export class Dialog {
  /** The sequence number of the agent's last request. */
  remoteSequence = -1;
  isOver = false;
  readonly #ended = defer();
  readonly #transactions: Transactions;
  readonly #endpoint: SipEndpoint;
  readonly #identity: Identity;
  readonly #parties: Pick<Outgoing, 'from' | 'to'>;
  readonly #routes: readonly string[];
  readonly #acks = new Map<number, Outgoing>();
  #target: string;
  #leaving: Promise<unknown> | undefined;

  constructor(
    transactions: Transactions,
    endpoint: SipEndpoint,
    identity: Identity,
    invite: Outgoing,
    answer: SipResponse,
  ) {
    this.#transactions = transactions;
    this.#endpoint = endpoint;
    this.#identity = identity;
    this.#parties = { from: invite.from, to: answer.headers.to as string };
    this.#routes = readAddresses(answer.headers['record-route'])
      .map(({ uri }) => uri)
      .reverse();
    this.#target = invite.uri;
    this.retarget(answer);
  }

  /** Settles when either side has hung up. */
  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  retarget({ headers }: SipRequest | SipResponse): void {
    const uri = readFirstUri(headers.contact);
    if (uri && readUri(uri)) this.#target = uri;
  }

  /** Call it for each repeat of a 2xx too. An agent may not greet until it has the ACK, so that takes every way at once. */
  acknowledge({ sequence, credentials }: Outgoing): void {
    const ack = this.#acks.get(sequence) ?? { ...this.#build('ACK', sequence), credentials };
    this.#acks.set(sequence, ack);
    this.#transactions.sendOnce(ack, { toServerToo: true });
  }

  /** Undefined if no final response came. */
  request(method: string, content: Content = {}): Promise<SipResponse | undefined> {
    return sendWithDigest(
      this.#endpoint,
      () => ({ ...this.#build(method, ++this.#identity.sequence), ...content }),
      (request) => {
        const { final } = this.#transactions.send(request, ({ status }) => {
          if (method === 'INVITE' && status >= 200 && status < 300) this.acknowledge(request);
        });
        return waitAtMost(Promise.race([final, this.ended.then(() => undefined)]), REPLY_MS);
      },
    );
  }

  /** Notes that the agent has hung up. */
  end(): void {
    this.isOver = true;
    this.#ended.resolve();
  }

  async hangUp(): Promise<void> {
    if (!this.isOver) this.#leaving ??= this.request('BYE');
    await this.#leaving;
    this.end();
  }

  #build(method: string, sequence: number): Outgoing {
    const [first, ...others] = this.#routes;
    // A router from before RFC 3261 expects to find its own address where the agent's would be.
    const isStrict = first !== undefined && readUri(first)?.params.lr === undefined;
    return {
      ...{ method, sequence, branch: createBranch(), ...this.#parties },
      ...(isStrict ? { uri: first, routes: [...others, this.#target] } : { uri: this.#target, routes: this.#routes }),
      hop: this.#endpoint.proxy ? undefined : findHop(first ?? this.#target),
    };
  }
}

function findHop(address: string): Hop | undefined {
  const uri = readUri(address);
  const server = uri && toServer(uri);
  return server?.transport === 'udp' ? server : undefined;
}
