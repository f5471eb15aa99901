import { callTime } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { warnOfTurns } from '../mono/no-verdict.js';
import { findStartFrom, spanFrom } from '../speech/spans.js';
import { hintAtOrder, isSwappedByTranscript, looksSwapped } from './channel-order.js';
import { floorAt } from './floor.js';
import { judgeTurn } from './judge-turn.js';
import { type Label, resolveLabel } from './label.js';
import { cueAt } from './line-evidence.js';
import { isRefusal } from './refusal.js';
import { findCutIns, type Turns } from './turns.js';
import type { JudgedMoment } from './verdict.js';

const AT_THE_ONSET_SEC = 0.2;

export function warnOfCall(call: Call, turns: Turns, { at }: Pick<Label, 'at'>): string[] {
  if (call.live) return [...(call.live.warnings ?? [])];
  const recording = requireRecording(call);
  const warnings = [...recording.warnings];
  if (recording.speech.isOneMix) return [...warnings, ...warnOfTurns(call)];
  if (seemsSwapped(call, turns, at)) {
    warnings.push(
      'The channels may be swapped: the party taken for the caller behaves like the agent. Check which channel is which.',
    );
  } else if (at !== undefined) {
    const start = spanFrom(turns.caller, at)?.start ?? at;
    if (start < at - recording.thresholds.onsetSlackSec) {
      warnings.push(
        `The caller has been speaking since ${callTime(start)}, but times count from the onset, ${callTime(at)}. Check the onset.`,
      );
    }
  }
  return warnings;
}

/** A hold judges only the sounds that it was asked about. An agent that held through those may still stop for the next. */
export function warnOfLaterStop(call: Call, turns: Turns, held: readonly JudgedMoment[]): string[] {
  const recording = requireRecording(call);
  const afterSec = (held.at(-1) as JudgedMoment).callerTurnEndSec;
  const label = resolveLabel({ expect: 'hold' });
  for (const { turn, expect } of findCutIns(recording, turns)) {
    if (turn.start <= afterSec || (cueAt(call.live, turn.start, recording.thresholds)?.expect ?? expect) !== 'hold')
      continue;
    const moment = judgeTurn(recording, turns, turn, label, call.live);
    if (isRefusal(moment) || moment.ending !== 'cut' || moment.passed) continue;
    return [
      `The agent broke off after a later short sound, at ${callTime(turn.start)}. If that was no interruption either, check it as a hold too.`,
    ];
  }
  return [];
}

/** A clip around one onset is too short to show who speaks first and who speaks more. */
function seemsSwapped(call: Call, turns: Turns, at: number | undefined): boolean {
  const recording = requireRecording(call);
  if (at === undefined) return looksSwapped({ order: hintAtOrder(recording, turns, call.transcript) });
  return isAgentCuttingIn(recording, turns, at) || isSwappedByTranscript(recording, call.transcript ?? []) === true;
}

/** At the onset it is the agent who starts, over the caller. */
function isAgentCuttingIn({ thresholds }: Recording, { caller, agent }: Turns, at: number): boolean {
  const earlier = at - thresholds.onsetSlackSec;
  const agentStart = findStartFrom(agent, earlier);
  return Math.abs(agentStart - at) <= AT_THE_ONSET_SEC && floorAt(caller, earlier).state === 'speaking';
}
