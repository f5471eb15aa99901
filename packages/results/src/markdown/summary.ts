import { counted } from '@hotato/base';
import type { ContractChange } from '@hotato/contracts';
import { type Check, type Evidence, SEVERITY } from '../check.js';
import type { Comparison } from '../compare.js';
import { EVIDENCE } from '../terms.js';
import { type VerdictInput, verdictOf } from '../verdict.js';
import { inert } from './escape.js';
import { ICONS } from './table.js';

export interface SummaryInput extends VerdictInput {
  /** Why there is no comparison, where one was wanted. */
  readonly noBaseReason?: string;
  readonly contractChanges?: readonly ContractChange[];
}

const WORDS = { pass: 'PASS', fail: 'FAIL', inconclusive: 'INCONCLUSIVE', error: 'ERROR' } as const;

const tallied = (counts: Readonly<Record<string, number>>): string[] =>
  Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []));

/** The base's checks that are gone, worst first. A deleted contract is listed among the changes instead. */
export function noLongerChecked({ comparison, contractChanges = [] }: SummaryInput): Check[] {
  const deleted = new Set(contractChanges.filter(({ kind }) => kind === 'deleted').map(({ id }) => id));
  return (comparison?.removed ?? [])
    .filter(({ source, id }) => source !== 'runner' && !(source === 'contract' && deleted.has(id)))
    .sort((a, b) => SEVERITY[b.status] - SEVERITY[a.status]);
}

/** The verdict and the totals, as one line of plain text. */
export function headlineOf(input: SummaryInput): string {
  const { checks, comparison, contractChanges = [] } = input;
  const { status, passed, failed, inconclusive, regressed } = verdictOf(input);
  const faults = tallied({ failed, inconclusive }).join(', ');
  const totals = `${faults && `${faults}${comparison ? ` (${regressed} new)` : ''}, `}${passed} passed`;
  const changed = new Set(contractChanges.map(({ file }) => file)).size;
  const dropped = noLongerChecked(input).length;
  const parts = [
    checks.length > 0 ? totals : 'nothing was checked',
    dropped > 0 && `${dropped} no longer checked`,
    changed > 0 && `${counted(changed, 'contract')} to review`,
  ];
  return `hotato ${WORDS[status]}: ${parts.filter(Boolean).join(' · ')}`;
}

/** What is never cut: the verdict, the totals, and what they rest on. */
export function renderSummary(input: SummaryInput): string {
  return [
    `## ${ICONS[verdictOf(input).status]} ${headlineOf(input)}`,
    describeBase(input),
    describeEvidence(input.checks),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeBase({ comparison, noBaseReason, failOn }: SummaryInput): string {
  const onlyNew = failOn === 'new-failure';
  if (!comparison) {
    if (noBaseReason === undefined && !onlyNew) return '';
    return `**No base to compare with.** ${inert(noBaseReason ?? '', 400)}${onlyNew ? ' Every failure counts as new.' : ''}`;
  }
  const forgiven = onlyNew && comparison.stillFailing.length > 0 ? ' Only new failures fail this run.' : '';
  return `**Against the base:** ${describeComparison(comparison)}.${forgiven}${noBaseReason ? ` ${inert(noBaseReason, 400)}` : ''}`;
}

export function describeComparison({ newlyFailing, stillFailing, fixed, added, removed }: Comparison): string {
  const changes = tallied({
    'newly failing': newlyFailing.length,
    'still failing': stillFailing.length,
    fixed: fixed.length,
    added: added.length,
    removed: removed.length,
  });
  return changes.join(', ') || 'no verdict changed';
}

function describeEvidence(checks: readonly Check[]): string {
  const kinds = (Object.keys(EVIDENCE) as Evidence[])
    .map((kind) => ({ ...EVIDENCE[kind], count: checks.filter(({ evidence }) => evidence === kind).length }))
    .filter(({ count, meaning }) => count > 0 && meaning !== '');
  if (kinds.length === 0) return '';
  const counts = kinds.map(({ noun, count }) => `${noun} (${counted(count, 'check')})`).join(', ');
  return `**Evidence:** ${counts}. ${kinds.map(({ meaning }) => meaning).join(' ')}`;
}
