import { counted } from '@hotato/base';
import { type Finding, hasReason, selectDetails, worstFirst } from '@hotato/findings';
import {
  isDropped,
  isNewFailure,
  isOldFailure,
  latestSide,
  measureNotableRise,
  type Pair,
  type Review,
} from '@hotato/findings/compare';

/** The pairs behind the findings, where those judge a change, and else their pairs with the base. */
export function selectPairs({ findings, comparison }: Review): readonly Pair[] {
  const judged = selectDetails(findings, 'change').map(({ pair }) => pair);
  return judged.length > 0 ? judged : comparison;
}

/** Gives a finding's pair, if it has one with a verdict or none on its earlier side. */
export function indexPairs({ comparison, hasBaseVerdicts }: Review): (finding: Finding) => Pair | undefined {
  const byKey = new Map(hasBaseVerdicts ? comparison.map((pair) => [pair.after?.key, pair]) : []);
  return ({ key, detail }) => (detail?.kind === 'change' ? detail.pair : byKey.get(key));
}

const isDeletedContract = ({ before, after }: Pair): boolean => !after && before?.subject.source === 'contract';

/** The base's checks that are gone, worst first. A deleted contract is among the changes of terms instead. */
export const selectDropped = ({ comparison }: Review): Finding[] =>
  comparison
    .filter((pair) => isDropped(pair) && !isDeletedContract(pair))
    .map(({ before }) => before as Finding)
    .sort(worstFirst);

/** Those that pass and have got notably slower, the most first. */
export const selectSlower = (pairs: readonly Pair[]): Pair[] =>
  pairs.filter((pair) => measureNotableRise(pair) > 0).sort((a, b) => measureNotableRise(b) - measureNotableRise(a));

const KINDS_OF_CHANGE = ['deleted', 'relabelled', 'loosened', 'replaced', 'tightened'] as const;

/** Each check whose terms have changed, under the gravest kind of change, and those first. */
export function selectTermChanges(
  pairs: readonly Pair[],
): { finding: Finding; kind: (typeof KINDS_OF_CHANGE)[number]; text: string }[] {
  const changed = pairs.flatMap((pair) => {
    const { after, termChanges } = pair;
    if (isDeletedContract(pair))
      return { finding: latestSide(pair), kind: 'deleted' as const, text: 'It is no longer checked.' };
    const kind = KINDS_OF_CHANGE.find((each) => termChanges.some((change) => change.kind === each));
    return kind && after ? { finding: after, kind, text: termChanges.map(({ text }) => text).join(' ') } : [];
  });
  return changed.sort((a, b) => KINDS_OF_CHANGE.indexOf(a.kind) - KINDS_OF_CHANGE.indexOf(b.kind));
}

const listCounts = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []))
    .join(', ');

/** The verdict and the totals, as one line that holds nobody's text. */
export function describeReview(review: Review): string {
  const { findings, status, counts, regressions, hasBaseVerdicts, objections } = review;
  const pairs = selectPairs(review);
  const faults = listCounts({ failed: counts.fail, inconclusive: counts.inconclusive });
  const totals = `${faults && `${faults}${hasBaseVerdicts ? ` (${regressions.length} new)` : ''}, `}${counts.pass} passed`;
  const changed = selectTermChanges(pairs);
  const count = (wanted: string): number => changed.filter(({ kind }) => kind === wanted).length;
  const kinds = {
    deleted: count('deleted'),
    relabelled: count('relabelled'),
    loosened: count('loosened'),
    'with new audio': count('replaced'),
    tightened: count('tightened'),
  };
  const drifted = new Set(objections.flatMap(({ code, pair }) => (code === 'drifted' && pair?.after ? pair : [])));
  const parts = [
    findings.length > 0 ? totals : 'nothing was checked',
    changed.length > 0 && `terms changed in ${counted(changed.length, 'check')}: ${listCounts(kinds)}`,
    listCounts({ 'beyond the tolerances': drifted.size }),
    listCounts({ slower: selectSlower(pairs).filter((pair) => !drifted.has(pair)).length }),
    listCounts({ 'no longer checked': selectDropped(review).length }),
  ];
  return `hotato ${status.toUpperCase()}: ${parts.filter(Boolean).join(' · ')}`;
}

/** It did not pass in the base, and its passing now shows no fix. */
export const passesUnproven = ({ before, after, change }: Pair): boolean =>
  change === 'not_scorable' && after?.status === 'pass' && before?.status !== 'pass' && !hasReason(before, 'not-run');

export function describeComparison(pairs: readonly Pair[]): string {
  const count = (applies: (pair: Pair) => unknown): number => pairs.filter(applies).length;
  const changes = listCounts({
    'newly failing': count(isNewFailure),
    'still failing': count(isOldFailure),
    fixed: count(({ change }) => change === 'fixed'),
    'passing with no proof of a fix': count(passesUnproven),
    'with changed terms': count(({ termChanges }) => termChanges.length > 0),
    slower: count(measureNotableRise),
    added: count(({ before }) => !before),
    removed: count(({ after }) => !after),
  });
  return changes || 'no verdict changed';
}
