import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathOf } from '../audio/bytes.js';
import type { Span } from '../speech/spans.js';
import type { Expectation } from '../turns/label.js';
import type { Refusal } from '../turns/refusal.js';
import type { Recording } from './recording.js';

/** A scripted moment that was played, and what the line showed of the agent's reply. Times are in seconds. */
export interface Cue {
  readonly expect: Expectation;
  readonly at: number;
  /** The agent's turn that it cut into, or asked for. The greeting is turn 0. */
  readonly turn?: number;
  /** Set on a caller's turn with a pause in it, which the agent must let it finish: when the turn ends. */
  readonly until?: number;
  /** The agent's audio that was waiting to be played at the onset. */
  readonly bufferedSec: number;
  /** The first time after the onset that the agent cleared or paused its audio. */
  readonly clear: { readonly at: number; readonly droppedSec: number } | null;
  /** Whether the agent had sent the end of this reply before it could have heard the caller. */
  readonly wasSentInFull: boolean;
  /** Whether the reply ended in mid-sound. It is not set if the call ended first, or the line does not show it. */
  readonly brokeOff?: boolean;
  /** Whether the agent stopped as promptly in other calls, which cut into the same turn at other points. */
  readonly replyGoesOn?: boolean;
}

/** A scripted moment that could not be played. */
export interface MissedCue extends Refusal {
  readonly expect: Expectation;
}

/** The agent dropped or paused the audio that was waiting to be played. */
export interface Clear {
  readonly at: number;
  readonly droppedSec: number;
  /** Whether it only paused the audio, and dropped none. */
  readonly isPause: boolean;
  /** Whether the line then stayed empty, so that whatever came next was a new reply. */
  readonly endedReply: boolean;
}

/** A stretch of the call whose times may be off, because the test caller fell behind. */
export interface Stall extends Span {
  readonly latenessSec: number;
}

/** Something that a caller would suffer, and that only the line shows for sure. */
export interface LineFault extends Span {
  readonly kind: 'dropout' | 'cut-off' | 'echo-loop';
  /** The silence in a reply, the speech that was never played, or the length of the loop. */
  readonly sizeSec: number;
  /** How many holes the reply had, or how often the agent began again. */
  readonly count: number;
}

/** What is known of a caller that a model played. */
export interface Improvised {
  /** The scenario file that holds its lines. */
  readonly script: string;
  /** False if it ran out of turns. */
  readonly isFinished: boolean;
}

/** What the test caller knows of its own call, beyond the audio. */
export interface Live {
  /** What the agent was told to call this call. On a Twilio stream it is the `callSid`. */
  readonly callId: string;
  readonly transport: string;
  /** Whether the protocol gives the agent a way to say that it stops. */
  readonly hasClear: boolean;
  readonly seed: number;
  /** The most by which the caller missed one of its deadlines. */
  readonly latenessSec: number;
  readonly cues: readonly Cue[];
  readonly missed: readonly MissedCue[];
  readonly stalls?: readonly Stall[];
  /** Where the network lost the agent's audio, or held it up. It is set only for audio that comes in packets. */
  readonly losses?: readonly Span[];
  /** Where the agent sent packets of audio further ahead than a phone would keep them. */
  readonly bursts?: readonly Span[];
  /** Where the agent had the call on hold, so that the caller's audio was not sent. */
  readonly holds?: readonly Span[];
  /** When the agent's packets of audio ended, if nothing at all came after them. */
  readonly unheardFromSec?: number;
  /** The turns on the agent's channel that are only a copy of what the caller had said. */
  readonly returnedVoice?: readonly Span[];
  readonly clears?: readonly Clear[];
  readonly faults?: readonly LineFault[];
  /** Set if the caller hung up on the agent's speech: when, and how much of it was waiting to be played. */
  readonly hungUpOn?: { readonly at: number; readonly unplayedSec: number };
  /** When the caller stayed silent only in case the agent had more to say. */
  readonly lingers?: readonly Span[];
  /** How many messages came of each type that the transport does not know. */
  readonly ignored?: Readonly<Record<string, number>>;
  /** False for an agent that is meant to wait for the caller to speak first. */
  readonly expectsGreeting?: boolean;
  readonly improvised?: Improvised;
  /** Whether clips from the voice bank stood in for a scenario's lines. */
  readonly hasStandIns?: boolean;
  /** Why an evidence function gave it no state, if that went wrong. */
  readonly stateGap?: string;
  /** What a reader of its verdict should know of how it was placed. */
  readonly warnings?: readonly string[];
}

/** When each recording was written that this process saved from a call of its own, by its path. */
const savedLive = new Map<string, number | undefined>();
const writtenAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

export function noteSavedLive(path: string): void {
  savedLive.set(resolve(path), writtenAt(path));
}

/** A call that was just placed is still live evidence when it is saved, and loaded again with the agent's own trace. */
export function isLiveEvidence({ live, recording }: { readonly live?: Live; readonly recording?: Recording }): boolean {
  if (live) return true;
  const path = recording && pathOf(recording.sides.agent.input);
  return path !== undefined && savedLive.has(resolve(path)) && savedLive.get(resolve(path)) === writtenAt(path);
}
