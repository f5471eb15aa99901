import { REPORTER_ENV } from '@hotato/core';
import { type Finding, type Match, type RunnerState, spoolMatch } from '@hotato/results';
import type { MatcherContext, MatcherResult } from './matcher.js';

type Matcher<Args extends unknown[]> = (this: MatcherContext, received: unknown, ...args: Args) => MatcherResult;

// Read once, since tests may replace the environment.
const SPOOL = process.env[REPORTER_ENV.spool];

/** Matchers are synchronous, so only one is at work at a time. */
let latest: Finding | undefined;

/** Hands over what the matcher at work measured, before it returns or throws. The last one counts. */
export function noteFinding(finding: Finding): void {
  if (SPOOL) latest = finding;
}

/** The matcher, telling the reporter how each use of it ended. With no reporter it is left as it is. */
export function reported<Args extends unknown[]>(name: string, matcher: Matcher<Args>): Matcher<Args> {
  if (!SPOOL) return matcher;
  return function (received, ...args) {
    let ending: Match['ending'] = { error: undefined };
    try {
      const result = matcher.call(this, received, ...args);
      ending = { pass: result.pass };
      return result;
    } catch (error) {
      ending = { error };
      throw error;
    } finally {
      const match = { matcher: name, received, isNot: Boolean(this.isNot), finding: latest, ending };
      latest = undefined;
      spoolMatch(SPOOL, this as RunnerState, match);
    }
  };
}
