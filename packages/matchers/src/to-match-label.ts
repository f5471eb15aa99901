import { isFixture } from '@hotato/core';
import { oneLine } from '@hotato/report';
import { hintOf, type MatcherContext, type MatcherResult, matchLabel, refuseExtra, wrongReceiver } from './matcher.js';

export function toMatchLabel(this: MatcherContext, received: unknown, ...extra: unknown[]): MatcherResult {
  refuseExtra('toMatchLabel', extra, "toMatchLabel(); the bounds are in the fixture's label");
  if (!isFixture(received)) throw wrongReceiver('toMatchLabel', 'one fixture from loadFixtures()', received);
  const hint = `${hintOf(this, 'toMatchLabel', [], 'fixture')} // ${oneLine(received.id)}`;
  received.checkAssertions?.();
  return matchLabel(hint, received.call, received.label);
}
