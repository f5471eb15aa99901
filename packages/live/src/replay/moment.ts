import { type Label, type Route, type RoutePoint, resample } from '@hotato/core';
import type { CallRecord, CallSettings } from '../converse.js';
import { createCallId } from '../evidence/call-id.js';
import { withCollector } from '../evidence/collector.js';
import type { LiveEvidence } from '../evidence/join.js';
import type { EvidenceSource } from '../evidence/source.js';
import type { Move, PlannedEcho, Worded } from '../moves.js';
import { placeCall } from '../place-call.js';
import type { Transport } from '../transport.js';

/** One sound of the caller's, and where it is played. */
export interface Playing extends Worded {
  readonly sound: Float32Array | PlannedEcho;
  /** Without one, a question waits for the end of the reply. */
  readonly point?: RoutePoint;
  readonly patienceSec?: number;
}

const TIMEOUT_SEC = { base: 120, eachTurn: 30, most: 900 } as const;
/** A greeting that came after the first question would be counted as its answer, and every turn would be off by one. */
export const SLOW_GREETING_SEC = 8;

/** The default timeout of a call in which the caller has that many turns. */
export const allowForTurns = (turns: number): number =>
  Math.min(TIMEOUT_SEC.most, TIMEOUT_SEC.base + TIMEOUT_SEC.eachTurn * Math.max(0, turns - 1));

export function toMoment({ expect, within }: Label, { sound, point, ...more }: Playing): Move {
  if (expect !== 'respond') return { kind: 'cutIn', expect, sound, ...(point as RoutePoint), ...more };
  const question = { samples: sound as Float32Array, withinSec: within ?? 0, ...more };
  return point ? { kind: 'askEarly', ...question, ...point } : { kind: 'ask', ...question };
}

/** The noise that comes before a moment which is played `afterSec` into the reply. */
export function toEarlierNoise({ earlierNoise }: Route, afterSec: number, sampleRate: number): Move[] {
  if (!earlierNoise) return [];
  const sound = resample(earlierNoise.track, sampleRate).samples;
  return [{ kind: 'cutIn', expect: 'hold', sound, text: '', afterSec: Math.max(0, afterSec - earlierNoise.beforeSec) }];
}

export interface PlacedCall {
  readonly record: CallRecord;
  readonly evidence: LiveEvidence;
  readonly settings: CallSettings;
}

/** Places one more call with these settings, under an id of its own. */
export function placeAgain(
  transport: Transport,
  moves: readonly Move[],
  shared: CallSettings,
  source?: EvidenceSource,
): Promise<PlacedCall> {
  const settings = { ...shared, callId: createCallId(), hasEvidence: source !== undefined };
  return withCollector(source, { callId: settings.callId, isStepped: transport.isStepped }, async (collector) => {
    const record = await placeCall(transport, moves, settings);
    return { record, evidence: await collector.finish(record), settings };
  });
}
