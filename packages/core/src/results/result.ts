import { HotatoError } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import type { Transcript } from '../call/evidence.js';
import { type AudioSource, toAudioSource } from '../call/excerpts.js';
import { computeProvenance, type Provenance } from '../call/provenance.js';
import type { Fixture } from '../fixtures/fixture.js';
import type { Span } from '../speech/spans.js';
import { resolveLabel } from '../turns/label.js';
import { type Score, type ScoreOptions, scoreCall } from '../turns/score.js';
import type { TakeOutcome, Takes } from './takes.js';

/** When each party spoke. */
export interface Timeline {
  readonly caller: readonly Span[];
  readonly agent: readonly Span[];
  readonly durationSec: number;
}

/** A score, with the audio that it is about. */
export interface Result {
  readonly id: string;
  readonly title: string;
  readonly score: Score;
  /** Null when the audio could not be read. */
  readonly timeline: Timeline | null;
  readonly provenance: Provenance | null;
  readonly audio: AudioSource | null;
  readonly transcript?: Transcript;
  /** Set where both parties are in one signal. */
  readonly isMix?: true;
  /** Set when the fixture was replayed against an agent. The other fields are then those of the deciding take. */
  readonly replayed?: Replayed;
}

export interface Replayed {
  readonly summary: Takes;
  readonly takes: readonly ReplayedTake[];
  /** The stored moment that was played, and the way to it. */
  readonly pinned: Aim & { readonly at?: number; readonly sha256?: string };
}

export interface ReplayedTake extends TakeOutcome {
  readonly reason: string | null;
  readonly recording: string | null;
  /** The agent's turn that it reached. */
  readonly turn: number | null;
}

/** Where a replay was told to play its moment. What is not set is left to the stored audio. */
export interface Aim {
  readonly afterSec?: number;
  readonly turn?: number;
  /** What tells one lead-in from another. */
  readonly leadIn?: string;
  /** Set where it went to the greeting since the agent answered no question, and nothing puts the moment in a later turn. */
  readonly isFallbackTurn?: true;
}

export function toTimeline(call: Call): Timeline {
  const { speech, durationSec } = requireRecording(call);
  return { caller: speech.caller.spans, agent: speech.agent.spans, durationSec };
}

/** Hashing costs as much as scoring, so a matcher goes without. */
export function buildResult(about: Pick<Result, 'id' | 'title'>, call: Call, score: Score, isHashed = true): Result {
  return {
    id: about.id,
    title: about.title,
    score,
    timeline: toTimeline(call),
    provenance: isHashed ? computeProvenance(requireRecording(call)) : null,
    audio: toAudioSource(call),
    transcript: call.transcript,
    ...(requireRecording(call).speech.isOneMix && { isMix: true }),
  };
}

/** A fixture whose audio cannot be read is not scorable, and does not stop the others from being scored. */
export function scoreFixture(fixture: Fixture, options?: ScoreOptions): Result {
  try {
    return buildResult(fixture, fixture.call, scoreCall(fixture.call, fixture.label, options));
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    const score: Score = {
      status: 'not-scorable',
      passed: false,
      reason: error.message,
      nextStep: error.code === 'call_failed' ? 'Then replay it again.' : 'Restore the audio, or delete the fixture.',
      label: resolveLabel(fixture.label),
      moments: [],
      leftOut: [],
      echo: { coherence: 0, lagSec: 0, suspected: false },
      warnings: [],
    };
    return { id: fixture.id, title: fixture.title, score, timeline: null, provenance: null, audio: null };
  }
}
