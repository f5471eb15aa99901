import { basename, join } from 'node:path';
import { loadCall } from '@hotato/api';
import { type Call, examineCall, type IncidentKind, scoreResponses } from '@hotato/core';
import { buildSuite, renderCall } from '@hotato/corpus';
import { listWavFiles, readSegments } from './calls.js';
import { type BenchRow, limitRow, median, shareRow } from './measure.js';

interface Case {
  readonly call: Call;
  /** Null where the agent did right. */
  readonly fault: IncidentKind | null;
}

/** What a recording shows, by the start of its name. */
const BEHAVIOURS: Readonly<Record<string, IncidentKind | null>> = {
  'talks-through': 'barge-in',
  'slow-yield': 'barge-in',
  'false-stop': 'false-stop',
  'quick-yield': null,
  holds: null,
};
/** A transcript's turn and a measured one that end further apart than this are not the same turn. */
const SAME_TURN_SEC = 1;

/** `data` holds recordings that are not in the repository, in `assembled/` and `bank-calls/`. */
export function incidentAccuracy(data: string | undefined): BenchRow[] {
  const corpus = incidentRows('the corpus', corpusCases());
  if (!data) return corpus;
  return [
    ...corpus,
    ...incidentRows('real speech', casesIn(join(data, 'assembled'))),
    gapRow(join(data, 'bank-calls')),
  ];
}

function corpusCases(): Case[] {
  return ['gold', 'gold-defects'].flatMap((suite) =>
    buildSuite(suite)
      // Without a label nothing says that one word is "stop", or that a stop with no caller is wrong.
      .filter(({ label }) => !/^(one-word-stop|echo)/.test(label.id))
      .map(({ script, label }) => ({
        call: loadCall(renderCall(script)),
        fault: suite === 'gold' ? null : label.expected?.yield ? 'barge-in' : 'false-stop',
      })),
  );
}

function casesIn(folder: string): Case[] {
  return listWavFiles(folder).flatMap((path) => {
    const fault = BEHAVIOURS[basename(path).split('.')[0] as string];
    return fault === undefined ? [] : { call: loadCall(path), fault };
  });
}

function incidentRows(source: string, cases: readonly Case[]): BenchRow[] {
  const found = cases.map(({ call, fault }) => ({ fault, incidents: examineCall(call).incidents }));
  const right = found.flatMap(({ fault, incidents }) => (fault ? incidents.some(({ kind }) => kind === fault) : []));
  const blamed = found.flatMap(({ fault, incidents }) =>
    fault ? [] : incidents.some(({ severity }) => severity === 'critical'),
  );
  return [
    shareRow(`Faults that get the right incident, on ${source}`, right, 'at least', 90),
    shareRow(`Good calls that get a critical one, on ${source}`, blamed, 'at most', 5),
  ];
}

/** A change of turn that was not measured counts as the largest error. */
function gapRow(folder: string): BenchRow {
  const errors = listWavFiles(folder).flatMap((path) => {
    const segments = readSegments(path);
    const score = scoreResponses(loadCall(path), { withinSec: 60, percentile: 100 });
    const waits = score.status === 'not-scorable' ? [] : score.waits;
    return segments.flatMap(({ role, end }, at) => {
      const next = segments[at + 1];
      if (role !== 'caller' || next?.role !== 'agent' || next.start < end) return [];
      const wait = waits.find(({ callerTurn }) => Math.abs(callerTurn.end - end) < SAME_TURN_SEC);
      return wait ? Math.abs(wait.waitedSec - (next.start - end)) : Number.MAX_SAFE_INTEGER;
    });
  });
  return limitRow(
    `Median error of ${errors.length} response gaps, against transcripts`,
    1000 * median(errors),
    'ms',
    100,
  );
}
