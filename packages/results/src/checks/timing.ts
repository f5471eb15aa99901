import type {
  Incident,
  JudgedMoment,
  Label,
  Refusal,
  ResponseBound,
  ResponseVerdict,
  Result,
  Run,
  Score,
  Timeline,
} from '@hotato/core';
import {
  describeCounts,
  describeTally,
  drawLongestWait,
  drawMoment,
  drawTimeline,
  explainAdvice,
  headlineOf,
  headlineOfResponses,
  headOf,
} from '@hotato/render';
import type { Check, Measurement } from '../check.js';

/** The part of a check that says what happened. */
export type Outcome = Pick<
  Check,
  'status' | 'reasons' | 'measurements' | 'label' | 'timeline' | 'advice' | 'reliability'
>;

export function outcomeOfRefusal({ reason, nextStep }: Refusal): Outcome {
  return { status: 'inconclusive', reasons: [`${reason} ${nextStep}`], measurements: [] };
}

export function outcomeOfScore(score: Score, timeline: Timeline | null): Outcome {
  if (score.status === 'not-scorable') return { ...outcomeOfRefusal(score), label: score.label };
  const { status, label, moment, advice } = score;
  return {
    status,
    reasons: [headlineOf(score)],
    measurements: measurementsOf(score),
    label,
    timeline: status === 'fail' && timeline ? drawMoment(moment, timeline) : undefined,
    advice: advice ? explainAdvice(advice) : undefined,
  };
}

export function measurementsOf({
  moment,
  label,
}: {
  readonly moment: JudgedMoment;
  readonly label: Label;
}): Measurement[] {
  const { within = null, maxTalkOver = null } = label;
  const stop: Measurement = { name: 'time_to_yield', value: moment.secondsToYield, bound: within };
  if (label.expect === 'hold') return [stop];
  const answer: Measurement = {
    name: 'response_gap',
    value: moment.responseGapSec ?? (moment.prematureStartSec ? 0 : null),
    bound: within,
  };
  return [
    label.expect === 'yield' ? stop : answer,
    { name: 'talk_over', value: moment.talkOverSec, bound: maxTalkOver },
  ];
}

export function outcomeOfResponses(verdict: ResponseVerdict, bound: ResponseBound, timeline: Timeline): Outcome {
  const { status, gapSec, advice } = verdict;
  return {
    status,
    reasons: [headlineOfResponses(verdict, bound)],
    measurements: [{ name: 'response_gap', value: gapSec, bound: bound.withinSec }],
    timeline: status === 'fail' ? drawLongestWait(verdict, timeline) : undefined,
    advice: advice ? explainAdvice(advice) : undefined,
  };
}

export function outcomeOfIncidents(incidents: readonly Incident[], timeline: Timeline): Outcome {
  const [worst] = incidents;
  return {
    status: worst ? 'fail' : 'pass',
    reasons: [`The call has ${describeCounts(incidents)}.`, ...(worst ? [`${headOf(worst)}. ${worst.detail}`] : [])],
    measurements: [],
    timeline: worst && drawTimeline(timeline, worst.span),
    advice: worst?.advice ? explainAdvice(worst.advice) : undefined,
  };
}

export function outcomeOfResult({ score, timeline, replayed }: Result): Outcome {
  const outcome = outcomeOfScore(score, timeline);
  if (!replayed || replayed.takes.length === 1) return outcome;
  return {
    ...outcome,
    reliability: replayed.tally.reliability,
    reasons: [describeTally(replayed.tally), ...outcome.reasons],
  };
}

export function checksOfRun({ suite, results, isLive }: Run): Check[] {
  return results.map((result) => ({
    key: `${isLive ? 'live:' : ''}${suite?.isBundled ? `bundled:${suite.name}` : 'fixture'}:${result.id}`,
    source: 'fixture',
    id: result.id,
    title: result.title,
    evidence: isLive ? 'live' : suite?.isBundled ? 'bundled' : 'recording',
    ...outcomeOfResult(result),
  }));
}
