import type { AssertionResult } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import type { Detail, Unnamed } from '../finding.js';
import { isBundled } from '../from/evidence.js';
import type { DimensionState } from './ladder.js';

/** Where what was judged came from. A check that reads both audio and something supplied is as weak as the latter. */
export function findOrigin({
  evidence: { kind, recording = '', isIndicative },
  detail,
}: Unnamed): DimensionState<'capture_origin'> {
  if (kind !== 'live' && kind !== 'recording') return kind === 'transcript' ? 'supplied' : kind;
  if (isBundled(recording)) return 'bundled';
  if (restsOnSupplied(detail)) return 'supplied';
  return isIndicative || listCalls(detail).some((call) => call.recording?.speech.isOneMix) ? 'mono' : kind;
}

function listCalls(detail: Detail | undefined): Call[] {
  if (detail?.kind === 'test') return detail.result.runs.map(({ call }) => call);
  return detail && 'call' in detail ? [detail.call] : [];
}

function restsOnSupplied(detail: Detail | undefined): boolean {
  switch (detail?.kind) {
    // A contract's assertions read its stored evidence, even when its moment is replayed.
    case 'contract':
      return detail.verification.assertions?.results.some(looksBeyondAudio) ?? false;
    case 'assertion':
      return looksBeyondAudio(detail.result) && hasSupplied(detail.call);
    case 'test':
      return detail.result.runs.some(
        ({ call, assertions, rubrics }) =>
          hasSupplied(call) &&
          (assertions.results.some(looksBeyondAudio) || (detail.result.gateJudge && rubrics.length > 0)),
      );
    default:
      return false;
  }
}

/** A `formula` only joins other assertions, and a `latency` that cites no span was timed from the audio. */
const looksBeyondAudio = ({ kind, spanIds }: AssertionResult): boolean =>
  kind === 'latency' ? spanIds !== undefined : !['turn_taking', 'timing_contract', 'formula'].includes(kind);

/** A file may say that its words were recognised, so they count as heard only where a recogniser listened here. */
function hasSupplied({ live, hearing, transcript = [], trace, state }: Call): boolean {
  if (live) return false;
  return (trace ?? state) !== undefined || transcript.some(({ isRecognised }) => !(isRecognised && hearing));
}
