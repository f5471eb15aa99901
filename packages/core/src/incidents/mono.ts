import { rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import { asMix } from '../call/recording.js';
import { attributeSpeech, listPauses, type Pause } from '../mono/attribution.js';
import type { AttributedSpan } from '../mono/share-out.js';
import { separationDb } from '../speech/clarity.js';
import { bridge, lengthOf, type Span } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { isRefusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Incident } from './incident.js';
import { rateFinalSilence } from './last-words.js';

/** With speech this far above the noise, a silence is surely one. */
const CLEAR_DB = 30;
/** Even then, it may be a party's own pause. */
const NOBODYS_CONFIDENCE = 0.6;

/** All that a mix of both parties can show. None has a label, so none can be pinned. */
export function findSilences(call: Call): Incident[] {
  const mix = asMix(requireRecording(call)).speech.agent;
  const found = attributeSpeech(call);
  const known = found && !isRefusal(found) ? found : undefined;
  const stretches = known?.stretches ?? mix.spans.map((span) => ({ ...span, role: null }));
  const incidents = [
    ...listPauses(stretches).flatMap((pause) => examinePause(call, pause) ?? []),
    ...findFinalSilence(call, stretches),
  ];
  return incidents.map((incident) => {
    const most = Math.min(known?.attribution.confidence ?? 1, incident.party ? 1 : NOBODYS_CONFIDENCE);
    const clarity = Math.max(0, Math.min(1, separationDb(mix, incident.span) / CLEAR_DB));
    return { ...incident, confidence: rounded(most * clarity) };
  });
}

function toSilence({ start, end }: Span, detail: string): Incident {
  const sizeSec = lengthOf({ start, end });
  const kind = sizeSec >= DEAD_AIR_SEC ? 'dead-air' : 'latency-spike';
  return { kind, severity: 'warning', span: { start, end }, sizeSec, detail, party: null, advice: null };
}

function examinePause({ stack }: Call, pause: Pause): Incident | undefined {
  const { before, after, party } = pause;
  const length = seconds(lengthOf(pause));
  if (lengthOf(pause) <= DEFAULT_RESPONSE_SEC || party === 'caller') return undefined;
  if (party === 'agent') {
    const detail = `The agent seems to have taken ${length} to answer the caller.`;
    return { ...toSilence(pause, detail), party, advice: adviseOn('slow-response', stack) };
  }
  if (!before || !after)
    return toSilence(
      pause,
      `Nobody spoke for ${length}. Nothing shows whose turn it was, so it may be the caller's own pause.`,
    );
  if (lengthOf(pause) < DEAD_AIR_SEC) return undefined;
  const reading =
    before === 'agent'
      ? 'It may have been working, or waiting for the caller.'
      : 'They may have been waiting for an answer, or only pausing.';
  return toSilence(pause, `Nobody spoke for ${length} between two turns of the ${before}. ${reading}`);
}

function findFinalSilence(call: Call, stretches: readonly AttributedSpan[]): Incident[] {
  const { durationSec, thresholds } = requireRecording(call);
  const listTurns = (wanted: Role): Span[] =>
    bridge(
      stretches.filter(({ role }) => role === wanted),
      thresholds.turnGapSec,
    );
  const turns = { caller: listTurns('caller'), agent: listTurns('agent') };
  const turn = turns.caller.at(-1);
  if (!turn || stretches.at(-1)?.role !== 'caller') return [];
  const span = { start: turn.end, end: durationSec };
  if (lengthOf(span) < DEAD_AIR_SEC || !rateFinalSilence(call, turns, [{ ...span, turn }])) return [];
  const detail = `The caller spoke last, and nobody spoke in the ${seconds(lengthOf(span))} that are left. That is no fault if the caller had said goodbye.`;
  return [toSilence(span, detail)];
}
