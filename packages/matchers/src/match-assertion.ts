import { judgeContract } from '@hotato/contracts';
import { type AssertionResult, parseAssertionFile, runAssertions } from '@hotato/conversation';
import { fromAssertion } from '@hotato/findings';
import { matchEach } from './match-each.js';
import { type Matched, requireSubjects } from './matcher.js';

/** One use of a matcher that stands for an assertion. */
interface Asserted {
  readonly matcher: string;
  readonly hint: string;
  /**
   * As a file would have it, but with no `id`. Under `.not` it is the opposite assertion, which each call of a list must
   * pass: the opposite of "enough calls did it" would let it through in the rest.
   */
  readonly assertion: { readonly kind: string; readonly [field: string]: unknown };
  readonly passRate?: number;
}

export function matchAssertion(received: unknown, { matcher, hint, assertion, passRate }: Asserted): Matched {
  const subjects = requireSubjects(matcher, received);
  const fields = Object.fromEntries(Object.entries(assertion).filter(([, value]) => value !== undefined));
  const value = { version: 1, assertions: [{ id: matcher, ...fields }] };
  const file = parseAssertionFile({ value, placeOf: () => `${matcher}()` }, '.');
  const matched = matchEach(hint, subjects, passRate, (call) => {
    const run = runAssertions(file, call, { defaultPolicy: 'refuse', verifyContract: judgeContract });
    return fromAssertion(run.results[0] as AssertionResult, run, call);
  });
  return { ...matched, includesNot: true };
}
