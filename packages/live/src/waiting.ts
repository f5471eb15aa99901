import { setTimeout } from 'node:timers/promises';

/** How long a call that was cut short may take to say goodbye. */
export const CLOSING_MS = 2000;

/** What the work gives, or undefined if it takes longer. It leaves no timer running. */
export function waitAtMost<T>(work: Promise<T>, limitMs: number): Promise<T | undefined> {
  const finished = new AbortController();
  return Promise.race([work, setTimeout(limitMs, undefined, { signal: finished.signal })]).finally(() =>
    finished.abort(),
  );
}

export interface Deferred<T> {
  readonly promise: Promise<T>;
  resolve(value: T): void;
}

export function defer<T = void>(): Deferred<T> {
  let resolve: Deferred<T>['resolve'] = () => {};
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
