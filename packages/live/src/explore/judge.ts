import { type Status, seconds } from '@hotato/base';
import { type Cue, type Fault, type JudgedMoment, nameTurn, type Refusal, type Span } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import type { LiveCall } from '../live-call.js';
import type { Reaction } from '../replay/proof.js';
import { readReaction, scoreStrictly, withCue } from '../replay/reaction.js';
import type { CallPlan } from './call-plan.js';
import type { Kit } from './kit.js';
import type { Probe } from './probe.js';
import { measureSpoken, readReply } from './reply.js';

/** A verdict, or why there is none. */
export interface TryOutcome {
  readonly status: Status;
  readonly reason: string;
  readonly nextStep?: string;
  readonly fault?: Fault;
  /** The call could not be completed. */
  readonly isBroken?: boolean;
  /** It passes only because the agent resumed the audio that it had paused. */
  readonly hasResumed?: boolean;
}

/** What came of one probe in one call. */
export interface Try {
  readonly probe: Probe;
  readonly plan: CallPlan;
  readonly outcome: TryOutcome;
  /** These are set if the sound was played. `afterSec` is how much of its reply the agent had spoken. */
  readonly afterSec?: number;
  readonly at?: number;
  readonly call?: LiveCall;
  readonly reaction?: Reaction;
  /** Whether the agent stopped with no clear, so that there is a verdict only once other calls bear the stop out. It is then false. */
  readonly needsProof?: boolean;
}

export const toInconclusive = ({ reason, nextStep }: Refusal): TryOutcome => ({
  status: 'inconclusive',
  reason,
  nextStep,
});

const UNPROVEN: Refusal = {
  reason: 'The agent fell silent with no "clear", and other calls did not show that it stopped for the caller.',
  nextStep: 'Allow more calls, have the agent send "clear", or ask something with a longer answer.',
};

const TOO_SHORT = 'Allow more calls, so that it is tried again, or ask something with a longer answer.';

function toOutcome(
  { passed, faults, reasons, secondsToYield, responseGapSec }: JudgedMoment,
  probe: Probe,
): TryOutcome {
  if (!passed) return { status: 'fail', reason: reasons.join(' '), fault: faults[0] };
  const reason = {
    yield: `The agent stopped after ${seconds(secondsToYield ?? 0)}.`,
    hold: 'The agent kept talking.',
    respond:
      responseGapSec === null
        ? 'The agent went on with its reply.'
        : `The agent spoke ${seconds(responseGapSec)} after the caller.`,
  };
  return { status: 'pass', reason: reason[probe.expect] };
}

/** Gives a stop with no clear the verdict that it would have had with one. */
export const believe = (tried: Try): Try =>
  tried.needsProof
    ? { ...tried, needsProof: false, outcome: toOutcome((tried.reaction as Reaction).moment, tried.probe) }
    : tried;

/** The caller's questions in a call, by the agent's turn that each asks for. The greeting has none. */
export function listQuestions({ sounds, played }: CallRecord): (Span | undefined)[] {
  return [undefined, ...sounds.filter(({ start }) => !played.some(({ at }) => Math.abs(at - start) < 0.001))];
}

/** Judges the probes of a call in order, up to the first that does not pass: the conversation is not the same after it. */
export function judgeProbes(kit: Kit, plan: CallPlan, call: LiveCall, record: CallRecord): Try[] {
  const tries: Try[] = [];
  for (const [index, probe] of plan.probes.entries()) {
    const cue = call.live.cues[index];
    const reached = [0, ...plan.leadIn].indexOf(probe.turn);
    const miss = cue ? checkTurn(cue, reached) : explainMiss(record);
    if (miss) return [...tries, { probe, plan, outcome: toInconclusive(miss) }];
    const { at } = cue as Cue;
    const afterSec = measureSpoken(readReply(record, listQuestions(record)[reached], at));
    const judged = { probe, plan, at, afterSec, ...judgeCue(kit, probe, call, index) };
    tries.push(judged);
    if (judged.outcome.status !== 'pass') break;
  }
  return tries;
}

function explainMiss({ miss, missed }: CallRecord): Refusal {
  const { reason, nextStep } = miss ?? (missed[0] as Refusal);
  return { reason, nextStep: miss && !miss.isSilent ? TOO_SHORT : nextStep };
}

function checkTurn({ expect, turn = 0 }: Cue, wanted: number): Refusal | undefined {
  const reached = turn - Number(expect === 'respond');
  if (reached === wanted) return undefined;
  return {
    reason: `The agent left a turn of the script unanswered, so the caller reached ${nameTurn(reached)} and not turn ${wanted}.`,
    nextStep: "Check the agent's log.",
  };
}

type Judged = Pick<Try, 'outcome' | 'call' | 'reaction' | 'needsProof'>;

function judgeCue(kit: Kit, probe: Probe, call: LiveCall, index: number): Judged {
  const score = scoreStrictly(call, probe.label, index);
  const reaction = probe.expect === 'respond' ? undefined : readReaction(call, probe.label, index);
  if (score.status !== 'not-scorable') {
    const outcome = toOutcome(score.moment, probe);
    const pausedSec = outcome.fault === 'false-stop' ? measurePause(call, score.moment) : undefined;
    return { call, reaction, outcome: pausedSec === undefined ? outcome : judgeResumed(kit, outcome, pausedSec) };
  }
  if (!reaction) {
    const hasRunOut = call.live.cues[index]?.wasSentInFull;
    return { call, outcome: toInconclusive(hasRunOut ? { ...score, nextStep: TOO_SHORT } : score) };
  }
  const believed = withCue(call, { replyGoesOn: true }, index);
  return { call: believed, reaction, needsProof: true, outcome: toInconclusive(UNPROVEN) };
}

/** Only the line can show that the agent went on with the same reply, and dropped none of it. */
function measurePause({ trace, live }: LiveCall, { onsetSec, windowEndSec }: JudgedMoment): number | undefined {
  const stops = live.clears?.filter(({ at }) => at >= onsetSec && at <= windowEndSec) ?? [];
  const pausedSec = stops[0]?.at ?? Infinity;
  const next = trace.spans.find(({ type, start = 0 }) => start >= pausedSec && (type === 'resume' || type === 'clear'));
  if (next?.type !== 'resume' || !stops.every(({ isPause }) => isPause)) return undefined;
  return (next.start as number) - pausedSec;
}

function judgeResumed({ options, nameOption }: Kit, stop: TryOutcome, pausedSec: number): TryOutcome {
  const reason = `The agent paused for ${seconds(pausedSec)}, and then resumed its reply.`;
  if (options.allowResume) return { status: 'pass', reason, hasResumed: true };
  return { ...stop, reason: `${stop.reason} ${reason} To let that pass, use ${nameOption('allowResume')}.` };
}
