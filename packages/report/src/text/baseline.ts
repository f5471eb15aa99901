import { counted, indent, oneLine, paragraphs, seconds, table, tally } from '@hotato/base';
import { describeReason, type Finding, worstFirst } from '@hotato/findings';
import type { Drift } from '@hotato/findings/compare';
import { STATUS_WORDS } from '../names.js';

const HEAD = ['Measure', 'Checks', 'Mean before', 'Mean now', 'Each may rise', 'Result'];

export function renderBaseline(findings: readonly Finding[], drifts: readonly Drift[]): string {
  const { status, counts } = tally(findings);
  const time = (value: number | null): string => (value === null ? '-' : seconds(value));
  const rows = drifts.map(({ tolerance, pairs, meanBeforeSec, meanAfterSec, objections }) => [
    tolerance.measure,
    String(pairs),
    time(meanBeforeSec),
    time(meanAfterSec),
    tolerance.written,
    !objections[0] ? 'within' : tally(objections).status === 'fail' ? `${objections.length} drifted` : 'not measured',
  ]);
  const faults = findings.filter((finding) => finding.status !== 'pass').sort(worstFirst);
  return paragraphs(
    ...faults.map(
      (each) =>
        `${STATUS_WORDS[each.status]} ${oneLine(each.subject.id)}\n${indent(each.reasons.map(describeReason).map(oneLine).join('\n'))}`,
    ),
    table([HEAD, ...rows]).join('\n'),
    `hotato baseline check: ${STATUS_WORDS[status]}. ${counts.pass} of ${counted(findings.length, 'check')} kept to the baseline`,
  );
}
