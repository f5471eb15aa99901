import { checkOptions, HotatoError, oneLine, PASS_RATE } from '@hotato/base';
import { verifyContractBehind } from '@hotato/contracts';
import { type Fixture, isFixture } from '@hotato/core';
import { fromContract, type Unnamed } from '@hotato/findings';
import { fromError } from './for-reporter.js';
import { judgeByLabel, matchEach } from './match-each.js';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  toList,
  writeHint,
  wrongReceiver,
} from './matcher.js';

export function toMatchLabel(
  this: MatcherContext,
  received: unknown,
  options?: PassRateOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra('toMatchLabel', extra, "toMatchLabel(); the bounds are in the fixture's label");
  checkOptions('toMatchLabel()', options ?? {}, { passRate: PASS_RATE });
  const stranger = toList(received).findIndex((each) => !isFixture(each));
  if (stranger !== -1)
    throw wrongReceiver(
      'toMatchLabel',
      'one fixture from loadFixtures(), or the takes of replay()',
      toList(received)[stranger],
    );
  const fixtures = requireSubjects('toMatchLabel', received).filter(isFixture);
  const ids = [...new Set(fixtures.map(({ id }) => id))];
  if (ids.length > 1)
    throw new HotatoError(
      'usage_error',
      'toMatchLabel() takes one fixture at a time, so that each has its own verdict. Use test.each(fixtures).',
    );
  const [first] = fixtures as [Fixture];
  const hint = `${writeHint(this, 'toMatchLabel', [options], 'fixture')} // ${oneLine(ids.join())}`;
  let objection: HotatoError | undefined;
  try {
    first.checkAssertions?.();
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    objection = error;
  }
  // A contract whose seal is broken, or whose audio cannot be read, has no call to judge.
  const unjudged = objection?.code === 'failed_assertions' ? undefined : objection;
  const matched = unjudged
    ? { hint, finding: fromError(unjudged, received) }
    : matchEach(hint, fixtures, options?.passRate, (call, { label }) => judgeByLabel(call, label));
  const complete = (finding: Unnamed): Unnamed => {
    try {
      const verification = first.checkAssertions && verifyContractBehind(first);
      return verification ? fromContract(verification, unjudged ? undefined : finding) : finding;
    } catch (error) {
      return fromError(error, received);
    }
  };
  return { ...matched, objection, complete };
}
