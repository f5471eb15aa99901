import { counted, seconds } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import { describeSettings, type Trial, type Tuned, type TuneOutcome, type Tuning } from '@hotato/tune';
import { countStandings, isSameChoice, LANES, listTunedExpectations } from '../../tune-counts.js';
import { describeStandings } from '../charts/strips.js';
import type { Badge, Figure, Page, Table, TableCell } from '../page.js';
import { BADGES } from './conversation.js';
import { toReviewPage } from './findings.js';
import { chartTrade } from './tuning-charts.js';

const WITHOUT_WINNER: Readonly<Record<Exclude<TuneOutcome, 'found'>, Badge>> = {
  trade: { text: 'No threshold will do', tone: 'bad' },
  'out-of-reach': { text: 'A contract fails with every choice', tone: 'bad' },
  'no-effect': { text: 'The settings had no effect', tone: 'bad' },
  limit: { text: 'The calls ran out', tone: 'doubt' },
  inconclusive: BADGES.inconclusive,
};

export function toTuningPage({ tuned, findings }: Tuning, { subject }: Pick<Page, 'subject'>): Page {
  const { best, outcome, summary, warnings } = tuned;
  const page = toReviewPage(review({ findings: findings.map(toTrialFinding) }), { kind: 'Tuning', subject });
  return {
    ...page,
    verdict:
      outcome === 'found' ? { text: `Best: ${describeSettings(best ?? {})}`, tone: 'good' } : WITHOUT_WINNER[outcome],
    notes: [...summary.split('\n'), ...warnings].filter(Boolean),
    figures: listFigures(tuned),
    charts: chartTrade(tuned),
    summaries: [tabulateTrials(tuned), tabulatePruned(tuned)],
    cardsTitle: best ? 'Hear the winner' : 'Hear the closest trials',
  };
}

/** One fixture may be shown with several choices of settings. Advice to move one would contradict the search. */
const toTrialFinding = ({ subject, ...finding }: Finding): Finding => ({
  ...finding,
  advice: undefined,
  subject: { ...subject, title: `with ${subject.variant}` },
});

function listFigures({ best, margin, calls, exhaustiveCalls, trials, untried }: Tuned): Figure[] {
  const winner = Object.entries(best ?? {}).map(([name, value]): Figure => {
    const room = margin?.room.find(({ setting }) => setting === name);
    const note = room && (room.from === room.to ? 'no room to either side' : `room from ${room.from} to ${room.to}`);
    return { name, value: String(value), note, tone: 'good' };
  });
  const slack = typeof margin?.slackSec === 'number' && seconds(margin.slackSec);
  return [
    ...winner,
    ...(slack ? [{ name: 'Margin', value: slack, note: 'inside the nearest bound' }] : []),
    {
      name: 'Calls',
      value: String(calls),
      note: calls < exhaustiveCalls ? `trying all would take ${exhaustiveCalls}` : undefined,
    },
    { name: 'Choices called', value: `${trials.length} of ${trials.length + untried.length}` },
  ];
}

const listValues = ({ space }: Tuned, { settings }: Trial): string[] =>
  Object.keys(space).map((name) => String(settings[name]));

function tabulateTrials(tuned: Tuned): Table {
  const expectations = listTunedExpectations(tuned);
  const toRow = (trial: Trial): TableCell[] => {
    const fault = ['fail', 'inconclusive'].flatMap((status) =>
      trial.results.filter((each) => each.status === status),
    )[0];
    return [
      badgeTrial(tuned, trial),
      ...listValues(tuned, trial),
      ...expectations.map((expect) => describeStandings(countStandings(tuned, trial, expect))),
      fault ? `${fault.id}: ${fault.reason}` : explainInferred(tuned, trial),
    ];
  };
  return {
    title: 'Trials',
    columns: ['Result', ...Object.keys(tuned.space), ...expectations.map((expect) => LANES[expect]), 'Why'],
    rows: tuned.trials.map(toRow),
  };
}

function badgeTrial({ best, fixtures }: Tuned, { settings, passed, failed, inconclusive, inferred }: Trial): Badge {
  if (isSameChoice(settings, best)) return { text: 'Best', tone: 'good' };
  if (failed > 0) return BADGES.fail;
  if (inferred.failures.length > 0) return { text: 'Pruned', tone: 'plain' };
  if (inconclusive > 0) return BADGES.inconclusive;
  if (passed === fixtures.length) return BADGES.pass;
  return {
    text: passed + inferred.passes.length === fixtures.length ? 'Inferred to pass' : 'Left open',
    tone: 'plain',
  };
}

function tabulatePruned(tuned: Tuned): Table {
  const otherwise = tuned.best ? 'It was not needed to find the winner.' : 'The search ended before it.';
  return {
    title: `Pruned, with no call: ${counted(tuned.untried.length, 'choice')}`,
    columns: [...Object.keys(tuned.space), 'Why'],
    rows: tuned.untried.map((trial) => [...listValues(tuned, trial), explainInferred(tuned, trial) || otherwise]),
    isFolded: true,
  };
}

function explainInferred({ fixtures }: Tuned, { passed, inferred }: Trial): string {
  if (inferred.failures.length > 0)
    return `Calls with other settings imply that it fails ${inferred.failures.join(', ')}.`;
  return inferred.passes.length > 0 && passed + inferred.passes.length === fixtures.length
    ? 'Calls with other settings imply that it passes.'
    : '';
}
