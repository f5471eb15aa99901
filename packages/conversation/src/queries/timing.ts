import { type DataPath, suggest, withNextStep } from '@hotato/base';
import { type Call, findAttribution, type JudgedMoment, type Refusal, scoreCall } from '@hotato/core';
import type { EventField, TimeField } from '@hotato/schema';
import { type AssertionSource, inconclusive, NO_AUDIO, type Observation } from '../assertions/check.js';

type Reading = (moment: JudgedMoment) => number | boolean | null | undefined;

/** The times in a scored event, by their path in the envelope. */
export const TIME_FIELDS = {
  'verdict.seconds_to_yield': (moment) => moment.secondsToYield,
  'verdict.talk_over_sec': (moment) => moment.talkOverSec,
  'measurements.caller_onset_sec': (moment) => moment.onsetSec,
  'signals.barge_in.time_to_yield_sec': (moment) => moment.secondsToYield,
  'signals.barge_in.talk_over_sec': (moment) => moment.talkOverSec,
  'signals.latency.response_gap_sec': (moment) => moment.responseGapSec,
  'signals.latency.premature_start_sec': (moment) => moment.prematureStartSec,
  'signals.resume.resume_gap_sec': (moment) => moment.resume?.resumeGapSec,
} as const satisfies Record<TimeField, Reading>;

export const EVENT_FIELDS = {
  ...TIME_FIELDS,
  'verdict.passed': (moment) => moment.passed,
  'verdict.did_yield': (moment) => moment.didYield,
  'signals.barge_in.did_yield': (moment) => moment.didYield,
  'signals.resume.resumed': (moment) => moment.resume?.resumed,
  'signals.resume.restart_suspected': (moment) => moment.resume?.restartSuspected,
} as const satisfies Record<EventField, Reading>;

export function findField<T>(
  fields: Readonly<Record<string, T>>,
  path: string,
  source: AssertionSource,
  key: DataPath,
): T {
  if (Object.hasOwn(fields, path)) return fields[path] as T;
  throw source.fault(key, `a scored event has no such field as "${path}". ${suggest(path, Object.keys(fields))}`);
}

/** A mono mix whose speakers are known has no verdict either, but its figures are something to go on. */
export const notScorable = (refusal: Refusal, call: Call): Observation =>
  inconclusive(withNextStep(refusal), findAttribution(call) && { isIndicative: true });

/** Runs `judge` on every interruption that is found in a call's audio. */
export function onMoments(call: Call, judge: (moments: readonly JudgedMoment[]) => Observation): Observation {
  if (!call.recording) return NO_AUDIO;
  const score = scoreCall(call, { expect: 'yield', within: null });
  return score.status === 'not-scorable' ? notScorable(score, call) : judge(score.moments);
}
