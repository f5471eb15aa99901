import { type Advice, adviseOn } from '../advice/advice.js';
import { type Call, recordingOf } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { spanFrom } from '../speech/spans.js';
import { percentile, rounded } from '../statistics.js';
import type { Turn } from './floor.js';
import { refuseLateness } from './live-doubts.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { type Turns, turnsOf } from './turns.js';
import { warningsOf } from './warnings.js';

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

export function scoreResponses(call: Call, bound: ResponseBound): ResponseScore {
  const recording = recordingOf(call);
  const turns = turnsOf(recording);
  const warnings = call.live ? [] : warningsOf(recording, turns, {});
  if (recording.speech.isOneMix) return { status: 'not-scorable', ...REFUSALS.oneMix(), warnings };

  const { withinSec, at } = bound;
  const slack = recording.thresholds.onsetSlackSec;
  const waits = findWaits(recording, turns)
    .filter(({ callerTurn }) => at === undefined || (at >= callerTurn.start - slack && at <= callerTurn.end + slack))
    // An unanswered wait proves nothing until it has outlasted the bound.
    .filter(({ answered, waitedSec }) => answered || waitedSec > withinSec);
  const gap = percentile(
    waits.map(({ waitedSec }) => waitedSec),
    bound.percentile,
  );
  if (gap === null)
    return {
      status: 'not-scorable',
      ...(at === undefined ? REFUSALS.noResponse() : REFUSALS.noResponseAt(at)),
      warnings,
    };

  const gapSec = rounded(gap);
  const spoilt = call.live && refuseLateness(call.live, withinSec - gapSec);
  if (spoilt) return { status: 'not-scorable', ...spoilt, warnings };
  const passed = gapSec <= withinSec;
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
