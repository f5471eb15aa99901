import { isIP } from 'node:net';
import { callTime, type HotatoError, VERSION } from '@hotato/base';
import { nameCallInHeaders } from '../../evidence/call-id.js';
import type { Connection, Line } from '../../transport.js';
import { defer, waitAtMost } from '../../waiting.js';
import { bracketed } from './address.js';
import { Dialog, type Identity, REPLY_MS } from './dialog.js';
import { sendWithDigest } from './digest.js';
import { cannotCall, describeLinkFault, describeRinging, describeSdpFault, NO_RTP } from './faults.js';
import { ALLOWED, HARMLESS, InCall } from './in-call.js';
import { NO_REPLY_MS, readCode } from './link.js';
import type { Hop } from './lookup.js';
import type { Media } from './media.js';
import { openMedia } from './media.js';
import { readTag, type SipRequest, type SipResponse } from './message.js';
import { Descriptions, hasDescription } from './sdp.js';
import { SESSION_SEC } from './session-timer.js';
import type { SipEndpoint } from './sip-call.js';
import {
  createBranch,
  type Outgoing,
  type OutgoingReply,
  type Pending,
  Transactions,
  toCompanion,
} from './transactions.js';

const RING_SEC = 30;
/** How long a CANCEL is held back for a first response, without which it may overtake its INVITE. */
const HOLD_CANCEL_MS = 500;

/** How a try at one server ended, short of an error that no other server would put right. */
export type AttemptOutcome =
  | { readonly kind: 'answered'; readonly connection: Connection }
  | { readonly kind: 'refused'; readonly response: SipResponse }
  | { readonly kind: 'unreachable'; readonly error: HotatoError };

/** One try at one server. Whatever it has begun, `close` ends. */
export class Attempt {
  readonly #endpoint: SipEndpoint;
  readonly #identity: Identity;
  readonly #line: Line;
  readonly #signal: AbortSignal;
  readonly #transactions: Transactions;
  /** By the agent's tag. A proxy that rings several phones may pass on several answers, and the first is kept. */
  readonly #dialogs = new Map<string | undefined, Dialog>();
  readonly #interrupted = defer<undefined>();
  #media: Media | undefined;
  #descriptions: Descriptions | undefined;
  #inCall: InCall | undefined;
  #problem: string | undefined;
  #fault: string | undefined;
  #early: SipResponse | undefined;
  #closing: Promise<void> | undefined;

  constructor(endpoint: SipEndpoint, server: Hop, identity: Identity, line: Line, signal: AbortSignal) {
    this.#endpoint = endpoint;
    this.#identity = identity;
    this.#line = line;
    this.#signal = signal;
    this.#transactions = new Transactions(endpoint, server, identity.callId, {
      onRequest: (request, reply) => this.#takeRequest(request, reply),
      onFault: (code) => this.#takeFault(code),
    });
    signal.addEventListener('abort', () => this.#interrupted.resolve(undefined));
  }

  async place(): Promise<AttemptOutcome> {
    const { publicAddress, ports, encoding } = this.#endpoint;
    const address = await this.#transactions.open(this.#signal).catch((error) => this.#takeFault(readCode(error)));
    if (!address) return this.#explainSilence();
    const media = await openMedia(this.#line, address, { ports });
    this.#media = media;
    this.#descriptions = new Descriptions(
      { address: publicAddress ?? address, port: media.port },
      isIP(address),
      encoding,
    );

    let response = await this.#invite(SESSION_SEC);
    const leastSec = response?.status === 422 && Number.parseInt(response.headers['min-se'] ?? '', 10);
    if (leastSec) response = await this.#invite(leastSec);
    if (!response) return this.#explainSilence();
    if (response.status >= 300) return { kind: 'refused', response };
    this.#signal.throwIfAborted();
    if (this.#problem) throw cannotCall(this.#endpoint, `it answered, but ${this.#problem}`);
    const connection: Connection = {
      send: (frame) => media.send(frame),
      get holdKey(): Connection['holdKey'] {
        return media.holdKey;
      },
      listHolds: media.listHolds,
      explainSilence: () => (media.hasHeard ? undefined : NO_RTP),
      close: () => this.close(),
    };
    return { kind: 'answered', connection };
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      await this.#inCall?.stop();
      await Promise.all([this.#media?.close(), ...[...this.#dialogs.values()].map((dialog) => dialog.hangUp())]);
      await this.#transactions.close();
    })();
    return this.#closing;
  }

  get #contact(): string {
    const { uri, server } = this.#endpoint;
    if (uri.startsWith('sips:')) return `<sips:hotato@${this.#transactions.hostAndPort}>`;
    return `<sip:hotato@${this.#transactions.hostAndPort};transport=${server.transport}>`;
  }

  #invite(sessionSec: number): Promise<SipResponse | undefined> {
    const { uri, from, proxy, server, headers = {}, ringTimeout = RING_SEC } = this.#endpoint;
    const { callId } = this.#line;
    const own = {
      ...{ Contact: this.#contact, Allow: ALLOWED, 'User-Agent': `hotato/${VERSION}` },
      // If the caller's process is killed, these two end the ringing and the call.
      Expires: String(Math.ceil(ringTimeout) + 5),
      ...{ Supported: 'timer', 'Session-Expires': String(sessionSec) },
      ...(sessionSec !== SESSION_SEC && { 'Min-SE': String(sessionSec) }),
      ...(callId && nameCallInHeaders(callId)),
    };
    const given = Object.keys(headers).map((name) => name.toLowerCase());
    const kept = Object.entries(own).filter(([name]) => !given.includes(name.toLowerCase()));
    const route = `sip:${bracketed(server.host)}${server.hasPort ? `:${server.port}` : ''};transport=${server.transport};lr`;
    const build = (): Outgoing => ({
      ...{ method: 'INVITE', uri, sequence: ++this.#identity.sequence, branch: createBranch() },
      ...{ from: `<${from}>;tag=${this.#identity.tag}`, to: `<${uri.replace(/;transport=\w+/i, '')}>` },
      routes: proxy ? [route] : [],
      headers: { ...Object.fromEntries(kept), ...headers },
      body: this.#descriptions?.latest,
    });
    return sendWithDigest(this.#endpoint, build, (invite) => this.#ring(invite, ringTimeout));
  }

  /** Undefined if the server never replied. */
  async #ring(invite: Outgoing, limitSec: number): Promise<SipResponse | undefined> {
    this.#signal.throwIfAborted();
    const pending = this.#transactions.send(invite, (response) => this.#takeResponse(invite, response));
    const wait = (response: Promise<SipResponse>, limitMs: number): Promise<SipResponse | undefined> =>
      waitAtMost(Promise.race([response, this.#interrupted.promise]), limitMs);
    const first = await wait(pending.first, NO_REPLY_MS);
    const final = first && (await wait(pending.final, 1000 * limitSec));
    if (final) return final;
    if (first || this.#fault !== 'ECONNREFUSED') await this.#cancel(invite, pending);
    this.#signal.throwIfAborted();
    if (!first && this.#dialogs.size === 0) return undefined;
    const why = this.#fault && describeLinkFault(this.#endpoint, this.#fault);
    throw cannotCall(this.#endpoint, why ?? describeRinging(limitSec, this.#early !== undefined));
  }

  /** An answer that crosses the CANCEL is acknowledged as any other is, and `close` then hangs up. */
  async #cancel(invite: Outgoing, pending: Pending): Promise<void> {
    pending.stopRepeating();
    // The INVITE may have arrived although no response did, so the CANCEL is sent in the end either way.
    const hasResponse = await waitAtMost(pending.first, HOLD_CANCEL_MS);
    if (!hasResponse) this.#transactions.sendOnce(toCompanion(invite, 'CANCEL'));
    const first = await waitAtMost(pending.first, 2 * HOLD_CANCEL_MS);
    if (!first || (await waitAtMost(pending.final, 0))) return;
    this.#transactions.send(toCompanion(invite, 'CANCEL'));
    await waitAtMost(pending.final, REPLY_MS);
  }

  #explainSilence(): AttemptOutcome {
    this.#signal.throwIfAborted();
    const code = this.#transactions.hasHeardNonsense ? 'NOT_SIP' : (this.#fault ?? 'ETIMEDOUT');
    return { kind: 'unreachable', error: cannotCall(this.#endpoint, describeLinkFault(this.#endpoint, code)) };
  }

  #takeResponse(invite: Outgoing, response: SipResponse): void {
    if (response.status < 200 && hasDescription(response.body)) this.#early = response;
    if (response.status < 200 || response.status >= 300) return;
    const tag = readTag(response.headers.to);
    const known = this.#dialogs.get(tag);
    const dialog = known ?? new Dialog(this.#transactions, this.#endpoint, this.#identity, invite, response);
    this.#dialogs.set(tag, dialog);
    dialog.acknowledge(invite);
    if (known) return;
    if (this.#dialogs.size > 1 || this.#closing) void dialog.hangUp();
    else this.#begin(dialog, response);
  }

  /** Until now the audio has had no terms, so ringback and announcements were never played. */
  #begin(dialog: Dialog, answer: SipResponse): void {
    const [media, descriptions] = [this.#media as Media, this.#descriptions as Descriptions];
    const terms = descriptions.takeAnswer(hasDescription(answer.body) ? answer.body : (this.#early?.body ?? ''));
    if (typeof terms === 'string') this.#problem = describeSdpFault(terms);
    else media.agree(terms);
    this.#inCall = new InCall({ dialog, line: this.#line, media, descriptions, contact: this.#contact }, answer);
  }

  #takeRequest(request: SipRequest, reply: (reply: OutgoingReply) => void): void {
    const { method, headers, body } = request;
    const dialog = readTag(headers.to) === this.#identity.tag ? this.#dialogs.get(readTag(headers.from)) : undefined;
    const isCurrent = dialog && !dialog.isOver && !this.#closing && dialog === this.#dialogs.values().next().value;
    if (isCurrent) this.#inCall?.take(request, reply);
    else if (method === 'ACK') return;
    else if (HARMLESS.includes(method) || (dialog && method === 'BYE')) reply({ status: 200 });
    else if (this.#dialogs.size > 0) reply({ status: 481 });
    else reply({ status: method === 'UPDATE' && !hasDescription(body) ? 200 : 491 });
    if (method === 'BYE') dialog?.end();
  }

  #takeFault(code: string): void {
    this.#fault ??= code;
    this.#interrupted.resolve(undefined);
    if (!this.#inCall || this.#closing) return;
    this.#line.fail(
      `The call to the agent broke at ${callTime(this.#line.now)}: ${describeLinkFault(this.#endpoint, code)}`,
    );
  }
}
