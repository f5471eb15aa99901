import type { Call } from '@hotato/core';
import type { Origin } from '@hotato/schema';
import { type AssertionOptions, runAssertions } from '../assertions/run.js';
import { type JudgeOptions, judgeRubrics, unjudged } from '../judge/index.js';
import { askAll } from '../queries/answers.js';
import { type ConversationResult, defaultPolicyOf, judgeRun, summariseTest, type TestRun } from './result.js';
import type { PreparedTest } from './test-file.js';

export interface TestOptions extends Pick<AssertionOptions, 'verifyContract'> {
  readonly origin?: Origin;
  readonly passRate?: number;
}

export interface JudgedTestOptions extends TestOptions {
  readonly judge?: JudgeOptions;
  readonly gateJudge?: boolean;
}

/** Runs a test with no judge, on calls whose state is at hand. */
export function runTestNow(test: PreparedTest, calls: readonly Call[], options: TestOptions): ConversationResult {
  const { verifyContract, origin = 'real', passRate = 1 } = options;
  const runs = calls.map((call) => {
    const assertions = runAssertions(test, call, { defaultPolicy: defaultPolicyOf(test), verifyContract });
    return judgeRun(test, { call, assertions, rubrics: unjudged(test.rubrics) }, false);
  });
  return summariseTest({ test, origin, passRate, gateJudge: false }, runs);
}

export async function runTest(
  test: PreparedTest,
  calls: readonly Call[],
  options: JudgedTestOptions,
): Promise<ConversationResult> {
  const { verifyContract, origin = 'real', passRate = 1, gateJudge = false } = options;
  const judge = options.judge ?? (gateJudge ? {} : undefined);
  const runs: TestRun[] = [];
  for (const call of calls) {
    const answers = await askAll(call, test.assertions);
    const assertions = runAssertions(test, call, { defaultPolicy: defaultPolicyOf(test), verifyContract, answers });
    const rubrics = await judgeRubrics(test.rubrics, call, judge);
    runs.push(judgeRun(test, { call, assertions, rubrics }, gateJudge));
  }
  return summariseTest({ test, origin, passRate, gateJudge }, runs);
}
