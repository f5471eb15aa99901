import { counted, oneLine, paragraphs, section, table } from '@hotato/base';
import { listWarnings } from '@hotato/render';
import { verdictOf } from '@hotato/results';
import type { Part, Proof } from '../prove.js';
import { explainEvidence, STATUS_WORDS } from './words.js';

const LISTED = 10;

function tallyOf({ checks }: Part): string {
  const { passed, failed, inconclusive } = verdictOf({ checks });
  return [`${passed} passed`, failed > 0 && `${failed} failed`, inconclusive > 0 && `${inconclusive} with no verdict`]
    .filter(Boolean)
    .join(', ');
}

function explainPart({ kind, source, checks, warnings }: Part): string | false {
  const faults = checks.filter(({ status }) => status !== 'pass');
  return section(oneLine(`${kind} ${source}`), [
    ...faults
      .slice(0, LISTED)
      .map(({ status, id, reasons }) => oneLine(`${STATUS_WORDS[status]} ${id}: ${reasons.join(' ')}`)),
    ...(faults.length > LISTED ? [`And ${faults.length - LISTED} more.`] : []),
    ...listWarnings(warnings),
  ]);
}

export function renderProof({ parts, checks, status }: Proof): string {
  const passed = parts.filter((part) => part.status === 'pass').length;
  return paragraphs(
    ...parts.map(explainPart),
    table(parts.map((part) => [STATUS_WORDS[part.status], part.kind, part.source, tallyOf(part)])).join('\n'),
    explainEvidence(checks.map(({ evidence }) => evidence)),
    `hotato prove: ${STATUS_WORDS[status]}. ${passed} of ${counted(parts.length, 'part')} passed`,
  );
}
