import { loadCall, scoreCall } from '@hotato/api';
import { percentile } from '@hotato/base';
import { buildHardCalls } from './build.js';
import { HARD_LINES, type HardLine } from './conditions.js';
import { loadVoices, type Voices } from './voices.js';

const SEEDS = Array.from({ length: 100 }, (_, seed) => seed);

/** A Markdown table of what was measured against what was built. `data` holds real calls in `bank-calls/`. */
export function hardCallTable(data: string | undefined): string {
  const voices = loadVoices(data);
  return [
    '| Condition | Right yields | Wrong yields | Right holds | Wrong holds | Not scorable | False passes | Timing error, median / p90 |',
    '| --- | --- | --- | --- | --- | --- | --- | --- |',
    ...HARD_LINES.map((condition) => `| ${[condition.name, ...countOutcomes(condition, voices)].join(' | ')} |`),
  ].join('\n');
}

function countOutcomes(condition: HardLine, voices: Voices): (number | string)[] {
  const judged = buildHardCalls(condition, voices, SEEDS).flatMap(({ wav, label, secondsToYield: truth }) => {
    const score = scoreCall(loadCall(wav), label);
    if (score.status === 'not-scorable') return [];
    const measured = score.moment.secondsToYield;
    return { truth, measured, passed: score.passed, isRight: (truth === null) === (measured === null) };
  });
  const count = (isYield: boolean, isRight: boolean): number =>
    judged.filter((each) => (each.measured !== null) === isYield && each.isRight === isRight).length;
  const errors = judged.flatMap(({ truth, measured }) =>
    truth === null || measured === null ? [] : 1000 * Math.abs(measured - truth),
  );
  return [
    count(true, true),
    count(true, false),
    count(false, true),
    count(false, false),
    SEEDS.length - judged.length,
    judged.filter(({ passed, isRight }) => passed && !isRight).length,
    errors.length === 0 ? '' : `${[50, 90].map((rank) => percentile(errors, rank)?.toFixed(0)).join(' / ')} ms`,
  ];
}
