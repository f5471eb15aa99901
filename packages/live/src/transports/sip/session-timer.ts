import type { Headers, SipRequest, SipResponse } from './message.js';

/** Short, so that a call is not left open for long. A server that wants longer says so, and is asked again. */
export const SESSION_SEC = 120;
/** A timer holds no more, and no call lasts so long. */
const LONGEST_SEC = 86_400;

function readExpiry({ headers }: SipRequest | SipResponse): { lengthSec: number; refresher?: string } | undefined {
  const value = headers['session-expires'] ?? headers.x ?? '';
  const lengthSec = Math.min(Number.parseInt(value, 10), LONGEST_SEC);
  return lengthSec > 0
    ? { lengthSec, refresher: /refresher\s*=\s*(ua[cs])/i.exec(value)?.[1]?.toLowerCase() }
    : undefined;
}

/** RFC 4028. An agent that takes part ends the call by itself if the caller's process is killed. */
export class SessionTimer {
  readonly #refresh: (headers: Headers) => void;
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(refresh: (headers: Headers) => void) {
    this.#refresh = refresh;
  }

  takeResponse(response: SipResponse): void {
    const expiry = readExpiry(response);
    this.#restart(expiry?.refresher === 'uas' ? undefined : expiry?.lengthSec);
  }

  /** It gives the headers of the reply. */
  takeRequest(request: SipRequest): Headers {
    const expiry = readExpiry(request);
    // A new description that says nothing of the timer may still be counting on it.
    if (!expiry) return {};
    const canRefresh = /\btimer\b/i.test(request.headers.supported ?? '');
    const { lengthSec, refresher = canRefresh ? 'uac' : 'uas' } = expiry;
    this.#restart(refresher === 'uas' ? lengthSec : undefined);
    return { 'Session-Expires': `${lengthSec};refresher=${refresher}`, Require: canRefresh ? 'timer' : undefined };
  }

  /** After a refresh that was refused or crossed the agent's own. */
  retry(headers: Headers, afterSec: number): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.#refresh(headers), 1000 * afterSec);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #restart(lengthSec: number | undefined): void {
    clearTimeout(this.#timer);
    if (lengthSec) this.retry({ Supported: 'timer', 'Session-Expires': `${lengthSec};refresher=uac` }, lengthSec / 2);
  }
}
