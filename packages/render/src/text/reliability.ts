import { percent, type Reliability, seconds } from '@hotato/base';
import type { Tally } from '@hotato/core';

export function describeReliability(
  { runs, passes, passAt1, passAtK, passCaretK, interval }: Reliability,
  passRate?: number,
): string {
  const needed = passRate === undefined ? '' : ` (needed: ${percent(passRate)})`;
  const yesOrNo = (holds: boolean): string => (holds ? 'yes' : 'no');
  return [
    `${passes} of ${runs} runs passed${needed}.`,
    `pass@1 ${percent(passAt1)} (95 % interval ${percent(interval.low)} to ${percent(interval.high)}),`,
    `pass@${runs} ${yesOrNo(passAtK)}, pass^${runs} ${yesOrNo(passCaretK)}.`,
  ].join(' ');
}

export function describeTally({ reliability, passRate, notScorable, p50Sec, p95Sec }: Tally): string {
  return [
    describeReliability(reliability, passRate),
    notScorable > 0 && `${notScorable} had no verdict.`,
    p50Sec !== null && p95Sec !== null && `Times: p50 ${seconds(p50Sec)}, p95 ${seconds(p95Sec)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
