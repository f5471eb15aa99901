import { percentile, rounded, seconds } from '@hotato/base';
import { type Advice, adviseOn } from '../advice/advice.js';
import { type Call, recordingOf } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { spanFrom } from '../speech/spans.js';
import { doubtOfAnswers } from './audio-doubts.js';
import type { Turn } from './floor.js';
import { refuseLateness, refuseUnfinished } from './live-doubts.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { type Turns, turnsOf } from './turns.js';
import { warningsOf } from './warnings.js';

export const DEAD_AIR_SEC = 5;

/** The caller finishes a turn and waits. */
export interface Wait {
  readonly callerTurn: Turn;
  readonly waitedSec: number;
  /** False when the caller spoke again, or the audio ended, before any answer. */
  readonly answered: boolean;
}

export interface ResponseBound {
  readonly withinSec: number;
  readonly percentile: number;
  /** Judge only the caller's turn at this time. */
  readonly at?: number;
}

export interface ResponseVerdict {
  readonly status: 'pass' | 'fail';
  readonly gapSec: number;
  readonly waits: readonly Wait[];
  readonly longest: Wait;
  readonly advice: Advice | null;
  readonly warnings: readonly string[];
}

export type ResponseScore =
  ResponseVerdict | (Refusal & { readonly status: 'not-scorable'; readonly warnings: readonly string[] });

/** A turn that ends while the agent talks, or that the agent starts over, is no wait. */
export function waitAfter({ knownUntilSec, thresholds }: Recording, turns: Turns, callerTurn: Turn): Wait | undefined {
  const answerSec = spanFrom(turns.agent, callerTurn.end)?.start ?? Infinity;
  const giveUpSec = Math.min(spanFrom(turns.caller, callerTurn.end)?.start ?? Infinity, knownUntilSec);
  const waitedSec = rounded(Math.min(answerSec, giveUpSec) - callerTurn.end);
  if (waitedSec < -thresholds.prematureSlackSec) return undefined;
  return { callerTurn, waitedSec: Math.max(0, waitedSec), answered: answerSec <= giveUpSec };
}

export function findWaits(recording: Recording, turns: Turns): Wait[] {
  return turns.caller.flatMap((callerTurn) => waitAfter(recording, turns, callerTurn) ?? []);
}

/** The test caller's patience is no evidence that an answer would have come within a longer bound. */
export function refuseUnanswered(waits: readonly Wait[]): Refusal | undefined {
  const wait = waits.find(({ answered, waitedSec }) => !answered && waitedSec >= DEAD_AIR_SEC);
  return (
    wait && {
      reason: `The test caller gave up after ${seconds(wait.waitedSec)} with no answer to its turn at ${seconds(wait.callerTurn.start)}.`,
      nextStep: 'Lower the bound, or add pause() after that step to wait longer.',
    }
  );
}

export function scoreResponses(call: Call, bound: ResponseBound): ResponseScore {
  const recording = recordingOf(call);
  const turns = turnsOf(recording);
  const warnings = call.live ? [] : warningsOf(recording, turns, {});
  if (recording.speech.isOneMix) return { status: 'not-scorable', ...REFUSALS.oneMix(), warnings };
  const stalled = call.live && refuseLateness(call.live, null);
  if (stalled) return { status: 'not-scorable', ...stalled, warnings };

  const { withinSec, at } = bound;
  const slack = recording.thresholds.onsetSlackSec;
  const asked = turns.caller.filter(({ start, end }) => at === undefined || (at >= start - slack && at <= end + slack));
  const allWaits = asked.flatMap((turn) => waitAfter(recording, turns, turn) ?? []);
  // An unanswered wait proves nothing until it has outlasted the bound.
  const isTelling = ({ answered, waitedSec }: Wait): boolean => answered || waitedSec > withinSec;
  const waits = allWaits.filter(isTelling);
  const unfinished = call.live && at === undefined ? refuseUnfinished(call.live) : undefined;
  const doubt =
    unfinished ??
    (call.live && refuseUnanswered(allWaits.filter((wait) => !isTelling(wait)))) ??
    doubtOfAnswers(recording, turns, asked, withinSec);
  const gap = percentile(
    waits.map(({ waitedSec }) => waitedSec),
    bound.percentile,
  );
  if (gap === null)
    return {
      status: 'not-scorable',
      ...(doubt ?? (at === undefined ? REFUSALS.noResponse() : REFUSALS.noResponseAt(at))),
      warnings,
    };

  const gapSec = rounded(gap);
  const passed = gapSec <= withinSec;
  const spoilt = (call.live && refuseLateness(call.live, withinSec - gapSec)) ?? (passed ? doubt : undefined);
  if (spoilt) return { status: 'not-scorable', ...spoilt, warnings };
  const longest = waits.reduce((worst, wait) => (wait.waitedSec > worst.waitedSec ? wait : worst));
  return {
    status: passed ? 'pass' : 'fail',
    gapSec,
    waits,
    longest,
    advice: passed ? null : adviseOn('slow-response', call.stack),
    warnings,
  };
}
