import { type Call, createCall } from '@hotato/core';
import type { Origin } from '@hotato/schema';
import { type AssertionOptions, runAssertions } from '../assertions/run.js';
import { type JudgeOptions, judgeRubrics, unjudged } from '../judge/index.js';
import { askAll } from '../queries/answers.js';
import { changeScenario, loadScenario } from '../scenarios/scenario.js';
import { simulate } from '../scenarios/simulate.js';
import { listVariations } from '../scenarios/variations.js';
import { type ConversationResult, chooseDefaultPolicy, judgeTestRun, summariseTest, type TestRun } from './result.js';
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
    const assertions = runAssertions(test, call, { defaultPolicy: chooseDefaultPolicy(test), verifyContract });
    return judgeTestRun(test, { call, assertions, rubrics: unjudged(test.rubrics) }, false);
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
    const assertions = runAssertions(test, call, { defaultPolicy: chooseDefaultPolicy(test), verifyContract, answers });
    const rubrics = await judgeRubrics(test.rubrics, call, judge);
    runs.push(judgeTestRun(test, { call, assertions, rubrics }, gateJudge));
  }
  return summariseTest({ test, origin, passRate, gateJudge }, runs);
}

/** What a test runs on: the call that was given, else its scenario's runs, else a call with no evidence. */
export function callsFor(test: PreparedTest, given?: Call): { calls: Call[]; origin: Origin } {
  if (given || !test.scenarioPath)
    return { calls: [given ?? createCall({ name: 'no evidence', stack: 'generic' })], origin: 'real' };
  const scenario = changeScenario(loadScenario(test.scenarioPath), test.scenarioChanges);
  return {
    calls: listVariations(scenario, test.repetitions).map((each) => simulate(scenario, each)),
    origin: 'simulated',
  };
}
