import { type Reliability, reliabilityOf } from '@hotato/base';
import type { Call, ExitCode } from '@hotato/core';
import type { InconclusivePolicy } from '../assertions/assertion.js';
import type { AssertionRun } from '../assertions/run.js';
import { type RubricResult, rubricExitCode } from '../judge/index.js';
import type { Condition, PreparedTest } from './test-file.js';

/** A simulated call is a scenario played against its mock, with no agent. */
export type Origin = 'real' | 'simulated';

/** A test's verdict on one call. */
export interface TestRun {
  readonly call: Call;
  readonly assertions: AssertionRun;
  readonly rubrics: readonly RubricResult[];
  readonly conditions: Readonly<Partial<Record<Condition, boolean>>>;
  readonly exitCode: ExitCode;
}

const TEST_RESULT: unique symbol = Symbol.for('hotato.test-result');

/** A test's verdict on all its calls. Pass it to `expect(…).toPassConversationTest()`. */
export interface ConversationResult {
  readonly [TEST_RESULT]: true;
  readonly test: PreparedTest;
  readonly origin: Origin;
  readonly passed: boolean;
  readonly exitCode: ExitCode;
  readonly runs: readonly TestRun[];
  /** The run to show: the worst, and the first of those. */
  readonly deciding: TestRun;
  readonly reliability: Reliability;
  /** The share of runs that must pass. */
  readonly passRate: number;
  readonly gateJudge: boolean;
}

export const isConversationResult = (value: unknown): value is ConversationResult =>
  typeof value === 'object' && value !== null && TEST_RESULT in value;

/** Missing evidence fails a test, unless the file asks only that nothing fails. */
export const defaultPolicyOf = ({ required }: PreparedTest): InconclusivePolicy =>
  required.includes('no_deterministic_fail') ? 'report' : 'fail';

export function judgeRun(
  test: PreparedTest,
  evidence: Pick<TestRun, 'call' | 'assertions' | 'rubrics'>,
  gated: boolean,
): TestRun {
  const { assertions, rubrics } = evidence;
  const statuses = new Set(assertions.results.map(({ status }) => status));
  const holds: Record<Condition, boolean> = {
    all_deterministic_assertions_pass: !statuses.has('FAIL') && !statuses.has('INCONCLUSIVE'),
    no_deterministic_fail: !statuses.has('FAIL'),
    no_inconclusive: !statuses.has('INCONCLUSIVE'),
    no_rubric_failure: !gated || rubrics.every(({ status }) => status !== 'FAIL'),
  };
  const failed = assertions.exitCode === 1 || test.required.some((condition) => !holds[condition]);
  // With only advisory rubrics, nothing could have failed.
  const isRefused = assertions.exitCode === 2 || (statuses.size === 0 && !gated);
  return {
    ...evidence,
    conditions: Object.fromEntries(test.required.map((condition) => [condition, holds[condition]])),
    exitCode: isRefused ? 2 : failed ? 1 : rubricExitCode(rubrics, { gated }),
  };
}

export function summariseTest(
  about: Pick<ConversationResult, 'test' | 'origin' | 'passRate' | 'gateJudge'>,
  runs: readonly TestRun[],
): ConversationResult {
  const reliability = reliabilityOf(runs.map(({ exitCode }) => exitCode === 0)) as Reliability;
  const deciding = runs.reduce((worst, next) => (next.exitCode > worst.exitCode ? next : worst));
  const exitCode = deciding.exitCode === 2 ? 2 : reliability.passAt1 >= about.passRate ? 0 : 1;
  return { [TEST_RESULT]: true, ...about, passed: exitCode === 0, exitCode, runs, deciding, reliability };
}

/** Whether a failed test would fail whatever its missing evidence showed. */
export function isProvenFailure({ runs, passRate, gateJudge }: ConversationResult): boolean {
  const failures = runs.filter(({ assertions, rubrics }) =>
    [...assertions.results, ...(gateJudge ? rubrics : [])].some(({ status }) => status === 'FAIL'),
  );
  return (runs.length - failures.length) / runs.length < passRate;
}
