import type { Figures, Trend } from '@hotato/findings/compare';
import type { FiguresJson, TeamJson } from '@hotato/schema';
import { HEADER } from './document.js';

const toFiguresJson = (figures: Figures): FiguresJson => ({
  counts: figures.counts,
  pass_rate: figures.passRate,
  time_to_yield_sec: figures.timeToYield,
  never_stopped: figures.neverStopped,
  response_gap_sec: figures.responseGap,
  never_answered: figures.neverAnswered,
});

export const toTrendJson = ({
  root,
  runs,
  overall,
  recurring,
  evidence,
  skipped,
  gate,
  exitCode,
}: Trend): TeamJson => ({
  ...HEADER,
  kind: 'team',
  dir: root,
  runs: runs.map((run) => ({ name: run.name, ...toFiguresJson(run) })),
  overall: toFiguresJson(overall),
  recurring,
  evidence,
  skipped,
  gate: gate ? { status: gate.status, max_response_gap_sec: gate.boundSec, reason: gate.reason } : null,
  exit_code: exitCode,
});
