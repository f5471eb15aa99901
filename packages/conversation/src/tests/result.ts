import { type ExitCode, type Reliability, reliabilityOf, type Status, tally } from '@hotato/base';
import type { Call } from '@hotato/core';
import type { InconclusivePolicy, Origin, SuccessCondition } from '@hotato/schema';
import { type AssertionRun, tallyResults } from '../assertions/run.js';
import { type RubricResult, rubricExitCode } from '../judge/index.js';
import type { PreparedTest } from './test-file.js';

/** A test's verdict on one call. */
export interface TestRun {
  readonly call: Call;
  readonly assertions: AssertionRun;
  readonly rubrics: readonly RubricResult[];
  readonly conditions: Readonly<Partial<Record<SuccessCondition, boolean>>>;
  readonly status: Status;
  readonly exitCode: ExitCode;
}

const TEST_RESULT: unique symbol = Symbol.for('hotato.test-result');

/** A test's verdict on all its calls. Pass it to `expect(…).toPassConversationTest()`. */
export interface ConversationResult {
  readonly [TEST_RESULT]: true;
  readonly test: PreparedTest;
  readonly origin: Origin;
  /** It is `fail` only if the test would fail whatever its missing evidence showed. */
  readonly status: Status;
  readonly passed: boolean;
  readonly exitCode: ExitCode;
  readonly runs: readonly TestRun[];
  /** The run to show: the first of the worst. */
  readonly deciding: TestRun;
  readonly reliability: Reliability;
  /** The share of runs that must pass. */
  readonly passRate: number;
  readonly gateJudge: boolean;
}

export const isConversationResult = (value: unknown): value is ConversationResult =>
  typeof value === 'object' && value !== null && TEST_RESULT in value;

/** Missing evidence fails a test, unless the file asks only that nothing fails. */
export const chooseDefaultPolicy = ({ required }: PreparedTest): InconclusivePolicy =>
  required.includes('no_deterministic_fail') ? 'report' : 'fail';

/** Whether the test can pass with an inconclusive assertion. */
export const forgivesMissingEvidence = (test: PreparedTest): boolean =>
  (test.policy ?? chooseDefaultPolicy(test)) === 'report' &&
  !test.required.some(
    (condition) => condition === 'all_deterministic_assertions_pass' || condition === 'no_inconclusive',
  );

export function judgeTestRun(
  test: PreparedTest,
  evidence: Pick<TestRun, 'call' | 'assertions' | 'rubrics'>,
  gated: boolean,
): TestRun {
  const { assertions, rubrics } = evidence;
  const { fail, inconclusive } = tallyResults(assertions.results).counts;
  const holds: Record<SuccessCondition, boolean> = {
    all_deterministic_assertions_pass: fail + inconclusive === 0,
    no_deterministic_fail: fail === 0,
    no_inconclusive: inconclusive === 0,
    no_rubric_failure: !gated || rubrics.every(({ status }) => status !== 'FAIL'),
  };
  const failed = assertions.exitCode === 1 || test.required.some((condition) => !holds[condition]);
  // With only advisory rubrics, nothing could have failed.
  const isRefused = assertions.exitCode === 2 || (assertions.results.length === 0 && !gated);
  const exitCode = isRefused ? 2 : failed ? 1 : rubricExitCode(rubrics, { gated });
  return {
    ...evidence,
    conditions: Object.fromEntries(test.required.map((condition) => [condition, holds[condition]])),
    status: exitCode === 0 ? 'pass' : tallyResults([...assertions.results, ...(gated ? rubrics : [])]).status,
    exitCode,
  };
}

export function summariseTest(
  about: Pick<ConversationResult, 'test' | 'origin' | 'passRate' | 'gateJudge'>,
  runs: readonly TestRun[],
): ConversationResult {
  const reliability = reliabilityOf(runs.map(({ exitCode }) => exitCode === 0)) as Reliability;
  const { status: byRate } = tally(runs, about.passRate);
  const refused = runs.find(({ exitCode }) => exitCode === 2);
  // No pass rate lets a run through that was refused.
  const status = refused && byRate === 'pass' ? 'inconclusive' : byRate;
  const deciding =
    runs.find((run) => status === 'fail' && run.status === 'fail') ??
    refused ??
    runs.find((run) => run.status !== 'pass') ??
    (runs[0] as TestRun);
  const exitCode = refused ? 2 : status === 'pass' ? 0 : 1;
  return { [TEST_RESULT]: true, ...about, status, passed: status === 'pass', exitCode, runs, deciding, reliability };
}
