import { HotatoError } from '@hotato/base';
import type { Access } from './access.js';

/** What a failure means: try this request again, give up on this call, or give up on the platform. */
type Consequence = 'retry' | 'skip' | 'halt';

export class RequestFailure extends HotatoError {
  constructor(
    message: string,
    readonly consequence: Consequence,
    /** Left out when a storage host refuses, since only the API can say that a call has no recording. */
    readonly status?: number,
  ) {
    super('backend_unavailable', message);
  }
}

/** It quotes neither the reply, which may echo the key, nor the URL, which may be signed. */
export function explainStatus(status: number, { vendor, keySource }: Access, storageHost?: string): RequestFailure {
  const host = storageHost ?? vendor.title;
  const failure = (message: string, consequence: Consequence): RequestFailure =>
    new RequestFailure(message, consequence, status);
  if (status === 429) return failure(`${host} is limiting the rate of requests (429). Try again later.`, 'retry');
  if (status === 408 || status >= 500) return failure(`${host} has a fault (${status}). Try again later.`, 'retry');
  if (storageHost !== undefined)
    return new RequestFailure(
      `${host} would not give the recording (${status}). Check that it is still stored there.`,
      'skip',
    );
  if (status === 401 || status === 403)
    return failure(
      `${host} refused the key from ${keySource} (${status}). Use a private key that may read calls, and check the account's region.`,
      status === 401 ? 'halt' : 'skip',
    );
  if (status >= 300 && status < 400)
    return failure(
      `${host} redirected a request (${status}), and a key follows no redirect. Check --base-url.`,
      'skip',
    );
  const flags = status === 400 ? '--call-id, --agent-id, --since' : '--call-id, --agent-id';
  return failure(`${host} answered ${status}. Check any ${flags} and --base-url.`, 'skip');
}

/** Turns what `fetch` throws into a failure, and leaves any other error as it is. */
export function asFailure(error: unknown, host: string): unknown {
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  if (name === 'AbortError') return new RequestFailure(`${host} stopped answering. Try again later.`, 'retry');
  if (!(error instanceof TypeError) || !cause) return error;
  return new RequestFailure(
    `The connection to ${host} failed (${cause.code ?? cause.message}). Check the network, and try again.`,
    'retry',
  );
}
