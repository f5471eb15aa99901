import { callTime } from '@hotato/base';
import type { Line, SpanReport } from '../../transport.js';
import { waitAtMost } from '../../waiting.js';
import type { Dialog } from './dialog.js';
import { describeSdpFault } from './faults.js';
import type { Media } from './media.js';
import { type Headers, readFirstUri, readUri, type SipRequest, type SipResponse } from './message.js';
import { isPhoneNumber, readDialled } from './numbers.js';
import { type Descriptions, hasDescription } from './sdp.js';
import { SessionTimer } from './session-timer.js';
import type { OutgoingReply } from './transactions.js';

export const ALLOWED = 'INVITE, ACK, CANCEL, BYE, OPTIONS, UPDATE, INFO, REFER, NOTIFY';
/** These change nothing, and need only a reply. A CANCEL is always too late, since an INVITE is answered at once. */
export const HARMLESS = ['OPTIONS', 'INFO', 'NOTIFY', 'CANCEL'];
/** An agent that has handed the call off usually hangs up itself. */
const HAND_OFF_MS = 1000;
const RETRY_REFRESH_SEC = 3;

export interface Answered {
  readonly dialog: Dialog;
  readonly line: Line;
  readonly media: Media;
  readonly descriptions: Descriptions;
  /** The value of the caller's Contact header. */
  readonly contact: string;
}

/** Acts on what the agent asks for once it has answered. */
export class InCall {
  readonly #call: Answered;
  readonly #timer = new SessionTimer((headers) => this.#refresh(headers));
  readonly #takesUpdate: boolean;
  /** The INVITE whose ACK will bring an answer. */
  #offeredIn: number | undefined;
  #isInviting = false;
  #handingOff: Promise<unknown> | undefined;

  constructor(call: Answered, answer: SipResponse) {
    this.#call = call;
    this.#takesUpdate = /\bUPDATE\b/.test(answer.headers.allow ?? '');
    this.#timer.takeResponse(answer);
  }

  take(request: SipRequest, reply: (reply: OutgoingReply) => void): void {
    if (request.method === 'ACK') return void this.#takeAck(request);
    const answer = this.#decide(request);
    reply(answer);
    if (answer.status === 202) this.#confirmHandOff(request);
  }

  async stop(): Promise<void> {
    this.#timer.stop();
    await this.#handingOff;
  }

  #decide(request: SipRequest): OutgoingReply {
    const { method, sequence } = request;
    const { dialog, line } = this.#call;
    if (method === 'BYE') line.hangUp();
    if (method === 'BYE' || HARMLESS.includes(method)) return { status: 200, headers: { Allow: ALLOWED } };
    if (sequence < dialog.remoteSequence) return { status: 500 };
    dialog.remoteSequence = sequence;
    if (method === 'INVITE' || method === 'UPDATE') return this.#renegotiate(request);
    if (method === 'REFER') return this.#handOff(request);
    line.ignore?.(method);
    return { status: 405, headers: { Allow: ALLOWED } };
  }

  #renegotiate(request: SipRequest): OutgoingReply {
    const { dialog, media, descriptions, contact } = this.#call;
    const [isInvite, isOffer] = [request.method === 'INVITE', hasDescription(request.body)];
    if (this.#isInviting && (isInvite || isOffer)) return { status: 491 };
    if (isOffer) {
      const terms = descriptions.takeOffer(request.body);
      // The call goes on as it was.
      if (typeof terms === 'string') return { status: 488 };
      media.agree(terms);
    } else if (isInvite) {
      this.#offeredIn = request.sequence;
      descriptions.offerAgain();
    }
    dialog.retarget(request);
    const headers = { Contact: contact, Allow: ALLOWED, ...this.#timer.takeRequest(request) };
    return { status: 200, headers, body: isInvite || isOffer ? descriptions.latest : undefined };
  }

  #takeAck({ sequence, body }: SipRequest): void {
    if (sequence !== this.#offeredIn) return;
    this.#offeredIn = undefined;
    this.#takeAnswer(body);
  }

  #takeAnswer(body: string): void {
    const { line, media, descriptions } = this.#call;
    const terms = descriptions.takeAnswer(body);
    if (typeof terms !== 'string') media.agree(terms);
    else if (terms !== 'none')
      line.fail(`At ${callTime(line.now)} the agent changed the call, and ${describeSdpFault(terms)}`);
  }

  #handOff(request: SipRequest): OutgoingReply {
    const { line, contact } = this.#call;
    const span = readHandOff(request);
    if (!span || this.#handingOff) return { status: span ? 491 : 400 };
    line.reportSpan?.(span);
    line.hangUp();
    return { status: 202, headers: { Contact: contact } };
  }

  /** The target is never dialled. The agent is told that it answered, as a carrier would tell it. */
  #confirmHandOff(request: SipRequest): void {
    const { dialog, contact } = this.#call;
    const headers = {
      ...{ Contact: contact, Event: `refer;id=${request.sequence}` },
      ...{ 'Subscription-State': 'terminated;reason=noresource', 'Content-Type': 'message/sipfrag' },
    };
    void dialog.request('NOTIFY', { headers, body: 'SIP/2.0 200 OK\r\n' });
    this.#handingOff = waitAtMost(dialog.ended, HAND_OFF_MS);
  }

  async #refresh(asked: Headers): Promise<void> {
    const { dialog, line, descriptions, contact } = this.#call;
    const headers = { Contact: contact, ...asked };
    this.#isInviting = !this.#takesUpdate;
    const response = await (this.#takesUpdate
      ? dialog.request('UPDATE', { headers })
      : dialog.request('INVITE', { headers, body: descriptions.latest }));
    this.#isInviting = false;
    if (!response || response.status === 408 || response.status === 481)
      return line.fail(
        `At ${callTime(line.now)} the agent no longer knew of the call, and had not hung up. Check its log.`,
      );
    if (response.status >= 300) return this.#timer.retry(asked, RETRY_REFRESH_SEC);
    dialog.retarget(response);
    this.#takeAnswer(response.body);
    return this.#timer.takeResponse(response);
  }
}

/** The span for a REFER, if it says where to. Messages show `to`, so the user part and the number are only in `target`. */
function readHandOff({ headers }: SipRequest): SpanReport | undefined {
  const address = readFirstUri(headers['refer-to'] ?? headers.r);
  if (!address) return undefined;
  const uri = readUri(address);
  const user = uri ? uri.user : /^tel:(.+)/i.exec(address)?.[1];
  const number = readDialled(user ?? '');
  const bare = uri && `${uri.scheme}:${user ? `${user}@` : ''}${uri.host}`;
  const names = [user, (!uri || isPhoneNumber(number)) && number, bare, uri?.port && `${bare}:${uri.port}`, address];
  const to = uri ? `${uri.scheme}:${user ? '…@' : ''}${uri.host}` : user ? 'tel:…' : '…';
  return { type: 'handoff', attributes: { to, target: [...new Set(names.filter(Boolean))] } };
}
