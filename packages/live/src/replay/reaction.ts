import { type Cue, type Label, type Score, scoreCall } from '@hotato/core';
import type { LiveCall } from '../live-call.js';
import type { Reaction } from './proof.js';

/** The moment that is replayed comes after any that a lead-in script plays. */
const LAST = -1;

export const lastCue = ({ live }: LiveCall): Cue => live.cues.at(LAST) as Cue;

export const withCue = (call: LiveCall, change: Partial<Cue>, index = LAST): LiveCall => ({
  ...call,
  live: { ...call.live, cues: call.live.cues.with(index, { ...(call.live.cues.at(index) as Cue), ...change }) },
});

export const scoreCue = (call: LiveCall, label: Label, index = LAST): Score =>
  scoreCall(call, { ...label, at: call.live.cues.at(index)?.at });

/** The score, if no stop without a clear is believed. */
export const scoreStrictly = (call: LiveCall, label: Label, index = LAST): Score =>
  scoreCue(withCue(call, { brokeOff: false }, index), label, index);

/** Undefined where the call shows nothing, as when the agent's reply had all been sent and ran out. */
export function readReaction(call: LiveCall, label: Label, index = LAST): Reaction | undefined {
  const { wasSentInFull, brokeOff } = call.live.cues.at(index) as Cue;
  const score = scoreCue(withCue(call, { replyGoesOn: !wasSentInFull }, index), label, index);
  if (score.status === 'not-scorable') return undefined;
  return { moment: score.moment, brokeOff: brokeOff ?? score.moment.ending === 'cut' };
}
