import { counted, oneLine, paragraphs, section, table, tally } from '@hotato/base';
import { describeReason, worstFirst } from '@hotato/findings';
import type { ProofPart } from '@hotato/findings/compare';
import { explainEvidence, STATUS_WORDS } from '../names.js';
import { listWarnings } from './score.js';

const LISTED = 10;

const describeCounts = ({ counts: { pass, fail, inconclusive } }: ProofPart): string =>
  [`${pass} passed`, fail > 0 && `${fail} failed`, inconclusive > 0 && `${inconclusive} with no verdict`]
    .filter(Boolean)
    .join(', ');

function explainPart({ kind, source, findings, warnings }: ProofPart): string | false {
  const faults = findings.filter(({ status }) => status !== 'pass').sort(worstFirst);
  return section(oneLine(`${kind} ${source}`), [
    ...faults
      .slice(0, LISTED)
      .map(({ status, subject, reasons }) =>
        oneLine(`${STATUS_WORDS[status]} ${subject.id}: ${reasons.map(describeReason).join(' ')}`),
      ),
    ...(faults.length > LISTED ? [`And ${faults.length - LISTED} more.`] : []),
    ...listWarnings(warnings),
  ]);
}

export function renderProof(parts: readonly ProofPart[]): string {
  const { status, counts } = tally(parts);
  return paragraphs(
    ...parts.map(explainPart),
    table(parts.map((part) => [STATUS_WORDS[part.status], part.kind, part.source, describeCounts(part)])).join('\n'),
    explainEvidence(parts.flatMap(({ findings }) => findings.map(({ evidence }) => evidence.kind))),
    `hotato prove: ${STATUS_WORDS[status]}. ${counts.pass} of ${counted(parts.length, 'part')} passed`,
  );
}
