import { withNextStep } from '@hotato/base';
import {
  type Advice,
  FUNNEL,
  HOP_SEC,
  type JudgedMoment,
  type Knob,
  type Label,
  type Result,
  toCategory,
  toConditions,
} from '@hotato/core';
import type { EventJson, FixJson, VerdictJson } from '@hotato/schema';
import { toAttributionJson } from './attribution.js';
import { toBreakdownJson } from './breakdown.js';
import { toProvenanceJson } from './provenance.js';
import { toReplayedJson } from './replayed.js';

export const POINTER = { layer: FUNNEL.layer, what: FUNNEL.what, honest_scope: FUNNEL.scope } as const;

/** One fixture in the envelope. Its verdict is the deciding moment's, so that it never hides a failure. */
export function toEventJson(result: Result, scenarioId: string | null): EventJson {
  const { id, title, score, provenance } = result;
  const moment = score.status === 'not-scorable' ? undefined : score.moment;
  const { label, echo } = score;
  const resume = moment?.resume;
  return {
    event_id: id,
    scenario_id: scenarioId,
    title,
    category: toCategory(label.expect),
    expected_yield: label.expect === 'yield',
    bounds: toBoundsJson(label),
    ...(score.status === 'not-scorable' && {
      scorable: false,
      not_scorable_reason: withNextStep(score),
      ...toAttributionJson(score.attribution),
    }),
    verdict: moment
      ? toVerdictJson(moment)
      : { passed: false, did_yield: null, seconds_to_yield: null, talk_over_sec: null, reasons: [] },
    measurements: {
      caller_onset_sec: moment?.onsetSec ?? label.at ?? null,
      agent_talking_at_onset: moment ? true : null,
      hop_sec: HOP_SEC,
      decision_margin_sec: moment?.marginSec ?? null,
      boundary_sensitive: moment?.boundarySensitive ?? false,
      stop_ending: moment?.ending ?? null,
    },
    signals: {
      barge_in: {
        did_yield: moment?.didYield ?? null,
        time_to_yield_sec: moment?.secondsToYield ?? null,
        talk_over_sec: moment?.talkOverSec ?? null,
      },
      latency: {
        response_gap_sec: moment?.responseGapSec ?? null,
        premature_start_sec: moment?.prematureStartSec ?? null,
        breakdown: toBreakdownJson(moment?.breakdown),
      },
      echo: { coherence: echo.coherence, lag_sec: echo.lagSec, echo_suspected: echo.suspected },
      ...(resume && {
        resume: {
          resumed: resume.resumed,
          resume_gap_sec: resume.resumeGapSec,
          restart_suspected: resume.restartSuspected,
        },
      }),
    },
    moments: score.moments.map((each) => ({ caller_onset_sec: each.onsetSec, ...toVerdictJson(each) })),
    left_out: score.leftOut.map(({ onsetSec, reason }) => ({ caller_onset_sec: onsetSec, reason })),
    warnings: score.warnings,
    fix: score.status === 'fail' && score.advice ? toFixJson(score.advice) : null,
    audio_provenance: provenance && toProvenanceJson(provenance),
    ...toReplayedJson(result),
  };
}

function toBoundsJson(label: Label): EventJson['bounds'] {
  const { max_time_to_yield_sec = null, max_talk_over_sec = null, max_response_gap_sec } = toConditions(label);
  return { max_time_to_yield_sec, max_talk_over_sec, max_response_gap_sec };
}

function toVerdictJson({ passed, didYield, secondsToYield, talkOverSec, reasons }: JudgedMoment): VerdictJson {
  return { passed, did_yield: didYield, seconds_to_yield: secondsToYield, talk_over_sec: talkOverSec, reasons };
}

export function toFixJson({ problem, title, detail, knob }: Advice): FixJson {
  const needsClassifier = !knob && problem === 'false-stop';
  return {
    fix_class: needsClassifier ? 'engagement-control' : 'config',
    problem,
    title,
    detail,
    knob: knob && toKnobJson(knob),
    pointer: needsClassifier ? POINTER : null,
  };
}

function toKnobJson({ stack, parameter, direction, tradeOff, settings }: Knob): FixJson['knob'] {
  return {
    stack,
    parameter,
    direction,
    trade_off: tradeOff,
    settings: settings.map(({ isDefaultAtLimit, ...setting }) => ({ ...setting, default_at_limit: isDefaultAtLimit })),
  };
}
