import { seconds } from '@hotato/base';
import type { Check, Measurement } from '../check.js';
import type { Comparison } from '../compare.js';
import { EVIDENCE, TIME_NAMES } from '../terms.js';
import { describeAbsence, describeBound, describeMovement, isOutOfBound, timesToShow } from '../times.js';
import { inert, inertCode } from './escape.js';

export const ICONS = { pass: '✅', fail: '❌', inconclusive: '⚠️', error: '🚫' } as const;

export const nameOf = ({ id }: Pick<Check, 'id'>): string => inertCode(id, 120);
export const reasonsOf = ({ reasons }: Check): string => inert(reasons.join(' '), 400);

export interface Table {
  readonly header: string;
  rowOf(check: Check): string;
}

/** The columns for a report on `checks`. Rows name their evidence only where it differs among them. */
export function tableFor(checks: readonly Check[], comparison: Comparison | undefined): Table {
  const isMixed = new Set(checks.map(({ evidence }) => evidence)).size > 1;
  const row = (cells: readonly string[]): string => `| ${cells.slice(0, comparison ? 5 : 4).join(' | ')} |`;
  return {
    header: `${row(['', 'Check', 'Measured', 'Bound', 'Change'])}\n${row(Array(5).fill(':--'))}`,
    rowOf(check) {
      const times = timesToShow(check);
      const movements = comparison?.movements.get(check.key);
      const each = (describe: (measurement: Measurement) => string): string => times.map(describe).join('<br>');
      const notes = [check.title !== check.id && inert(check.title, 120), isMixed && EVIDENCE[check.evidence].noun];
      const caption = notes.filter(Boolean).join(' · ');
      return row([
        ICONS[check.status],
        `${nameOf(check)}${caption && `<br><sub>${caption}</sub>`}`,
        [each((shown) => describeValue(shown, check)), !speaksForItself(check) && reasonsOf(check)]
          .filter(Boolean)
          .join('<br>'),
        each((shown) => describeBound(shown, check)),
        movements ? each(({ name }) => describeMovement(movements.find((moved) => moved.name === name))) : 'new',
      ]);
    },
  };
}

/** Whether the times alone explain the status. */
function speaksForItself(check: Check): boolean {
  const { status, measurements, reasons } = check;
  if (measurements.length === 0 || reasons.length > 1) return false;
  return (status === 'pass') !== measurements.some((measurement) => isOutOfBound(measurement, check));
}

function describeValue(measurement: Measurement, check: Check): string {
  const { name, value } = measurement;
  const stress = (text: string): string => (isOutOfBound(measurement, check) ? `**${text}**` : text);
  if (value === null) return stress(describeAbsence(measurement, check));
  return `${check.label?.expect === 'hold' ? 'Stopped after' : TIME_NAMES[name]} ${stress(seconds(value))}`;
}
