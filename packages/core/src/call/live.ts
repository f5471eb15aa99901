import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathOf } from '../audio/bytes.js';
import type { Expectation } from '../turns/label.js';
import type { Refusal } from '../turns/refusal.js';
import type { Recording } from './recording.js';

/** A scripted moment that was played, and what the line showed of the agent's reply. Times are in seconds. */
export interface Cue {
  readonly expect: Expectation;
  readonly at: number;
  /** The agent's audio that was waiting to be played at the onset. */
  readonly bufferedSec: number;
  /** The first time after the onset that the agent cleared or paused its audio. */
  readonly clear: { readonly at: number; readonly droppedSec: number } | null;
  /** Whether the agent had sent the end of this reply before it could have heard the caller. */
  readonly wasSentInFull: boolean;
  /** Whether the same reply, left alone in another call, outlasted the moment. */
  readonly replyGoesOn?: boolean;
}

/** A scripted moment that could not be played. */
export interface MissedCue extends Refusal {
  readonly expect: Expectation;
}

/** What the test caller knows of its own call, beyond the audio. */
export interface Live {
  readonly transport: string;
  /** Whether the protocol gives the agent a way to say that it stops. */
  readonly hasClear: boolean;
  readonly seed: number;
  /** The most by which the caller missed one of its deadlines. */
  readonly latenessSec: number;
  readonly cues: readonly Cue[];
  readonly missed: readonly MissedCue[];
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
