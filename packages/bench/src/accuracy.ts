import { loadCall, scoreCall } from '@hotato/api';
import { percentile } from '@hotato/base';
import { labelOf } from '@hotato/core';
import { buildSuite, type LabelledCall, renderCall } from '@hotato/corpus';

/** A Markdown table of verdicts and timing on the corpus, by line condition. */
export function accuracyTable(): string {
  const groups = new Map<string, { call: LabelledCall; shouldPass: boolean }[]>();
  for (const suite of ['silver', 'silver-defects', 'gold', 'gold-defects']) {
    for (const call of buildSuite(suite)) {
      const condition = suite.startsWith('silver') ? 'clean' : call.variant;
      groups.set(condition, [...(groups.get(condition) ?? []), { call, shouldPass: !suite.endsWith('-defects') }]);
    }
  }
  const rows = [...groups].map(([condition, calls]) => {
    const outcomes = calls.map(({ call, shouldPass }) => ({
      score: scoreCall(loadCall(renderCall(call.script)), labelOf(call.label)),
      call,
      shouldPass,
    }));
    const count = (status: string, shouldPass: boolean): number =>
      outcomes.filter((each) => each.score.status === status && each.shouldPass === shouldPass).length;
    const errors = outcomes.flatMap(({ score, call }) => {
      const measured = score.status === 'not-scorable' ? null : score.moment.secondsToYield;
      return measured === null || call.secondsToYield === null ? [] : [1000 * Math.abs(measured - call.secondsToYield)];
    });
    const timing = [50, 100].map((rank) => percentile(errors, rank)?.toFixed(0)).join(' / ');
    const right = count('pass', true) + count('fail', false);
    return `| ${condition} | ${right} of ${calls.length} | ${count('pass', false)} | ${count('fail', true)} | ${timing} ms |`;
  });
  return [
    '| Line | Right | False passes | False failures | Timing error, median / worst |',
    '| --- | --- | --- | --- | --- |',
    ...rows,
  ].join('\n');
}
