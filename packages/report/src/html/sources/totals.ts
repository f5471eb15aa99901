import { percent, rounded, seconds } from '@hotato/base';
import { RECORDED_KINDS, SEVERITIES } from '@hotato/core';
import type { Totals } from '@hotato/triage';
import type { Table, TableCell } from '../page.js';

interface Measure {
  readonly name: string;
  readonly of: (totals: Totals) => number | null;
  readonly show: (value: number) => string;
  /** Which way is better. Counts over different numbers of calls have none. */
  readonly better?: 1 | -1;
}

/** An autopsy's or a scan's figures beside those of its base. */
export function tabulateTotals(now: Totals, base: Totals): Table {
  const areCountsAlike = now.calls === base.calls;
  const counts = RECORDED_KINDS.flatMap((kind) =>
    SEVERITIES.map(
      (severity): Measure => ({
        name: `${kind}, ${severity}`,
        of: ({ calls, kinds }) => (calls === 0 ? null : (kinds[kind]?.[severity] ?? 0)),
        show: String,
        better: areCountsAlike ? -1 : undefined,
      }),
    ),
  );
  const measures: Measure[] = [
    { name: 'Calls scored', of: ({ calls }) => calls, show: String },
    { name: 'Voice Stability Score', of: ({ stability }) => stability, show: percent, better: 1 },
    ...counts.filter(({ of }) => of(now) || of(base)),
    { name: 'Time to yield, p95', of: ({ timeToYieldP95 }) => timeToYieldP95, show: seconds, better: -1 },
    { name: 'Response gap, p95', of: ({ responseGapP95 }) => responseGapP95, show: seconds, better: -1 },
  ];
  return {
    title: 'Against the base',
    columns: ['Measure', 'Base', 'Now', 'Change'],
    rows: measures.flatMap((measure) => {
      const values = [measure.of(base), measure.of(now)] as const;
      if (values.every((value) => value === null)) return [];
      const shown = values.map((value) => (value === null ? '–' : measure.show(value)));
      return [[measure.name, ...shown, toChangeCell(measure, ...values)]];
    }),
  };
}

function toChangeCell({ show, better }: Measure, before: number | null, after: number | null): TableCell {
  if (before === null || after === null) return '';
  if (show(before) === show(after)) return 'none';
  const change = rounded(after - before);
  const tone = better === undefined ? 'plain' : change * better > 0 ? 'good' : 'bad';
  return { text: `${change > 0 ? '+' : '−'}${show(Math.abs(change))}`, tone };
}
