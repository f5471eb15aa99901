import { lengthOf, type Span } from '@hotato/core';
import { toAttributionJson, toBreakdownJson } from '@hotato/report';
import type { ShownCall } from '../../calls/shown.js';
import type { ReviewMoment } from '../../review/index.js';
import type { CallRow } from '../../store/index.js';
import { toMomentJson } from '../review/moments.js';
import { linkToCall } from '../review/wire.js';

const toSpanJson = ({ start, end }: Span): object => ({ start_sec: start, end_sec: end });

export const toCallJson = (row: CallRow): object => ({
  id: row.id,
  name: row.name,
  agent_id: row.agent,
  release: row.release,
  origin: row.origin,
  happened_at: row.happenedAt,
  duration_sec: row.durationSec,
  mode: row.mode,
  has_audio: row.audioHash !== null,
  scored: row.isScored === 1,
  unscored_reason: row.unscoredReason,
  critical: row.critical,
  warning: row.warning,
});

export const toWholeCallJson = (
  { row, scene, audio, muted, redacted, warnings, sketch }: ShownCall,
  moments: readonly ReviewMoment[],
): object => ({
  call: toCallJson(row),
  audio_url: typeof audio === 'string' ? null : `${linkToCall(row.id)}/audio`,
  muted: muted.map(({ start, end }) => toSpanJson({ start: Math.max(0, start), end: Math.min(end, row.durationSec) })),
  redacted: redacted.map(toSpanJson),
  warnings,
  ...toAttributionJson(sketch?.attribution),
  moments: moments.map(toMomentJson),
  transcript:
    scene.transcript?.map(({ role, speaker, text, start = null, end = null }) => ({
      role,
      speaker,
      text,
      start_sec: start,
      end_sec: end,
    })) ?? null,
  tool_calls:
    sketch?.tools?.map(({ atSec, tookSec, ...tool }) => ({ ...tool, at_sec: atSec, took_sec: tookSec })) ?? null,
  waits: (sketch?.waits ?? []).map((wait) => ({
    ...toSpanJson(wait),
    wait_sec: lengthOf(wait),
    answered: wait.isAnswered,
    breakdown: wait.breakdown ? toBreakdownJson(wait.breakdown) : null,
  })),
});
