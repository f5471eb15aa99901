import { FRAMES_PER_SEC, type Levels, toFrames } from '../levels/levels.js';
import type { Thresholds } from '../thresholds.js';
import { GATES } from '../tuning.js';
import { Grade, gradeFrames, runsOf } from './activity.js';
import { type Band, type Channel, describeChannel } from './channel.js';
import { findLeak, type Leak, leakCeiling } from './leak.js';
import { holdSameAudio } from './same-audio.js';
import { bridge, type Span } from './spans.js';

/** One of the two parties to a call. */
export type Role = 'caller' | 'agent';

export interface Party {
  /** When the party speaks, with the gaps between words bridged. */
  readonly spans: readonly Span[];
  readonly channel: Channel;
  readonly grades: Uint8Array;
  /** The other party's sound in this channel. */
  readonly leak: Leak;
}

export interface Speech extends Readonly<Record<Role, Party>> {
  readonly isOneMix: boolean;
}

export function findSpeech(levels: Readonly<Record<Role, Levels>>, thresholds: Thresholds): Speech {
  const caller = describeChannel(levels.caller);
  const agent = describeChannel(levels.agent);
  const callerParty = findParty(caller, agent, undefined, thresholds);
  return {
    caller: callerParty,
    agent: findParty(agent, caller, callerParty.grades, thresholds),
    isOneMix: holdSameAudio(caller, agent),
  };
}

function findParty(
  channel: Channel,
  other: Channel,
  otherGrades: Uint8Array | undefined,
  thresholds: Thresholds,
): Party {
  // The other party's own echo of this one is no source of a leak.
  const isOwnSound = (frame: number): boolean => otherGrades?.[frame] !== Grade.leak;
  const leak = findLeak(other, channel, toFrames(thresholds.maxEchoLagSec), isOwnSound);
  const ceilings = leak.copy?.map((copy, band) =>
    leakCeiling(other.bands[band] as Band, channel.frames, leak.lagFrames, copy),
  );
  return partyOf(channel, gradeFrames(channel, ceilings ?? [], thresholds), leak, thresholds);
}

/** A channel with no other beside it. */
export function findLoneParty(channel: Channel, thresholds: Thresholds): Party {
  return partyOf(channel, gradeFrames(channel, [], thresholds), { coherence: 0, lagFrames: 0 }, thresholds);
}

function partyOf(channel: Channel, grades: Uint8Array, leak: Leak, thresholds: Thresholds): Party {
  const words = runsOf(grades, Grade.edge, Grade.speech, thresholds.minSpeechSec).map((word) =>
    withoutRinging(word, channel),
  );
  return { spans: bridge(words, thresholds.wordGapSec), channel, grades, leak };
}

/** After an abrupt end the filters ring into the next frame, far below the one before it. */
function withoutRinging({ start, end }: Span, { bands }: Channel): Span {
  const last = toFrames(end) - 1;
  const rings = bands.every(
    ({ frameDb }) => (frameDb[last] as number) < (frameDb[last - 1] as number) - GATES.ringingDropDb,
  );
  return { start, end: rings ? last / FRAMES_PER_SEC : end };
}
