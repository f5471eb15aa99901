import { callTime, counted, fingerprint, portablePath, readData, tally } from '@hotato/base';
import {
  type AssertionResult,
  type AssertionRun,
  type ConversationResult,
  fingerprintDemands,
  forgivesMissingEvidence,
  type RubricResult,
  toStatus,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { type AssertionVerdict, type Finding, named, type Reason, type Unnamed } from '../finding.js';
import { type Terms, withoutDefaults } from '../terms.js';
import { classifyEvidence } from './evidence.js';

const VERBS = { PASS: 'passed', FAIL: 'failed', INCONCLUSIVE: 'is inconclusive' } as const;

function describeAssertion({ id, kind, status, seen, gist = seen, at }: AssertionResult): string {
  const when = at === undefined ? '' : ` at ${callTime(at)}`;
  return `${id} (${kind}) ${VERBS[status]}${when}. ${gist}`;
}

/** Each assertion that did not pass, once for each way in which it did not. Failures come first. */
export function explainAssertions(
  results: readonly AssertionResult[],
  hasPassed: boolean,
): Required<Pick<Finding, 'reasons' | 'faults'>> {
  const byFault = new Map<string, AssertionResult>();
  for (const status of ['FAIL', 'INCONCLUSIVE'])
    for (const result of results.filter((each) => each.status === status)) {
      const fault = `${status.toLowerCase()} ${result.fingerprint}`;
      if (!byFault.has(fault)) byFault.set(fault, result);
    }
  return {
    faults: [...byFault.keys()],
    reasons: [...byFault.values()].map((result) => ({
      code: hasPassed && result.status === 'INCONCLUSIVE' ? 'forgiven' : 'assertion',
      text: describeAssertion(result),
    })),
  };
}

/** One for each id. */
export function toVerdicts(results: readonly (AssertionResult | RubricResult)[]): AssertionVerdict[] {
  const byId = new Map<string, AssertionVerdict>();
  for (const { id, kind, dimension, status: found } of results) {
    const [status, earlier] = [toStatus(found), byId.get(`${kind} ${id}`)];
    byId.set(`${kind} ${id}`, { id, kind, dimension, status: earlier ? tally([earlier, { status }]).status : status });
  }
  return [...byId.values()];
}

/** A judge's rationale quotes the call, so it is left out. */
const describeRubric = ({ id, status }: RubricResult): string =>
  `${id} (rubric) ${status === 'FAIL' ? 'failed' : 'has no verdict'}.`;

export function fromTest(result: ConversationResult): Unnamed {
  const { test, status, runs, deciding, reliability, passRate, gateJudge, origin } = result;
  const inOrder = [deciding, ...runs];
  const asserted = explainAssertions(
    inOrder.flatMap(({ assertions }) => assertions.results),
    status === 'pass',
  );
  const unmet = inOrder.flatMap(({ rubrics }) => (gateJudge ? rubrics.filter((each) => each.status !== 'PASS') : []));
  const judged = [...new Set(unmet.map(describeRubric))].map((text): Reason => ({ code: 'assertion', text }));
  const gating = gateJudge
    ? test.rubrics.map((rubric) => ({ id: rubric.id, fingerprint: fingerprintDemands(rubric) }))
    : [];
  const assertions = [...listAssertions(deciding.assertions.results), ...gating];
  const reasons = [...asserted.reasons, ...judged];
  if (reasons.length === 0 && status === 'pass')
    reasons.push({ code: 'passed', text: `${counted(assertions.length, 'assertion')} passed.` });
  if (reasons.length === 0) reasons.push({ code: 'not-scorable', text: 'Nothing was checked.' });
  if (runs.length > 1) reasons.unshift({ code: 'takes', text: `${reliability.passes} of ${runs.length} runs passed.` });
  const { recording } = deciding.call;
  return {
    status,
    terms: {
      assertions,
      forgivesMissingEvidence: forgivesMissingEvidence(test),
      passRate,
      takes: runs.length,
      thresholds: recording && withoutDefaults(recording.thresholds),
      transcript: fingerprintTranscript(deciding.call),
    },
    evidence: {
      kind: origin === 'simulated' ? 'mock' : classifyEvidence(runs.map(({ call }) => call)),
      ...(unmet.length === 0 && markIndicative(runs.flatMap((run) => run.assertions.results))),
    },
    reasons,
    faults: [...asserted.faults, ...new Set(unmet.map(({ id, status }) => `${toStatus(status)} rubric ${id}`))],
    assertions: toVerdicts(inOrder.flatMap((run) => [...run.assertions.results, ...(gateJudge ? run.rubrics : [])])),
    measurements: [],
    reliability: runs.length > 1 ? reliability : undefined,
    detail: { kind: 'test', result },
  };
}

/** Where all that has no verdict has an indicative figure. */
function markIndicative(results: readonly AssertionResult[]): { isIndicative?: true } {
  const open = results.filter(({ status }) => status === 'INCONCLUSIVE');
  return open.length > 0 && open.every(({ isIndicative }) => isIndicative) ? { isIndicative: true } : {};
}

const fingerprintTranscript = ({ transcript }: Call): Terms['transcript'] =>
  transcript && {
    words: fingerprint(transcript.map(({ text }) => text).join('\n')),
    roles: fingerprint(transcript.map(({ role }) => role).join()),
  };

const listAssertions = (results: readonly AssertionResult[]): { id: string; fingerprint: string }[] =>
  results.map((result) => ({ id: result.id, fingerprint: result.fingerprint }));

/** `isPlayed` is whether it ran on its scenario, and not on a call that was given. */
export function nameTest(result: ConversationResult, isPlayed: boolean, variant?: string): Finding {
  const { id, path, scenarioPath, caller } = result.test;
  const found = fromTest(result);
  const part = result.deciding.call.live?.improvised && caller;
  const played = isPlayed && scenarioPath ? readData(scenarioPath).value : part;
  const scenario = played === undefined ? undefined : fingerprint(played);
  return named(
    {
      source: 'conversation',
      name: `${found.evidence.kind === 'mock' ? 'mock' : 'conversation'}:${id}`,
      id,
      title: id,
      file: path && portablePath(path),
      variant,
    },
    { ...found, terms: { ...found.terms, scenario } },
  );
}

/** One finding for each assertion in the file at `path`. */
export function fromAssertions(run: AssertionRun, call: Call, path: string, variant?: string): Finding[] {
  const [file, transcript] = [portablePath(path), fingerprintTranscript(call)];
  return run.results.map((result) => {
    const { id } = result;
    const subject = { source: 'conversation', name: `assertion:${file}:${id}`, id, title: id, file, variant } as const;
    return named(subject, fromAssertion(result, run, call, transcript));
  });
}

export const fromAssertion = (
  result: AssertionResult,
  run: AssertionRun,
  call: Call,
  transcript = fingerprintTranscript(call),
): Unnamed => ({
  status: toStatus(result.status),
  terms: { assertions: listAssertions([result]), passRate: 1, transcript },
  evidence: { kind: classifyEvidence([call]), ...markIndicative([result]) },
  reasons: [{ code: result.status === 'PASS' ? 'passed' : 'assertion', text: describeAssertion(result) }],
  assertions: toVerdicts([result]),
  measurements: [],
  detail: { kind: 'assertion', call, run, result },
});
