import { HotatoError, paragraphs, REPORTER_ENV } from '@hotato/base';
import { isFixture } from '@hotato/core';
import type { Unnamed } from '@hotato/findings';
import { explainFinding } from '@hotato/report';
import { type RunnerState, spoolFinding } from '@hotato/reporters';
import { withPage } from './failure-page.js';
import { fromError, negate, withMoment } from './for-reporter.js';
import type { Matched, MatcherContext, MatcherResult } from './matcher.js';

type Match<Args extends unknown[], Result> = (this: MatcherContext, received: unknown, ...args: Args) => Result;

// Read once, since tests may replace the environment.
const SPOOL = process.env[REPORTER_ENV.spool];

/** Makes a matcher of a function that gives a finding. With no verdict it throws, so that `.not` cannot make it a pass. */
export function defineMatcher<Args extends unknown[]>(
  name: string,
  match: Match<Args, Matched>,
): Match<Args, MatcherResult> {
  return function (received, ...args) {
    const report = (finding: Unnamed, subject = [received].flat().find(isFixture)?.id): void => {
      const assertion = `${this.isNot ? 'not.' : ''}${name}${subject === undefined ? '' : `(${subject})`}`;
      spoolFinding(SPOOL as string, this as RunnerState, assertion, finding);
    };
    let matched: Matched;
    try {
      matched = match.call(this, received, ...args);
    } catch (error) {
      if (SPOOL) report(fromError(error, received));
      throw error;
    }
    const { finding, hint, note, objection, subject, call, complete = (found) => found } = matched;
    const isInverted = Boolean(this.isNot) && !matched.includesNot;
    const asAsserted = (found: Unnamed): Unnamed => (isInverted && !objection ? negate(found) : found);
    if (SPOOL) report(withMoment(asAsserted(complete(finding)), call, received), subject);
    if (objection) throw objection;

    const explain = (): string => paragraphs(hint, note, explainFinding(finding));
    const explainWithPage = (): string => withPage(explain(), { ...matched, finding: asAsserted(finding) }, this);
    if (finding.status === 'inconclusive') throw new HotatoError('not_scorable', explainWithPage());
    const holds = (finding.status === 'pass') !== isInverted;
    // The runner inverts `pass` under `.not`.
    const pass = holds !== Boolean(this.isNot);
    if (holds) return { pass, message: explain };
    let message: string | undefined;
    return { pass, message: () => (message ??= explainWithPage()) };
  };
}
