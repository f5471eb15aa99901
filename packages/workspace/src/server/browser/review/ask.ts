import type { MomentJson } from '../../review/wire.js';

const PATIENCE_MS = 20_000;
const NO_ANSWER = 'The server did not answer. Check that it is running, and try again.';
const SIGNED_OUT =
  'You are signed out, or the token has changed. Open the link that the server printed in another tab, then try again here.';

/** A request that failed. Its message names the cause and the next step. */
export class FetchFailure extends Error {
  readonly status: number | undefined;
  /** The moment as it now is, where someone else changed it first. */
  readonly moment: MomentJson | undefined;

  constructor(message: string, status?: number, moment?: MomentJson) {
    super(message);
    this.status = status;
    this.moment = moment;
  }

  /** Whether the same request would fail again. */
  get isFinal(): boolean {
    return this.status === 400 || this.status === 404;
  }
}

/** A GET, or with a `body` a POST. */
export async function ask<Answer>(path: string, body?: object): Promise<Answer> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...(body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }),
  }).catch(() => undefined);
  // A proxy whose server is down answers with a page.
  const answer = await response?.json().catch(() => undefined);
  if (!response || !answer) throw new FetchFailure(NO_ANSWER);
  if (response.ok) return answer;
  throw new FetchFailure(response.status === 401 ? SIGNED_OUT : answer.message, response.status, answer.moment);
}
