import { type JudgedMoment, type Result, toConditions } from '@hotato/core';
import { toCsv } from './csv.js';

/** A moment that was judged, or a label that could not be. */
interface Event extends Result {
  readonly moment?: JudgedMoment;
}

const COLUMNS: Readonly<Record<string, (event: Event) => string | number | boolean | null | undefined>> = {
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
