import type { ExitCode } from '@hotato/base';
import { type ConversationResult, type TestSuite, toScorecard } from '@hotato/conversation';
import { type Finding, gradeEvidence, selectDetails } from '@hotato/findings';
import type { Origin, SuiteRunJson, TestRunJson } from '@hotato/schema';
import { findSuiteOrigin, MOCK_NOTICE, measureSuite, TEST_STATUS } from '../conversation-terms.js';
import { toAssertJson } from './assertions.js';
import { HEADER } from './document.js';
import { toReliabilityJson } from './reliability.js';
import { toRubricJson } from './rubric.js';

export function toOriginJson(origin: Origin): Pick<TestRunJson, 'origin' | 'notice'> {
  return { origin, ...(origin !== 'real' && { notice: MOCK_NOTICE }) };
}

/** `assertions`, `rubric` and `dimensions` are those of the deciding run, so that they never hide a failure. */
export function toTestRunJson(result: ConversationResult, agent: string | undefined): TestRunJson {
  const { test, origin, deciding, runs, reliability, passed, passRate, exitCode, gateJudge } = result;
  return {
    ...HEADER,
    kind: 'hotato.test-run',
    version: 1,
    test_id: test.id,
    agent: agent ?? test.agent ?? null,
    ...toOriginJson(origin),
    inconclusive_policy: deciding.assertions.policy,
    status: result.status,
    exit_code: exitCode,
    success: { required: test.required, conditions: deciding.conditions, passed },
    assertions: toAssertJson(deciding.assertions, deciding.rubrics),
    rubric: toRubricJson(deciding.rubrics, { gated: gateJudge }),
    dimensions: toScorecard(deciding.assertions.results),
    reliability: {
      aggregate: { ...toReliabilityJson(reliability), pass_rate: passRate },
      runs: runs.map((run, index) => ({
        run: index + 1,
        call: run.call.name,
        passed: run.exitCode === 0,
        exit_code: run.exitCode,
      })),
    },
  };
}

export function toSuiteRunJson(
  suite: TestSuite,
  findings: readonly Finding[],
  agent: string | undefined,
  exitCode: ExitCode,
): SuiteRunJson {
  const results = selectDetails(findings, 'test').map(({ result }) => result);
  const reliability = measureSuite(results);
  const count = (code: number): number => results.filter((result) => result.exitCode === code).length;
  return {
    ...HEADER,
    kind: 'hotato.suite-run',
    version: 1,
    suite_id: suite.id,
    name: suite.name,
    required_for_release: suite.requiredForRelease,
    agent: agent ?? null,
    ...toOriginJson(findSuiteOrigin(results)),
    counts: {
      tests: results.length,
      runs: reliability.runs,
      passed_tests: count(0),
      failed_tests: count(1),
      refused_tests: count(2),
    },
    dimensions: toScorecard(results.flatMap(({ deciding }) => deciding.assertions.results)),
    reliability: toReliabilityJson(reliability),
    tests: results.map(({ test, origin, exitCode: code, deciding, gateJudge, ...rest }, index) => ({
      test_id: test.id,
      status: TEST_STATUS[code],
      evidence_tier: gradeEvidence(findings[index] as Finding).tier,
      origin,
      exit_code: code,
      reliability: toReliabilityJson(rest.reliability),
      assertions: toAssertJson(deciding.assertions, deciding.rubrics),
      rubric: toRubricJson(deciding.rubrics, { gated: gateJudge }),
    })),
    exit_code: exitCode,
  };
}
