import { rounded, seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { separationDb } from '../speech/clarity.js';
import type { Span } from '../speech/spans.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Incident } from './incident.js';

/** With speech this far above the noise, a silence is surely one. */
const CLEAR_DB = 30;
/** Even then, nothing says whose turn it was. */
const MAX_CONFIDENCE = 0.6;

/** All that a mix of both parties can show. Its speech is on the recording's `agent` side. */
export function findSilences({ speech: { agent: mix } }: Recording): Incident[] {
  return mix.spans.slice(1).flatMap(({ start: end }, index): Incident[] => {
    const span = { start: (mix.spans[index] as Span).end, end };
    const sizeSec = rounded(end - span.start);
    if (sizeSec <= DEFAULT_RESPONSE_SEC) return [];
    return [
      {
        kind: sizeSec >= DEAD_AIR_SEC ? 'dead-air' : 'latency-spike',
        severity: 'warning',
        span,
        sizeSec,
        detail: `Nobody spoke for ${seconds(sizeSec)}. A mono mix cannot show whose turn it was.`,
        confidence: rounded(MAX_CONFIDENCE * Math.max(0, Math.min(1, separationDb(mix, span) / CLEAR_DB))),
        advice: null,
      },
    ];
  });
}
