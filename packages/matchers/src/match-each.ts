import { HotatoError } from '@hotato/base';
import {
  buildResult,
  type Call,
  type Fixture,
  isFixture,
  type Label,
  scoreCall,
  summariseTakes,
  type TakeOutcome,
} from '@hotato/core';
import { classifyEvidence, describeTakes, fromResult, overTakes, type Unnamed, withoutVerdict } from '@hotato/findings';
import { type Matched, toCall } from './matcher.js';

/** A finding on one call, with the time that several of them are summed up by. */
interface Judged extends TakeOutcome, Pick<Matched, 'finding' | 'call'> {}

export const judgeByLabel = (call: Call, label: Label): Unnamed =>
  fromResult(buildResult({ id: call.name, title: call.name }, call, scoreCall(call, label), false));

/** Passes if enough of the subjects do. A fixture stands for its call. */
export function matchEach<Subject extends Call | Fixture>(
  hint: string,
  subjects: readonly Subject[],
  passRate: number | undefined,
  judge: (call: Call, subject: Subject) => Unnamed,
): Matched {
  const judged = subjects.map((subject): Judged => {
    try {
      const call = toCall(subject);
      const finding = judge(call, subject);
      return { finding, call, status: finding.status, seconds: finding.measurements[0]?.value ?? null };
    } catch (error) {
      if (!(error instanceof HotatoError && error.code === 'call_failed')) throw error;
      return {
        finding: withoutVerdict({ code: 'not-scorable', text: error.message }),
        status: 'inconclusive',
        seconds: null,
      };
    }
  });
  const takes = summariseTakes(judged, passRate);
  const { finding, call } = judged[takes.deciding] as Judged;
  const calls = judged.flatMap((each) => each.call ?? []);
  // A take with no call is one that was placed, and could not be completed.
  const kind = calls.length > 0 ? classifyEvidence(calls) : 'live';
  const { isIndicative } = finding.evidence;
  return {
    hint,
    call,
    subject: (subjects as readonly unknown[]).find(isFixture)?.id,
    finding: overTakes({ ...finding, evidence: { kind, ...(isIndicative && { isIndicative }) } }, takes),
    note: judged.length > 1 ? `${describeTakes(takes)}\nThis is run ${takes.deciding + 1}:` : undefined,
  };
}
