import { addToGroup, fingerprint } from '@hotato/base';
import { type Finding, toPlainName } from '../finding.js';
import { mergeFindings } from '../order.js';
import { comparePair, type Pair } from './pair.js';
import { findTermChanges } from './term-changes.js';

/** Every check of two reports, paired: those of the later one in its order, and then those that are gone. */
export type Comparison = readonly Pair[];

const pinnedAudio = ({ subject, evidence }: Finding): string | undefined =>
  subject.source === 'contract' ? evidence.sha256 : undefined;

type Identity = (finding: Finding) => readonly (string | undefined)[];

/** Ways to tell that two findings are of one check, the surest first. Moving or renaming one must not hide a change. */
const IDENTITIES: readonly Identity[] = [
  ({ key, subject, evidence }) => [key, subject.id, evidence.sha256],
  // A test's matchers are numbered, so deleting one renames the others.
  ({ subject, evidence }) => [
    subject.source === 'matcher' ? evidence.sha256 : undefined,
    subject.name.replace(/ \(\d+\)$/, ''),
  ],
  ({ key, subject }) => [key, subject.id],
  ({ subject }) => [toPlainName(subject.name), subject.id, subject.file ?? '', subject.variant ?? ''],
  ({ subject, terms }) => [toPlainName(subject.name), subject.id, terms.label?.expect ?? ''],
  (finding) => [pinnedAudio(finding), finding.subject.id],
  (finding) => [pinnedAudio(finding), fingerprint(finding.terms)],
  (finding) => [pinnedAudio(finding)],
  ({ subject }) => [toPlainName(subject.name)],
];

/** Too weak to carry a verdict over, but a check that moves as its terms change must not look like a new one. */
const NAMESAKE: Identity = ({ subject }) => [subject.source, subject.id.replace('› not.', '› ')];

/** Pairs are one to one, so that a twin which was there all along cannot stand in for a check that is gone. */
export function compare(before: readonly Finding[], after: readonly Finding[]): Comparison {
  const unclaimed = new Set(mergeFindings(before));
  const later = mergeFindings(after);
  const partners = new Map<Finding, Finding>();
  for (const identify of [...IDENTITIES, NAMESAKE]) {
    const identity = (finding: Finding): string => {
      const parts = identify(finding);
      return parts.includes(undefined) ? '' : JSON.stringify(parts);
    };
    const candidates = new Map<string, Finding[]>();
    for (const finding of unclaimed) {
      const known = identity(finding);
      if (known) addToGroup(candidates, known, finding);
    }
    for (const finding of later) {
      const partner = partners.has(finding) ? undefined : candidates.get(identity(finding))?.shift();
      if (!partner || (identify === NAMESAKE && findTermChanges(partner, finding).length === 0)) continue;
      partners.set(finding, partner);
      unclaimed.delete(partner);
    }
  }
  return [
    ...later.map((finding) => comparePair(partners.get(finding), finding)),
    ...[...unclaimed].map((finding) => comparePair(finding, undefined)),
  ];
}
