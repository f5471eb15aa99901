import { oneLine } from '@hotato/base';
import type { Result } from '@hotato/core';
import { describeTakes } from '@hotato/findings';

export const LIVE = 'These are live calls to your agent as it is now.';

/** How the takes went, and where to hear the one that is shown. Empty for a stored recording. */
export function describeReplay({ replayed, score }: Result): string {
  if (!replayed) return '';
  const { summary, takes } = replayed;
  const recording = !score.passed && takes[summary.deciding]?.recording;
  return [takes.length > 1 && describeTakes(summary), recording && `Listen: ${oneLine(recording)}`]
    .filter(Boolean)
    .join('\n');
}
