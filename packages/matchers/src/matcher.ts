import { inspect } from 'node:util';
import {
  type Call,
  HotatoError,
  isCall,
  isFixture,
  type Label,
  type Refusal,
  scoreCall,
  timelineOf,
} from '@hotato/core';
import { explainRefusal, explainScore, listWarnings, paragraphs } from '@hotato/report';
import { noteFinding } from './findings.js';

/** What every runner gives a matcher as `this`. */
export interface MatcherContext {
  readonly isNot?: boolean;
}

export interface MatcherResult {
  readonly pass: boolean;
  readonly message: () => string;
}

/** The first line of a message: the assertion as it was written. */
export function hintOf({ isNot }: MatcherContext, matcher: string, args: readonly unknown[], subject = 'call'): string {
  const written = args
    .filter((arg) => arg !== undefined)
    .map((arg) => inspect(arg, { depth: 0, breakLength: Infinity }));
  return `expect(${subject})${isNot ? '.not' : ''}.${matcher}(${written.join(', ')})`;
}

export function wrongReceiver(matcher: string, wanted: string, received: unknown): HotatoError {
  const isPromise = typeof (received as PromiseLike<unknown> | undefined)?.then === 'function';
  const what = isPromise
    ? 'a promise. Await it first'
    : received === null || received === undefined
      ? String(received)
      : `a value of type ${typeof received}`;
  return new HotatoError('usage_error', `${matcher}() needs ${wanted}, but expect() was given ${what}.`);
}

/** A fixture stands for its call. */
export function callOf(matcher: string, received: unknown): Call {
  if (isCall(received)) return received;
  if (isFixture(received)) return received.call;
  throw wrongReceiver(matcher, 'a call from loadCall()', received);
}

export function callsOf(matcher: string, received: unknown): Call[] {
  const calls = [received].flat().map((each) => callOf(matcher, each));
  if (calls.length === 0)
    throw new HotatoError('usage_error', `${matcher}() was given an empty list, which proves nothing. Give it a call.`);
  return calls;
}

/** Arguments past the last that a matcher reads would be bounds that nobody checks. */
export function refuseExtra(matcher: string, extra: readonly unknown[], usage: string): void {
  if (extra.length > 0)
    throw new HotatoError('usage_error', `${matcher}() was given too many arguments. Write ${usage}.`);
}

/** Thrown and not returned, so that `.not` cannot turn it into a pass. */
export function notScorable(hint: string, refusal: Refusal & { readonly warnings: readonly string[] }): HotatoError {
  return new HotatoError(
    'not_scorable',
    paragraphs(hint, explainRefusal(refusal), listWarnings(refusal.warnings).join('\n')),
  );
}

export function matchLabel(hint: string, call: Call, label: Label): MatcherResult {
  const score = scoreCall(call, label);
  noteFinding({ call, score });
  const message = (): string => paragraphs(hint, explainScore(score, timelineOf(call)));
  if (score.status === 'not-scorable') throw new HotatoError('not_scorable', message());
  return { pass: score.passed, message };
}
