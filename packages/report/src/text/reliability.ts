import type { Reliability } from '@hotato/core';

export const percent = (share: number): string => `${Number((share * 100).toFixed(1))} %`;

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
