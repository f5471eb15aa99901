import { rounded } from '@hotato/base';
import { ROLES, type Span, within } from '@hotato/core';
import { COLUMNS, type MomentClip } from '@hotato/report/html';
import { readPeaks, silenceLoudness } from '../../calls/loudness.js';
import { findShownCall, type ShownCall } from '../../calls/shown.js';
import type { Store } from '../../store/index.js';
import { HttpRefusal } from '../refusal.js';
import { linkToCall } from '../review/wire.js';

export const NO_AUDIO_REASONS = {
  removed: 'The audio of this call has been deleted, so it cannot be played.',
  missing:
    "The audio of this call is not in this server's folder of audio. Give every machine that ingests the same --home, or restore the folder from a backup.",
} as const;

export async function requireCall(store: Store, id: string): Promise<ShownCall> {
  const call = await findShownCall(store, id);
  if (call) return call;
  throw new HttpRefusal(
    404,
    'This workspace has no call with that id. It may have been deleted. Look for it under Calls.',
  );
}

/** What the player needs for a stretch of a call, or why it cannot be heard. */
export function linkClip(call: ShownCall, window: Span, columns = COLUMNS): MomentClip | string {
  const { row, audio, sketch, muted, redacted } = call;
  if (typeof audio === 'string') return NO_AUDIO_REASONS[audio];
  // The outline of a spoken number tells much of its digits.
  const loudness = sketch && silenceLoudness(sketch.loudness, muted);
  const peaks = loudness ? ROLES.map((role) => [role, readPeaks(loudness, role, window, columns)]) : [];
  const isRedacted = redacted.some((span) => within([span], window).length > 0);
  return {
    audio: `${linkToCall(row.id)}/audio?from=${rounded(window.start)}&to=${rounded(window.end)}`,
    peaks: Object.fromEntries(peaks),
    whyMuted: isRedacted ? 'it has been redacted or holds personal data' : undefined,
    muted: [...muted, ...redacted].flatMap((span) => within([span], window)),
  };
}
