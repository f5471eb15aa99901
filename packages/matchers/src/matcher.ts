import { inspect } from 'node:util';
import { HotatoError } from '@hotato/base';
import { type Call, type Fixture, isCall, isFixture } from '@hotato/core';
import type { Unnamed } from '@hotato/findings';

/** What every runner gives a matcher as `this`. */
export interface MatcherContext {
  readonly isNot?: boolean;
}

/** What a matcher gives back to the runner. */
export interface MatcherResult {
  readonly pass: boolean;
  readonly message: () => string;
}

/** What a matcher makes of what it was given. */
export interface Matched {
  readonly finding: Unnamed;
  /** The assertion as it was written. */
  readonly hint: string;
  /** The call that the finding shows, if one could be had. */
  readonly call?: Call;
  /** The id of the fixture or conversation test. */
  readonly subject?: string;
  /** Says which of several calls is shown. */
  readonly note?: string;
  /** Set where the finding is on the assertion as it was written, with its `.not`. */
  readonly includesNot?: boolean;
  /** Thrown in place of a verdict, so that `.not` cannot make it a pass. */
  readonly objection?: HotatoError;
  /** The contract's own part of the finding, which costs too much to work out unless a reporter is on. */
  readonly complete?: (finding: Unnamed) => Unnamed;
}

/** How a matcher judges a list of calls. */
export interface PassRateOptions {
  /** Of several calls, the share that must pass. The default is 1. */
  readonly passRate?: number;
}

/** The first line of a message: the assertion as it was written. */
export function writeHint(
  { isNot }: MatcherContext,
  matcher: string,
  args: readonly unknown[],
  subject = 'call',
): string {
  const written = args
    .filter((arg) => arg !== undefined)
    .map((arg) => inspect(arg, { depth: 1, breakLength: Infinity }));
  return `expect(${subject})${isNot ? '.not' : ''}.${matcher}(${written.join(', ')})`;
}

/** Stands in a hint for a value that may hold personal data or a secret. */
export const shownAs = (text: string): object => ({ [inspect.custom]: () => text });

export function wrongReceiver(matcher: string, wanted: string, received: unknown): HotatoError {
  const isPromise = typeof (received as PromiseLike<unknown> | undefined)?.then === 'function';
  const what = isPromise
    ? 'a promise. Await it first'
    : received === null || received === undefined
      ? String(received)
      : `a value of type ${typeof received}`;
  return new HotatoError('usage_error', `${matcher}() needs ${wanted}, but expect() was given ${what}.`);
}

/** A hole in a list stays in it, since leaving it out would raise the pass rate. */
export const toList = (received: unknown): unknown[] => (Array.isArray(received) ? Array.from(received) : [received]);

/** What is to be judged: one call or fixture, or a list of them. */
export function requireSubjects(matcher: string, received: unknown): (Call | Fixture)[] {
  const subjects = toList(received).map((each) => {
    if (isCall(each) || isFixture(each)) return each;
    throw wrongReceiver(matcher, 'a call from loadCall() or callAgent()', each);
  });
  if (subjects.length > 0) return subjects;
  throw new HotatoError('usage_error', `${matcher}() was given an empty list, which proves nothing. Give it a call.`);
}

/** A fixture stands for its call. */
export const toCall = (subject: Call | Fixture): Call => (isFixture(subject) ? subject.call : subject);

/** Arguments past the last that a matcher reads would be bounds that nobody checks. */
export function refuseExtra(matcher: string, extra: readonly unknown[], usage: string): void {
  if (extra.length > 0)
    throw new HotatoError('usage_error', `${matcher}() was given too many arguments. Write ${usage}.`);
}
