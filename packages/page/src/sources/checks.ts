import {
  type Check,
  type Comparison,
  compareChecks,
  describeComparison,
  describeMovement,
  EVIDENCE,
  SEVERITY,
  TIME_NAMES,
  verdictOf,
} from '@hotato/results';
import type { Badge, Card, Cell, Figure, Page, Table } from '../page.js';
import { metersOf } from './meters.js';

export const BADGES: Readonly<Record<Check['status'], Badge>> = {
  pass: { text: 'Pass', tone: 'good' },
  fail: { text: 'Fail', tone: 'bad' },
  inconclusive: { text: 'Inconclusive', tone: 'doubt' },
};

export interface CheckOptions {
  /** The checks of an earlier run, to compare with. */
  readonly base?: readonly Check[];
}

interface Setting extends CheckOptions, Pick<Page, 'kind' | 'subject'>, Partial<Pick<Page, 'notes' | 'transcript'>> {
  /** What a check's card shows beyond the check itself, which holds no audio and no words. */
  readonly detailOf?: (check: Check, index: number) => Partial<Card>;
}

export function pageOfChecks(checks: readonly Check[], setting: Setting): Page {
  const { kind, subject, notes = [], transcript, base, detailOf } = setting;
  const comparison = base && compareChecks(checks, base);
  const changes = changesOf(comparison);
  const cards = checks
    .map((check, index) => ({ check, index }))
    .sort((a, b) => rankOf(b.check, changes) - rankOf(a.check, changes))
    .map(({ check, index }): Card => ({ ...cardOf(check, comparison, changes), ...detailOf?.(check, index) }));
  const meanings = new Set(checks.map(({ evidence }) => EVIDENCE[evidence].meaning));
  return {
    kind,
    subject,
    ...totalsOf(checks),
    notes: [...meanings, ...notes].filter(Boolean),
    summaries: comparison ? [tableOfChanges(checks, comparison, changes)] : [],
    cardsTitle: checks.length === 1 ? 'What happened' : 'Checks, worst first',
    cards,
    tables: [],
    transcript,
  };
}

/** By key. */
type Changes = ReadonlyMap<string, Badge>;

const NEWLY_FAILING: Badge = { text: 'Newly failing', tone: 'bad' };
const STILL_FAILING: Badge = { text: 'Still failing', tone: 'plain' };

function changesOf(comparison: Comparison | undefined): Changes {
  const mark = (checks: readonly Check[] | undefined, badge: Badge): [string, Badge][] =>
    checks?.map(({ key }) => [key, badge]) ?? [];
  return new Map([
    ...mark(comparison?.added, { text: 'Added', tone: 'plain' }),
    ...mark(comparison?.fixed, { text: 'Fixed', tone: 'good' }),
    ...mark(comparison?.stillFailing, STILL_FAILING),
    ...mark(comparison?.newlyFailing, NEWLY_FAILING),
  ]);
}

const rankOf = ({ key, status }: Check, changes: Changes): number =>
  2 * SEVERITY[status] + Number(changes.has(key) && changes.get(key) !== STILL_FAILING);

function cardOf(check: Check, comparison: Comparison | undefined, changes: Changes): Card {
  const { key, id, title, status, reasons, timeline, advice } = check;
  return {
    badge: BADGES[status],
    title: id,
    subtitle: title === id ? undefined : title,
    change: changes.get(key),
    sentences: reasons,
    meters: metersOf(check, comparison?.movements.get(key)),
    sketch: timeline,
    advice,
  };
}

function totalsOf(checks: readonly Check[]): Pick<Page, 'verdict' | 'figures'> {
  const { status, passed, failed, inconclusive } = verdictOf({ checks });
  if (status === 'error') return { verdict: { text: 'Nothing was checked', tone: 'doubt' }, figures: [] };
  const figureOf = (name: string, count: number, { tone }: Badge): Figure => ({
    name,
    value: String(count),
    tone: count > 0 ? tone : 'plain',
  });
  const figures = [
    figureOf('Failed', failed, BADGES.fail),
    figureOf('Inconclusive', inconclusive, BADGES.inconclusive),
    figureOf('Passed', passed, BADGES.pass),
  ];
  return { verdict: BADGES[status], figures: checks.length > 1 ? figures : [] };
}

/** Each check whose verdict or times are not as they were. */
function tableOfChanges(checks: readonly Check[], comparison: Comparison, changes: Changes): Table {
  const rows = checks
    .toSorted((a, b) => rankOf(b, changes) - rankOf(a, changes))
    .flatMap(({ key, id }): Cell[][] => {
      const moved = (comparison.movements.get(key) ?? [])
        .filter(({ before, after }) => before !== after)
        .map((movement) => `${TIME_NAMES[movement.name]}: ${describeMovement(movement)}`);
      const change = changes.get(key) ?? { text: 'Still passing', tone: 'plain' };
      const isNews = moved.length > 0 || (changes.has(key) && change !== STILL_FAILING);
      return isNews ? [[change, id, comparison.movements.has(key) ? moved.join('. ') : 'Not in the base']] : [];
    });
  const removed = comparison.removed.map(({ id, status }): Cell[] => [
    { text: 'Removed', tone: 'doubt' },
    id,
    `In the base: ${BADGES[status].text.toLowerCase()}`,
  ]);
  return {
    title: 'Against the base',
    note: `${describeComparison(comparison).replace(/^no/, 'No')}.`,
    columns: ['Change', 'Check', 'Detail'],
    rows: [...rows, ...removed],
  };
}
