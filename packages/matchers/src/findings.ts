import { HotatoError } from '@hotato/base';
import { REPORTER_ENV } from '@hotato/core';
import { type Finding, type Match, type RunnerState, spoolMatch } from '@hotato/results';
import { withPage } from './failure-page.js';
import type { MatcherContext, MatcherResult } from './matcher.js';

type Matcher<Args extends unknown[]> = (this: MatcherContext, received: unknown, ...args: Args) => MatcherResult;

// Read once, since tests may replace the environment.
const SPOOL = process.env[REPORTER_ENV.spool];

/** Matchers are synchronous, so only one is at work at a time. */
let latest: Finding | undefined;

/** Hands over what the matcher at work measured, before it returns or throws. The last one counts. */
export function noteFinding(finding: Finding): void {
  latest = finding;
}

/** The matcher, telling the reporter how each use of it ended, and writing a page for one that does not pass. */
export function reported<Args extends unknown[]>(name: string, matcher: Matcher<Args>): Matcher<Args> {
  return function (received, ...args) {
    const end = (ending: Match['ending']): Match => {
      const match = { matcher: name, received, isNot: Boolean(this.isNot), finding: latest, ending };
      latest = undefined;
      if (SPOOL) spoolMatch(SPOOL, this as RunnerState, match);
      return match;
    };
    let result: MatcherResult;
    try {
      result = matcher.call(this, received, ...args);
    } catch (error) {
      const match = end({ error });
      if (!(error instanceof HotatoError && error.code === 'not_scorable')) throw error;
      throw new HotatoError(error.code, withPage(error.message, match, this));
    }
    const { pass } = result;
    const match = end({ pass });
    if (pass !== match.isNot) return result;
    let message: string | undefined;
    return { pass, message: () => (message ??= withPage(result.message(), match, this)) };
  };
}
