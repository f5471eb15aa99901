import { capitalise, type Status } from '@hotato/base';
import { FUNNEL } from '@hotato/core';
import { type Finding, gradeEvidence, hasReason, worstFirst } from '@hotato/findings';
import {
  type Change,
  describeTrade,
  findTrade,
  isNewFailure,
  isOldFailure,
  measureNotableRise,
  type Pair,
  type Review,
} from '@hotato/findings/compare';
import { describeComparison, indexPairs, passesUnproven, selectPairs } from '../../changes.js';
import { explainEvidence, nameChange } from '../../names.js';
import { pullsBothWays } from '../../text/run.js';
import { explainGrade, nameTiers, TIER_LABEL, TIER_SCALE } from '../../tiers.js';
import type { Badge, Figure, Page, Table, TableCell, Tone } from '../page.js';
import { type CardSetting, toCard } from './cards.js';
import { BADGES, toMarkedLines } from './conversation.js';
import { type ExplorationSetting, showExploration } from './exploration.js';
import { toMeters } from './meters.js';
import { toLines } from './moments.js';

export interface PageSetting extends Pick<Page, 'kind' | 'subject'>, CardSetting, ExplorationSetting {
  /** Where more than the findings decides it, as a policy does. */
  readonly verdict?: Badge;
  readonly summaries?: readonly Table[];
}

export function toReviewPage(review: Review, setting: PageSetting): Page {
  const page = toChecksPage(review, setting);
  const [only, another] = review.findings;
  const found = only?.detail?.kind === 'exploration' && !another ? only.detail.exploration : undefined;
  // Under `.not`, the check's verdict is the opposite of the exploration's.
  const isOverruled = found?.status !== review.status;
  const shown = found
    ? { ...page, ...showExploration(found, setting), ...(isOverruled && { verdict: page.verdict }) }
    : page;
  return only
    ? { ...shown, notes: [...shown.notes, `${TIER_LABEL} ${nameTiers(review.findings)}.`, TIER_SCALE] }
    : shown;
}

function toChecksPage(
  review: Review,
  { kind, subject, notes = [], verdict, summaries = [], ...setting }: PageSetting,
): Page {
  const { findings, counts, status, hasBaseVerdicts } = review;
  const [findPair, pairs] = [indexPairs(review), selectPairs(review)];
  const isNews = (finding: Finding): number => Number(badgeChange(finding, findPair(finding))?.tone !== 'plain');
  // Among findings of one status, what has changed comes before what has not.
  const ordered = findings.toSorted(
    (a, b) => (a.status === b.status && hasBaseVerdicts && isNews(b) - isNews(a)) || worstFirst(a, b),
  );
  const trade = findTrade(pairs);
  const figure = (name: string, counted: Status): Figure => ({
    name,
    value: String(counts[counted]),
    tone: counts[counted] > 0 ? BADGES[counted].tone : 'plain',
  });
  return {
    kind,
    subject,
    verdict: verdict ?? (status === 'error' ? { text: 'Nothing was checked', tone: 'doubt' } : BADGES[status]),
    figures:
      findings.length > 1
        ? [figure('Failed', 'fail'), figure('Inconclusive', 'inconclusive'), figure('Passed', 'pass')]
        : [],
    notes: [
      ...(trade ? [describeTrade(trade)] : []),
      ...explainEvidence(findings.map(({ evidence }) => evidence.kind)).split('\n'),
      ...(pullsBothWays(findings) && !trade ? [FUNNEL.reason] : []),
      ...notes,
    ].filter(Boolean),
    summaries: [
      ...summaries,
      ...(hasBaseVerdicts || pairs.length > 0 ? [tabulateChanges(review, ordered, findPair)] : []),
    ],
    cardsTitle: findings.length === 1 ? 'What happened' : 'Checks, worst first',
    cards: ordered.map((finding) => {
      const pair = findPair(finding);
      const card = toCard(finding, setting, pair);
      const footnote = hasReason(finding, 'weak-evidence') ? undefined : explainGrade(gradeEvidence(finding));
      return { ...card, change: badgeChange(finding, pair), footnote };
    }),
    tables: [],
    transcript:
      toLines(setting) ??
      findings
        .slice(0, 1)
        .flatMap(({ detail }) =>
          detail?.kind === 'assertion' ? [toMarkedLines(detail.call, detail.run.results)] : [],
        )[0],
  };
}

const TONES: Readonly<Record<Change, Tone>> = {
  regressed: 'bad',
  worse: 'bad',
  unchanged: 'plain',
  improved: 'doubt',
  not_scorable: 'doubt',
  unpaired: 'doubt',
  fixed: 'good',
  still_pass: 'plain',
};

/** Undefined for a pass that is as it was. */
function badgeChange(finding: Finding, pair: Pair | undefined): Badge | undefined {
  const { detail } = finding;
  if (!pair) return undefined;
  if (hasReason(finding, 'weak-evidence')) return { text: 'Weak evidence', tone: 'doubt' };
  if (detail?.kind === 'change') return { text: capitalise(nameChange(pair.change)), tone: TONES[pair.change] };
  if (isNewFailure(pair)) return { text: 'Newly failing', tone: 'bad' };
  if (isOldFailure(pair))
    return pair.change === 'worse'
      ? { text: 'Still failing, by more', tone: 'bad' }
      : { text: 'Still failing', tone: 'plain' };
  if (pair.change === 'fixed') return { text: 'Fixed', tone: 'good' };
  if (pair.termChanges.length > 0) return { text: 'Terms changed', tone: 'doubt' };
  if (passesUnproven(pair)) return { text: 'No proof of a fix', tone: 'doubt' };
  if (measureNotableRise(pair) > 0) return { text: 'Slower', tone: 'doubt' };
  return pair.before ? undefined : { text: 'Added', tone: 'plain' };
}

/** Each check whose verdict, terms or times are not as they were. */
function tabulateChanges(
  review: Review,
  ordered: readonly Finding[],
  findPair: (finding: Finding) => Pair | undefined,
): Table {
  const rows = ordered.flatMap((finding): TableCell[][] => {
    const pair = findPair(finding);
    if (!pair) return [];
    const badge = badgeChange(finding, pair);
    const isMoved = pair.movements.some(({ was, value }) => was !== value);
    if (!isMoved && !pair.termChanges[0] && (!badge || (isOldFailure(pair) && finding.detail?.kind !== 'change')))
      return [];
    const sides = [pair.before, pair.after].map(describeSide);
    return [
      [
        badge ?? { text: 'Still passing', tone: 'plain' },
        finding.subject.id,
        ...sides,
        pair.termChanges.map(({ text }) => text).join(' '),
      ],
    ];
  });
  const removed = review.comparison.flatMap(({ before, after }): TableCell[][] =>
    after || !before
      ? []
      : [[{ text: 'Removed', tone: 'doubt' }, before.subject.id, describeSide(before), describeSide(after), '']],
  );
  const columns = [...rows, ...removed].some((row) => row[4]) ? 5 : 4;
  return {
    title: review.hasBaseVerdicts ? 'Against the base' : 'Before and after',
    note: review.hasBaseVerdicts ? `${capitalise(describeComparison(review.comparison))}.` : undefined,
    columns: ['Change', 'Check', 'Before', 'After', 'Terms'].slice(0, columns),
    rows: [...rows, ...removed].map((row) => row.slice(0, columns)),
  };
}

function describeSide(finding: Finding | undefined): string {
  if (!finding) return 'Not checked';
  const times = toMeters(finding).map(({ name, value, valueSec }) =>
    valueSec === null ? value : `${name.toLowerCase()} ${value}`,
  );
  return [BADGES[finding.status].text, ...times].join(', ');
}
