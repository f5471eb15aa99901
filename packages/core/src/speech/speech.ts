import { FRAMES_PER_SEC, perBand, toFrames } from '../levels/levels.js';
import type { Thresholds } from '../thresholds.js';
import { GATES } from '../tuning.js';
import { FrameGrade, findGradedRuns, gradeFrames } from './activity.js';
import type { Channel, OpenChannel } from './channel.js';
import { findLeak, type Leak, leakCeiling } from './leak.js';
import { holdSameAudio } from './same-audio.js';
import { type Sounds, sortSounds } from './sounds.js';
import { bridge, type Span, spanFrom } from './spans.js';

/** One of the two parties to a call. */
export type Role = 'caller' | 'agent';

export interface Party extends Pick<Sounds, 'others'> {
  /** When the party speaks, with the gaps between words bridged. */
  readonly spans: readonly Span[];
  readonly channel: Channel;
  readonly grades: Uint8Array;
  /** The other party's sound in this channel. */
  readonly leak: Leak;
}

export interface Speech extends Readonly<Record<Role, Party>> {
  readonly isOneMix: boolean;
  readonly agentVoice: Sounds['voice'];
}

type Unsorted = Omit<Party, 'others'>;

export function findSpeech(heard: Readonly<Record<Role, OpenChannel>>, thresholds: Thresholds): Speech {
  const callerSounds = findSounds(heard.caller, heard.agent, undefined, thresholds);
  const agentSounds = findSounds(heard.agent, heard.caller, callerSounds.grades, thresholds);

  const { voice, others } = sortSounds(agentSounds, heard.agent.waveform, thresholds);
  // With no voice to tell them from, a test double's tones can still be timed as it stops or goes on.
  const agent = withoutSounds({ ...agentSounds, others }, voice === 'heard' ? Infinity : 0);
  // Once the agent speaks, any sound from the caller may stop it, and a muffled "yes" needs an answer.
  const greetingSec = agent.spans[0]?.start ?? 0;
  const isCallerFirst = (callerSounds.spans[0]?.end ?? Infinity) <= greetingSec;
  const early = isCallerFirst ? sortSounds(callerSounds, heard.caller.waveform, thresholds, greetingSec).others : [];
  return {
    caller: withoutSounds({ ...callerSounds, others: early }, greetingSec),
    agent,
    agentVoice: voice,
    isOneMix: holdSameAudio(heard.caller.channel, heard.agent.channel),
  };
}

/** Leaves the sounds that are no speech, and are over by `untilSec`, out of the party's spans. */
function withoutSounds(party: Party, untilSec: number): Party {
  const isOther = ({ start, end }: Span): boolean => {
    const other = spanFrom(party.others, start);
    return end <= untilSec && other !== undefined && other.start <= start && other.end >= end;
  };
  return { ...party, spans: party.spans.filter((span) => !isOther(span)) };
}

function findSounds(
  own: OpenChannel,
  other: OpenChannel,
  otherGrades: Uint8Array | undefined,
  thresholds: Thresholds,
): Unsorted {
  // The other party's own echo of this one is no source of a leak.
  const isOwnSound = (frame: number): boolean => otherGrades?.[frame] !== FrameGrade.leak;
  const leak = findLeak(other, own, toFrames(thresholds.maxEchoLagSec), isOwnSound);
  const { copy, lagFrames } = leak;
  const ceilings =
    copy && perBand((band) => leakCeiling(other.channel.bands[band], own.channel.frames, lagFrames, copy[band]));
  return toSpans(own.channel, gradeFrames(own.channel, thresholds, ceilings), leak, thresholds);
}

/** A channel with no other beside it. All its sound counts, since it may be either party's. */
export function findLoneParty(channel: Channel, thresholds: Thresholds): Party {
  const grades = gradeFrames(channel, thresholds);
  return { ...toSpans(channel, grades, { coherence: 0, lagFrames: 0 }, thresholds), others: [] };
}

function toSpans(channel: Channel, grades: Uint8Array, leak: Leak, thresholds: Thresholds): Unsorted {
  const words = findGradedRuns(grades, FrameGrade.edge, FrameGrade.speech, thresholds.minSpeechSec).map((word) =>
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
