import { oneLine } from '@hotato/base';
import type { Result } from '@hotato/core';
import { describeTally } from './reliability.js';

export const LIVE = 'These are live calls to your agent as it is now.';

/** How the takes went, and where to hear the one that is shown. Empty for a stored recording. */
export function describeTakes({ replayed, score }: Result): string {
  if (!replayed) return '';
  const { tally, takes } = replayed;
  const recording = !score.passed && takes[tally.deciding]?.recording;
  return [takes.length > 1 && describeTally(tally), recording && `Listen: ${oneLine(recording)}`]
    .filter(Boolean)
    .join('\n');
}
