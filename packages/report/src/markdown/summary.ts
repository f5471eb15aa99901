import { counted, paragraphs } from '@hotato/base';
import { describeReason, type Finding, selectDetails } from '@hotato/findings';
import { describeTrade, findTrade, isOldFailure, type Review } from '@hotato/findings/compare';
import { describeComparison, describeReview, selectPairs } from '../changes.js';
import { EVIDENCE } from '../names.js';
import { nameTiers, TIER_LABEL, TIER_SCALE } from '../tiers.js';
import { inert } from './escape.js';
import { ICONS } from './table.js';

/** What is never cut: the verdict, the totals, and what they rest on. */
export function renderSummary(review: Review, runUrl: string | undefined, heading?: string): string {
  const trade = findTrade(selectPairs(review));
  const general = review.objections.filter(({ pair }) => !pair);
  return paragraphs(
    `## ${heading ?? `${ICONS[review.status]} ${describeReview(review)}`}`,
    describeBase(review),
    review.objections.some(({ code }) => code === 'loosened') &&
      '**A check was loosened or removed, which fails this run.**',
    general[0] && `**No verdict:** ${inert(general.map(describeReason).join(' '), 1000)}`,
    trade && `**A trade:** ${inert(describeTrade(trade), 400)}`,
    describeEvidence(review.findings),
    describeTiers(review),
    describeSignedLabels(review.findings),
    runUrl && `[See the run](${runUrl}) for its log and artifacts.`,
  );
}

function describeBase({ comparison, hasBaseVerdicts, baseGap, rules }: Review): string {
  const onlyNew = rules.failOn === 'new-failure';
  if (!hasBaseVerdicts) {
    if (baseGap === undefined && !onlyNew) return '';
    return `**No base to compare with.** ${inert(baseGap ?? '', 400)}${onlyNew ? ' Every failure counts as new.' : ''}`;
  }
  const forgiven = onlyNew && comparison.some(isOldFailure) ? ' Only new failures fail this run.' : '';
  return `**Against the base:** ${describeComparison(comparison)}.${forgiven}${baseGap ? ` ${inert(baseGap, 400)}` : ''}`;
}

function describeEvidence(findings: readonly Finding[]): string {
  const kinds = Object.entries(EVIDENCE)
    .map(([kind, words]) => ({ ...words, count: findings.filter(({ evidence }) => evidence.kind === kind).length }))
    .filter(({ count, meaning }) => count > 0 && meaning !== '');
  if (kinds.length === 0) return '';
  const counts = kinds.map(({ noun, count }) => `${noun} (${counted(count, 'check')})`).join(', ');
  return `**Evidence:** ${counts}. ${kinds.map(({ meaning }) => meaning).join(' ')}`;
}

function describeSignedLabels(findings: readonly Finding[]): string | false {
  const ids = selectDetails(findings, 'contract').flatMap(({ verification: { warning, contract } }) =>
    warning ? contract.id : [],
  );
  return (
    ids.length > 0 && `**Only the label is signed, and not the bounds or the onset:** ${inert(ids.join(', '), 400)}.`
  );
}

function describeTiers({ findings, rules: { minEvidence } }: Review): string | false {
  const asked = minEvidence && minEvidence !== 'none' ? ` A pass needs ${minEvidence} or better.` : '';
  return findings.length > 0 && `**${TIER_LABEL}** ${nameTiers(findings)}.${asked} ${TIER_SCALE}`;
}
