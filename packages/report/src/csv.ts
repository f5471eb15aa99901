import { type Frame, type JudgedMoment, type Result, toConditions } from '@hotato/core';
import { toFrameRow } from './json/frames.js';

type Cell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers stay numbers. */
function toCsv(rows: readonly (readonly Cell[])[]): string {
  const { stringify }: typeof import('csv-stringify/sync') = require('csv-stringify/sync');
  return stringify(rows as Cell[][], {
    escape_formulas: true,
    quoted_match: /\r/,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}

/** A moment that was judged, or a label that could not be. */
interface Event extends Result {
  readonly moment?: JudgedMoment;
}

const COLUMNS: Readonly<Record<string, (event: Event) => Cell>> = {
  event_id: ({ id }) => id,
  title: ({ title }) => title,
  expect: ({ score }) => score.label.expect,
  status: ({ moment }) => (moment ? (moment.passed ? 'pass' : 'fail') : 'not_scorable'),
  caller_onset_sec: ({ moment, score }) => moment?.onsetSec ?? score.label.at,
  did_yield: ({ moment, score }) => (score.label.expect === 'respond' ? null : moment?.didYield),
  seconds_to_yield: ({ moment }) => moment?.secondsToYield,
  talk_over_sec: ({ moment }) => moment?.talkOverSec,
  response_gap_sec: ({ moment }) => moment?.responseGapSec,
  premature_start_sec: ({ moment }) => moment?.prematureStartSec,
  decision_margin_sec: ({ moment }) => moment?.marginSec,
  max_time_to_yield_sec: ({ score }) => toConditions(score.label).max_time_to_yield_sec,
  max_talk_over_sec: ({ score }) => score.label.maxTalkOver,
  max_response_gap_sec: ({ score }) => toConditions(score.label).max_response_gap_sec,
  echo_suspected: ({ score, provenance }) => provenance && score.echo.suspected,
  reason: ({ moment, score }) => (score.status === 'not-scorable' ? score.reason : moment?.reasons.join(' ')),
  audio_sha256: ({ provenance }) => provenance?.sha256,
};

export const listEvents = (results: readonly Result[]): Event[] =>
  results.flatMap((result): Event[] =>
    result.score.status === 'not-scorable' ? [result] : result.score.moments.map((moment) => ({ ...result, moment })),
  );

export const renderEventsCsv = (events: readonly Event[]): string =>
  toCsv([Object.keys(COLUMNS), ...events.map((event) => Object.values(COLUMNS).map((cell) => cell(event)))]);

const ROWS_AT_ONCE = 2000;

export const framesCsvHead = (): string =>
  toCsv([['event_id', ...Object.keys(toFrameRow({ caller: undefined, agent: undefined }, 0))]]);

/** In pieces, since an hour has 360,000 rows. Only the id can need quoting, and asking for each cell is far slower. */
export function* renderFramesCsv(id: string, frames: Iterable<Frame>): Generator<string> {
  const idCell = toCsv([[id]]).slice(0, -1);
  let [rows, index] = ['', 0];
  for (const frame of frames) {
    rows += `${idCell},${Object.values(toFrameRow(frame, index++)).join()}\n`;
    if (index % ROWS_AT_ONCE > 0) continue;
    yield rows;
    rows = '';
  }
  yield rows;
}
