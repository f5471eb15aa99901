import {
  type Call,
  type Examination,
  findAttribution,
  type JudgedMoment,
  pathOf,
  type Refusal,
  type ResponseBound,
  type ResponseScore,
  type Result,
  requireRecording,
  type Takes,
  toTimeline,
} from '@hotato/core';
import { type Evidence, type Focus, type Reason, type Unnamed, withoutVerdict } from '../finding.js';
import { listMeasurements } from '../measurements.js';
import { type Terms, toAimTerms, withoutDefaults } from '../terms.js';
import { classifyEvidence } from './evidence.js';
import { describeIncidents, describeTakes, describeVerdict, describeWaits, nameIncident } from './sentences.js';

const ONE_TAKE: Terms = { passRate: 1, takes: 1 };

export const toReason = (
  { reason, nextStep }: Pick<Refusal, 'reason' | 'nextStep'>,
  code: Reason['code'] = 'not-scorable',
): Reason => ({
  code,
  text: reason,
  nextStep,
});

/** The part of a call that shows a moment. */
export const focusOn = ({ onsetSec, callerTurnEndSec, talksUntilSec, windowEndSec }: JudgedMoment): Focus => ({
  start: onsetSec,
  end: Math.max(callerTurnEndSec, Math.min(talksUntilSec, windowEndSec)),
  soundEndSec: callerTurnEndSec,
});

/** `stored` is what the audio is, unless the result comes from a replay. */
export function fromResult(result: Result, stored: Evidence['kind'] = 'recording', more: Terms = {}): Unnamed {
  const { score, timeline, audio, provenance, replayed } = result;
  const { label } = score;
  const { at, sha256 } = replayed?.pinned ?? { at: label.at, sha256: provenance?.sha256 };
  const common = {
    terms: {
      ...ONE_TAKE,
      label,
      onset: at ?? null,
      ...(replayed && toAimTerms(replayed.pinned)),
      thresholds: audio ? withoutDefaults(audio.thresholds) : undefined,
      ...more,
    },
    evidence: {
      kind: replayed ? 'live' : stored,
      sha256,
      recording: audio ? pathOf(audio.sides.agent.input) : undefined,
      ...(replayed && stored === 'recording' && { hasEarlierTake: true }),
      ...(score.status === 'not-scorable' && score.attribution && { isIndicative: true as const }),
    },
    detail: { kind: 'timing', result },
  } as const;
  const found: Unnamed =
    score.status === 'not-scorable'
      ? { ...withoutVerdict(toReason(score)), ...common }
      : {
          ...common,
          status: score.status,
          reasons: [{ code: score.moment.faults[0] ?? 'passed', text: describeVerdict(score) }],
          faults: score.passed ? [] : ['timing'],
          measurements: listMeasurements(score.moment, label),
          advice: score.advice ?? undefined,
          sketch: timeline ? { timeline, focus: focusOn(score.moment) } : undefined,
        };
  return replayed ? overTakes(found, replayed.summary) : found;
}

/** `deciding` is the finding on the take that `takes` picks. */
export function overTakes(deciding: Unnamed, takes: Takes): Unnamed {
  const { status, passRate, reliability } = takes;
  const terms = { ...deciding.terms, passRate, takes: reliability.runs };
  if (reliability.runs === 1) return { ...deciding, terms };
  return {
    ...deciding,
    status,
    terms,
    reliability,
    reasons: [{ code: 'takes', text: describeTakes(takes) }, ...deciding.reasons],
  };
}

const aboutCall = (call: Call, terms: Terms): Pick<Unnamed, 'terms' | 'evidence'> => ({
  terms: { ...ONE_TAKE, thresholds: withoutDefaults(requireRecording(call).thresholds), ...terms },
  evidence: { kind: classifyEvidence([call]), ...(findAttribution(call) && { isIndicative: true }) },
});

export function fromWaits(call: Call, score: ResponseScore, bound: ResponseBound): Unnamed {
  const { withinSec: within, percentile, at } = bound;
  const label = { expect: 'respond', at, within, maxTalkOver: null } as const;
  const common = {
    ...aboutCall(call, { label, onset: at ?? null, percentile }),
    detail: { kind: 'waits', call, score, bound },
  } as const;
  if (score.status === 'not-scorable') return { ...withoutVerdict(toReason(score)), ...common };
  const { status, gapSec, longest, cutIn, advice } = score;
  const times = percentile === 100 ? longest : { ...longest, responseGapSec: gapSec };
  return {
    ...common,
    status,
    reasons: [
      {
        code: status === 'pass' ? 'passed' : cutIn ? 'early-start' : 'slow-response',
        text: describeWaits(score, bound),
      },
    ],
    faults: status === 'pass' ? [] : ['timing'],
    measurements: listMeasurements(times, label).filter(({ name }) => name !== 'talk_over'),
    advice: advice ?? undefined,
    sketch: {
      timeline: toTimeline(call),
      focus: cutIn ? focusOn(cutIn) : { start: longest.callerTurnEndSec, end: longest.windowEndSec },
    },
  };
}

/** `counting` has each severity and kind that counts, such as `critical barge-in`. */
export function fromIncidents(call: Call, examined: Examination, counting: readonly string[]): Unnamed {
  const classify = ({ severity, kind }: Examination['incidents'][number]): string => `${severity} ${kind}`;
  const incidents =
    examined.mode === 'mono' ? [] : examined.incidents.filter((each) => counting.includes(classify(each)));
  const [worst] = incidents;
  const common = {
    ...aboutCall(call, { incidents: counting }),
    detail: { kind: 'incidents', call, examination: { ...examined, incidents } },
  } as const;
  if (!worst && examined.refusal) return { ...withoutVerdict(toReason(examined.refusal)), ...common };
  const texts = [
    `The call has ${describeIncidents(incidents)}.`,
    ...(worst ? [`${nameIncident(worst)}. ${worst.detail}`] : []),
  ];
  return {
    ...common,
    status: worst ? 'fail' : 'pass',
    reasons: texts.map((text) => ({ code: worst ? 'incident' : 'passed', text })),
    faults: [...new Set(incidents.map(classify))],
    measurements: [],
    advice: worst?.advice ?? undefined,
    sketch: worst && { timeline: toTimeline(call), focus: worst.span },
  };
}
