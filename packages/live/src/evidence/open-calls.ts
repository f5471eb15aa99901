import { VERSION } from '@hotato/base';

/** How long an agent is taken to go on working on a call after it has ended. */
export const AFTERMATH_SEC = 3;
const REMEMBERED_MS = 15 * 60_000;

/**
 * A call of this process, for as long as its evidence may still come. Times are in milliseconds since 1970.
 * @internal
 */
export interface OpenCall {
  readonly callId: string;
  readonly isStepped: boolean;
  readonly openedMs: number;
  /** Whether another call was open at any time that this one was. */
  hasCompany: boolean;
  /** Set once it has closed. The agent may be at work on it until then. */
  busyUntilMs?: number;
}

/** What every copy of hotato in this process shares under `name`. */
export function share<Value>(name: string, create: () => Value): Value {
  const [shelf, key] = [globalThis as Record<symbol, Value | undefined>, Symbol.for(`hotato.${name}@${VERSION}`)];
  shelf[key] ??= create();
  return shelf[key];
}

/** The calls that are open, or were lately, with or without evidence: an agent exports the spans of them all. */
export const recentCalls = (): Set<OpenCall> => share('calls', () => new Set());

export function noteOpened(callId: string, isStepped: boolean): OpenCall {
  const [calls, call] = [recentCalls(), { callId, isStepped, openedMs: Date.now(), hasCompany: false }];
  for (const other of calls) {
    if (other.busyUntilMs === undefined) other.hasCompany = call.hasCompany = true;
    else if (Math.abs(call.openedMs - other.busyUntilMs) > REMEMBERED_MS) calls.delete(other);
  }
  calls.add(call);
  return call;
}

/** `hasWaited` is whether the agent has had its time to finish. */
export function noteClosed(call: OpenCall, hasWaited: boolean): void {
  call.busyUntilMs ??= Date.now() + (hasWaited || call.isStepped ? 0 : 1000 * AFTERMATH_SEC);
}
