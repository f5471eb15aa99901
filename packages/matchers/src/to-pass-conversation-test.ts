import { checkOptions, HotatoError, PASS_RATE, paragraphs } from '@hotato/base';
import { contractVerdictOf } from '@hotato/contracts';
import {
  type ConversationResult,
  type ConversationTest,
  isConversationResult,
  isProvenFailure,
  loadTest,
  runTestNow,
  summariseTest,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { explainTest } from '@hotato/render';
import { noteFinding } from './findings.js';
import {
  callOf,
  hintOf,
  type MatcherContext,
  type MatcherResult,
  type PassRateOptions,
  refuseExtra,
  subjectsOf,
} from './matcher.js';

const NAME = 'toPassConversationTest';

type Test = string | URL | ConversationTest;

export function toPassConversationTest(
  this: MatcherContext,
  received: unknown,
  test?: Test,
  options: PassRateOptions = {},
  ...extra: unknown[]
): MatcherResult {
  refuseExtra(NAME, extra, `${NAME}(test, { passRate })`);
  checkOptions(`${NAME}()`, options, { passRate: PASS_RATE });
  const result = isConversationResult(received)
    ? confirmed(received, test, options)
    : runNow(subjectsOf(NAME, received).map(callOf), test as Test, options);
  noteFinding({ conversation: result });
  const message = (): string =>
    paragraphs(
      hintOf(this, NAME, [result.test.path ?? result.test.id]),
      result.passed && 'The test passed.',
      explainTest(result),
    );
  // Missing evidence is thrown, so that `.not` cannot take it for a failure of the agent.
  if (!result.passed && !isProvenFailure(result)) throw new HotatoError('not_scorable', message());
  return { pass: result.passed, message };
}

function runNow(calls: readonly Call[], test: Test, { passRate }: PassRateOptions): ConversationResult {
  return runTestNow(loadTest(test), calls, { passRate, verifyContract: (folder) => contractVerdictOf(folder) });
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
