import { numberBetween, type OptionRule, VERSION } from '@hotato/base';
import type { CallClock, CallEvidence } from '@hotato/conversation';
import type { Live, TraceSpan } from '@hotato/core';
import type { OpenCall } from './open-calls.js';
import type { EvidenceFunction } from './polled.js';

/** A config file may load another copy of hotato, whose feeds work the same only in the same version. */
export const OPEN: unique symbol = Symbol.for(`hotato.evidence@${VERSION}`);

/** What `otlp()` and `polled()` give. Making one opens nothing, and it serves any number of calls. */
export interface EvidenceFeed {
  /** @internal */
  [OPEN](call: OpenCall): Tap | Promise<Tap>;
}

/** Where the agent's own record of a live call comes from. Of a list, each adds what the ones before it lack. */
export type EvidenceSource = EvidenceFeed | EvidenceFunction | readonly (EvidenceFeed | EvidenceFunction)[];

/** How long to wait for the agent's evidence after a call, in seconds of real time. */
export interface WaitOptions {
  /** How long nothing new must come before the evidence counts as whole. */
  readonly quiet?: number;
  /** The longest wait. Evidence that is not whole by then cannot show that something did not happen. */
  readonly timeout?: number;
}

/**
 * One source, open for one call.
 * @internal
 */
export interface Tap {
  /** Set if its spans come some real time after they happened. */
  readonly isDelayed?: boolean;
  poll(clock: CallClock): Promise<readonly TraceSpan[]>;
  settle(clock: CallClock): Promise<void>;
  /** Why `poll` may lack a tool call that was made, in whole sentences. */
  findBlindSpot(): string | undefined;
  finish(clock: CallClock, lengthSec: number): Promise<Collected>;
  close(): void | Promise<void>;
}

/**
 * What one source gave. Its trace has a `coverage`.
 * @internal
 */
export interface Collected extends CallEvidence, Pick<Live, 'stateGap'> {
  /** Why it may not be all, in whole sentences. */
  readonly gap?: string;
}

const WAIT = numberBetween(0, 600, 'a number of seconds (not milliseconds) from 0 to 600');

export const WAIT_RULES: Record<keyof WaitOptions, OptionRule> = { quiet: WAIT, timeout: WAIT };

const isSource = (value: unknown): boolean =>
  typeof value === 'function' || (typeof value === 'object' && value !== null && OPEN in value);

export const EVIDENCE_SOURCE: OptionRule = {
  accepts: (value) => [value].flat().every(isSource),
  wanted: 'otlp(), a function that gives { transcript, trace, state }, or a list of these',
};
