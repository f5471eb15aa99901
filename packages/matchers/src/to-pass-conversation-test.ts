import { checkOptions, HotatoError, PASS_RATE } from '@hotato/base';
import { judgeContract } from '@hotato/contracts';
import {
  type ConversationResult,
  type ConversationTest,
  isConversationResult,
  loadTest,
  runTestNow,
  summariseTest,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { fromTest } from '@hotato/findings';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  toCall,
  writeHint,
} from './matcher.js';

const NAME = 'toPassConversationTest';

type Test = string | URL | ConversationTest;

export function toPassConversationTest(
  this: MatcherContext,
  received: unknown,
  test?: Test,
  options: PassRateOptions = {},
  ...extra: unknown[]
): Matched {
  refuseExtra(NAME, extra, `${NAME}(test, { passRate })`);
  checkOptions(`${NAME}()`, options, { passRate: PASS_RATE });
  const result = isConversationResult(received)
    ? confirmed(received, test, options)
    : runNow(requireSubjects(NAME, received).map(toCall), test as Test, options);
  const { id, path } = result.test;
  return {
    finding: fromTest(result),
    hint: writeHint(this, NAME, [path ?? id]),
    subject: id,
    call: result.deciding.call,
  };
}

function runNow(calls: readonly Call[], test: Test, { passRate }: PassRateOptions): ConversationResult {
  return runTestNow(loadTest(test), calls, { passRate, verifyContract: judgeContract });
}

function confirmed(
  result: ConversationResult,
  test: Test | undefined,
  { passRate }: PassRateOptions,
): ConversationResult {
  const asked = test === undefined ? result.test : loadTest(test);
  if (asked.fingerprint !== result.test.fingerprint) {
    throw new HotatoError(
      'usage_error',
      `This is the result of another test than "${asked.id}". Give runConversationTest() the same test, or give ${NAME}() none.`,
    );
  }
  return passRate === undefined ? result : summariseTest({ ...result, passRate }, result.runs);
}
