import { counted, portablePath, seconds } from '@hotato/base';
import type { AssertionResult, AssertionRun, ConversationResult, SuiteResult, TestRun } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import type { Check, Evidence } from '../check.js';
import { evidenceOf } from './evidence.js';
import type { Outcome } from './timing.js';

const STATUS_BY_EXIT_CODE = ['pass', 'fail', 'inconclusive'] as const;

/** These report only counts, times and positions. The others show values, which may be a caller's words. */
const WORDLESS_KINDS: ReadonlySet<AssertionResult['kind']> = new Set([
  'count',
  'dtmf',
  'formula',
  'latency',
  'phrase',
  'pii',
  'turn_taking',
] as const);
const MISSING_EVIDENCE = /^There is no (audio|transcript|trace|state)\./;

function describeAssertion({ id, kind, status, seen, at }: AssertionResult): string {
  const verdict = `${id} (${kind}) ${{ PASS: 'passed', FAIL: 'failed', INCONCLUSIVE: 'is inconclusive' }[status]}`;
  if (WORDLESS_KINDS.has(kind) || MISSING_EVIDENCE.test(seen)) return `${verdict}. ${seen}`;
  return `${verdict}${at === undefined ? '' : ` at ${seconds(at)}`}.`;
}

export function faultsOfAssertions({ results }: AssertionRun): string[] {
  return results.filter(({ status }) => status !== 'PASS').map(describeAssertion);
}

/** A judge's rationale quotes the call, so it is left out. */
function faultsOfRubrics({ rubrics }: TestRun): string[] {
  return rubrics
    .filter(({ status }) => status !== 'PASS')
    .map(({ id, status }) => `${id} (rubric) ${status === 'FAIL' ? 'failed' : 'has no verdict'}.`);
}

export function outcomeOfTest({ deciding, gateJudge, exitCode, reliability, passed }: ConversationResult): Outcome {
  const { runs, passes } = reliability;
  const judged = deciding.assertions.results.length + (gateJudge ? deciding.rubrics.length : 0);
  const faults = [...faultsOfAssertions(deciding.assertions), ...(gateJudge ? faultsOfRubrics(deciding) : [])];
  const otherwise = passed ? `${counted(judged, 'assertion')} passed.` : 'Nothing was checked.';
  return {
    status: STATUS_BY_EXIT_CODE[exitCode],
    reasons: [
      ...(runs > 1 ? [`${passes} of ${runs} runs passed.`] : []),
      ...(faults.length > 0 ? faults : [otherwise]),
    ],
    measurements: [],
    reliability: runs > 1 ? reliability : undefined,
  };
}

export const evidenceOfTest = ({ origin, runs }: ConversationResult): Evidence =>
  origin === 'simulated' ? 'mock' : evidenceOf(runs.map(({ call }) => call));

export function checksOfTest(result: ConversationResult): Check[] {
  const { test } = result;
  const evidence = evidenceOfTest(result);
  return [
    {
      key: `${evidence === 'mock' ? 'mock' : 'conversation'}:${test.id}`,
      source: 'conversation',
      id: test.id,
      title: test.id,
      evidence,
      ...outcomeOfTest(result),
      file: test.path && portablePath(test.path),
    },
  ];
}

export const checksOfSuite = ({ results }: SuiteResult): Check[] => results.flatMap(checksOfTest);

/** One check for each assertion in the file at `path`. An inconclusive one stays so, unless the policy fails it. */
export function checksOfAssertions({ results, policy }: AssertionRun, call: Call, path: string): Check[] {
  const file = portablePath(path);
  const statuses = { PASS: 'pass', FAIL: 'fail', INCONCLUSIVE: policy === 'fail' ? 'fail' : 'inconclusive' } as const;
  return results.map((result) => ({
    key: `assertion:${file}:${result.id}`,
    source: 'conversation',
    id: result.id,
    title: result.id,
    evidence: evidenceOf([call]),
    status: statuses[result.status],
    reasons: [describeAssertion(result)],
    measurements: [],
    file,
  }));
}
