import { numberBetween, type OptionRule, unlessAborted } from '@hotato/base';
import { unavailable } from './post.js';
import { asSubject, type Service } from './service.js';

export interface Deadline {
  /** The default is 120. */
  readonly timeoutSec?: number;
  readonly signal?: AbortSignal;
}

export const TIMEOUT: OptionRule = numberBetween(
  0.01,
  3600,
  'a number of seconds (not milliseconds) above 0, up to 3600',
);

/** Rejects when time is up or `signal` aborts, even if the work takes no notice of the signal that it is given. */
export async function inTime<T>(
  work: (signal: AbortSignal) => Promise<T>,
  { timeoutSec = 120, signal }: Deadline,
  service: Service,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const next = service.timeoutOption ? `Allow longer with ${service.timeoutOption}` : 'Check that it is running';
  const late = `${asSubject(service)} did not answer in ${timeoutSec} s. ${next}.`;
  const timer = setTimeout(() => controller.abort(unavailable(late)), timeoutSec * 1000);
  const passOn = (): void => controller.abort(signal?.reason);
  signal?.addEventListener('abort', passOn);
  try {
    return await unlessAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', passOn);
  }
}
