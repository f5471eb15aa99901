import { loadCall, scoreCall } from '@hotato/api';
import { percentile } from '@hotato/base';
import { extractLabel, type Moment } from '@hotato/core';
import { buildSuite, findEnd, renderCall, type StagedCall } from '@hotato/corpus';

const SUITES = ['silver', 'gold', 'pauses', 'backchannels', 'noise', 'bad-line'];

/** A Markdown table of verdicts and timing on the corpus, by line condition or scenario class. */
export function accuracyTable(): string {
  const groups = new Map<string, { call: StagedCall; shouldPass: boolean }[]>();
  for (const suite of SUITES.flatMap((name) => [name, `${name}-defects`])) {
    for (const call of buildSuite(suite)) {
      const condition = suite.startsWith('silver') ? 'clean' : call.variant || `\`${suite.replace('-defects', '')}\``;
      groups.set(condition, [...(groups.get(condition) ?? []), { call, shouldPass: !suite.endsWith('-defects') }]);
    }
  }
  const rows = [...groups].map(([condition, calls]) => {
    const outcomes = calls.map(({ call, shouldPass }) => ({
      score: scoreCall(loadCall(renderCall(call.script), { thresholds: call.thresholds }), extractLabel(call.label)),
      call,
      shouldPass,
    }));
    const count = (status: string, shouldPass: boolean): number =>
      outcomes.filter((each) => each.score.status === status && each.shouldPass === shouldPass).length;
    const errors = outcomes.flatMap(({ score, call }) => {
      const error = score.status === 'not-scorable' ? undefined : measureErrorSec(score.moment, call);
      return error === undefined ? [] : [1000 * Math.abs(error)];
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

/** Of the stop or, for an answer, of how long after the caller's turn it began. */
function measureErrorSec(moment: Moment, { label, script, secondsToYield }: StagedCall): number | undefined {
  if (label.category !== 'should_respond')
    return moment.secondsToYield === null || secondsToYield === null
      ? undefined
      : moment.secondsToYield - secondsToYield;
  const gapSec = Math.min(...script.agent.map(({ at }) => at)) - Math.max(...script.caller.map(findEnd));
  return (moment.prematureStartSec ? -moment.prematureStartSec : (moment.responseGapSec ?? Infinity)) - gapSec;
}
