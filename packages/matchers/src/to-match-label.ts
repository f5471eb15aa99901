import { checkOptions, HotatoError, oneLine, PASS_RATE } from '@hotato/base';
import { isFixture } from '@hotato/core';
import { judgeLabel, matchEach } from './judgement.js';
import {
  hintOf,
  listOf,
  type MatcherContext,
  type MatcherResult,
  type PassRateOptions,
  refuseExtra,
  subjectsOf,
  wrongReceiver,
} from './matcher.js';

export function toMatchLabel(
  this: MatcherContext,
  received: unknown,
  options?: PassRateOptions,
  ...extra: unknown[]
): MatcherResult {
  refuseExtra('toMatchLabel', extra, "toMatchLabel(); the bounds are in the fixture's label");
  checkOptions('toMatchLabel()', options ?? {}, { passRate: PASS_RATE });
  const stranger = listOf(received).findIndex((each) => !isFixture(each));
  if (stranger !== -1)
    throw wrongReceiver(
      'toMatchLabel',
      'one fixture from loadFixtures(), or the takes of replay()',
      listOf(received)[stranger],
    );
  const fixtures = subjectsOf('toMatchLabel', received).filter(isFixture);
  const ids = [...new Set(fixtures.map(({ id }) => id))];
  if (ids.length > 1)
    throw new HotatoError(
      'usage_error',
      'toMatchLabel() takes one fixture at a time, so that each has its own verdict. Use test.each(fixtures).',
    );
  fixtures[0]?.checkAssertions?.();
  const hint = `${hintOf(this, 'toMatchLabel', [options], 'fixture')} // ${oneLine(ids.join())}`;
  return matchEach(hint, fixtures, options?.passRate, ({ call, label }) => judgeLabel(call, label));
}
