import { seconds } from '@hotato/base';
import {
  describeReason,
  type Finding,
  gradeEvidence,
  hasReason,
  type Measurement,
  measureMiss,
  shortenKeys,
  type Terms,
} from '@hotato/findings';
import type { Pair, Review } from '@hotato/findings/compare';
import { indexPairs } from '../changes.js';
import { EVIDENCE, nameChange } from '../names.js';
import { describeAbsence, describeBound, describeMovement, nameTime, selectTimes } from '../times.js';
import { inert, inertCode } from './escape.js';

export const ICONS = { pass: '✅', fail: '❌', inconclusive: '⚠️', error: '🚫' } as const;

export const showName = ({ subject }: Finding): string => inertCode(subject.id, 120);
export const showReasons = ({ reasons }: Finding): string => inert(reasons.map(describeReason).join(' '), 600);

export interface CheckTable {
  readonly header: string;
  renderRow(finding: Finding): string;
}

/** The columns for a report. Rows name their evidence, or their place, only where that tells them apart. */
export function layOutTable(review: Review): CheckTable {
  const { findings } = review;
  const findPair = indexPairs(review);
  const isMixed = new Set(findings.map(({ evidence }) => evidence.kind)).size > 1;
  const hasMixedTiers = new Set(findings.map((finding) => gradeEvidence(finding).tier)).size > 1;
  const keys = shortenKeys(findings);
  const namesakes = new Set(findings.filter(({ subject }, at) => keys[at] !== subject.name));
  const columns = findings.some(findPair) ? 5 : 4;
  const row = (cells: readonly string[]): string => `| ${cells.slice(0, columns).join(' | ')} |`;
  const lines = (parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('<br>');
  return {
    header: `${row(['', 'Check', 'Measured', 'Bound', 'Change'])}\n${row(Array(5).fill(':--'))}`,
    renderRow(finding) {
      const { subject, status, terms, evidence, detail } = finding;
      const [times, pair] = [selectTimes(finding), findPair(finding)];
      const judged = detail?.kind === 'change' ? detail.pair : undefined;
      const notes = [
        subject.title !== subject.id && inert(subject.title, 120),
        namesakes.has(finding) && inert([subject.file, subject.variant].filter(Boolean).join(', '), 200),
        isMixed && EVIDENCE[evidence.kind].noun,
        hasMixedTiers && `tier: ${gradeEvidence(finding).tier}`,
        judged && listTakes(judged),
      ].filter(Boolean);
      const moved = times.map(({ name }) => describeMovement(pair?.movements.find((each) => each.name === name)));
      const before =
        pair?.before && (times.length > 0 && pair.movements.length > 0 ? lines(moved) : describeEarlier(pair.before));
      return row([
        ICONS[status],
        lines([showName(finding), notes.length > 0 && `<sub>${notes.join(' · ')}</sub>`]),
        lines([...times.map((time) => describeValue(time, terms)), !speaksForItself(finding) && showReasons(finding)]),
        lines(times.map((time) => describeBound(time, terms))),
        lines([judged && `**${nameChange(judged.change)}**`, before ?? (pair && 'new')]),
      ]);
    },
  };
}

export const describeEarlier = (finding: Finding): string =>
  hasReason(finding, 'not-run')
    ? 'was not run before'
    : `${{ pass: 'passed', fail: 'failed', inconclusive: 'was inconclusive' }[finding.status]} before`;

function listTakes({ before, after }: Pair): string {
  const [was, is] = [before, after].map((side) => side?.evidence.kind !== 'bundled' && side?.evidence.recording);
  return [was && `before: ${inert(was, 200)}`, is && `after: ${inert(is, 200)}`].filter(Boolean).join(' · ');
}

/** Whether the times alone explain the status. */
function speaksForItself({ status, measurements, reasons, terms }: Finding): boolean {
  if (measurements.length === 0 || reasons.length > 1) return false;
  return (status === 'pass') !== measurements.some((measurement) => measureMiss(measurement, terms) > 0);
}

function describeValue(measurement: Measurement, terms: Terms): string {
  const { value } = measurement;
  const stress = (text: string): string => (measureMiss(measurement, terms) > 0 ? `**${text}**` : text);
  return value === null
    ? stress(describeAbsence(measurement, terms))
    : `${nameTime(measurement, terms)} ${stress(seconds(value))}`;
}
