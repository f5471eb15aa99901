import { counted, percent, type Spread, seconds } from '@hotato/base';
import type { RunFigures, Trend } from '@hotato/findings/compare';
import { explainStandIns } from '../../names.js';
import { describeRecurring, RUN_COLUMNS, toRunRow } from '../../text/trend.js';
import type { Chart } from '../charts/chart.js';
import type { Badge, Figure, Page } from '../page.js';

const RUNS_DRAWN = 200;
const ROWS_UNFOLDED = 20;
const GATE_BADGES = {
  pass: { text: 'The response gap is within its bound', tone: 'good' },
  fail: { text: 'The response gap is over its bound', tone: 'bad' },
  inconclusive: { text: 'No verdict on the response gap', tone: 'doubt' },
} as const;

export function toTrendPage({ root, runs, overall, recurring, evidence, skipped, gate }: Trend): Page {
  const [first, latest] = [runs[0], runs.at(-1)] as [RunFigures, RunFigures];
  const { pass, fail, inconclusive } = latest.counts;
  const standing: Badge = {
    text: `${pass} of ${counted(pass + fail + inconclusive, 'check')} passed in the latest run`,
    tone: fail > 0 ? 'bad' : inconclusive > 0 ? 'doubt' : 'good',
  };
  const drawn = runs.map((run, at) => ({ ...run, number: at + 1 })).slice(-RUNS_DRAWN);
  return {
    kind: 'Trend',
    subject: root,
    verdict: gate ? GATE_BADGES[gate.status] : standing,
    notes: [
      gate?.reason,
      runs.length === 1 && 'One run shows no trend.',
      runs.length > RUNS_DRAWN && `The charts show the last ${RUNS_DRAWN} of ${runs.length} runs.`,
      explainStandIns(evidence),
      skipped.length > 0 && `These are no saved runs, and were left out: ${skipped.join(', ')}.`,
    ].filter((note): note is string => Boolean(note)),
    figures: [
      { name: 'Runs', value: String(runs.length) },
      {
        name: 'Pass rate, latest run',
        value: percent(latest.passRate),
        note: runs.length > 1 ? `${percent(first.passRate)} in the first` : undefined,
      },
      toFigure('Time to yield', overall.timeToYield, overall.neverStopped, 'never stopped'),
      toFigure('Response gap', overall.responseGap, overall.neverAnswered, 'never answered'),
    ],
    charts: [
      chartChecks(drawn),
      ...chartTimes('Time to yield', drawn, ({ timeToYield }) => timeToYield),
      ...chartTimes('Response gap', drawn, ({ responseGap }) => responseGap),
    ],
    summaries: [
      {
        title: 'Failed most often',
        columns: ['Check', 'Failures', 'Now'],
        rows: recurring.map(describeRecurring),
        isFolded: recurring.length > ROWS_UNFOLDED,
      },
      {
        title: 'By run',
        columns: RUN_COLUMNS,
        rows: runs.map((run, at) => toRunRow({ ...run, name: `${at + 1}. ${run.name}` })).toReversed(),
        isFolded: runs.length > ROWS_UNFOLDED,
      },
    ],
    cardsTitle: '',
    cards: [],
    tables: [],
  };
}

function toFigure(name: string, { count, p50, p95 }: Spread, missing: number, how: string): Figure {
  const notes = [p50 !== null && `median ${seconds(p50)}, of ${count}`, missing > 0 && `${missing} ${how}`];
  return {
    name: `${name}, p95`,
    value: p95 === null ? '–' : seconds(p95),
    note: notes.filter(Boolean).join('; ') || 'none measured',
    tone: missing > 0 ? 'bad' : 'plain',
  };
}

/** A file's name is too long for an axis. */
type Numbered = RunFigures & { readonly number: number };

const chartChecks = (runs: readonly Numbered[]): Chart => ({
  kind: 'series',
  title: 'Checks, by run',
  note: 'The oldest run is on the left. The table below names each.',
  unit: 'count',
  marks: 'bars',
  names: ['passed', 'failed', 'no verdict'],
  steps: runs.map(({ number, name, counts: { pass, fail, inconclusive } }) => ({
    label: String(number),
    description: `${name}: ${pass} passed, ${fail} failed, ${inconclusive} with no verdict.`,
    values: [pass, fail, inconclusive],
  })),
});

function chartTimes(name: string, runs: readonly Numbered[], pick: (run: RunFigures) => Spread): Chart[] {
  const steps = runs.map((run) => {
    const { p50, p95 } = pick(run);
    const values = p50 === null || p95 === null ? null : ([p50, p95] as const);
    const found = values ? `median ${seconds(values[0])}, p95 ${seconds(values[1])}` : 'none measured';
    return { label: String(run.number), description: `${run.name}: ${found}.`, values };
  });
  if (steps.every(({ values }) => values === null)) return [];
  const note = 'A stop or an answer that never came has no time, so read this beside the failures.';
  return [
    {
      kind: 'series',
      title: `${name}, by run`,
      note,
      unit: 'seconds',
      marks: 'lines',
      names: ['median', '95th percentile'],
      steps,
    },
  ];
}
