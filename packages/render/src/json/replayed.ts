import type { Result } from '@hotato/core';
import { toReliabilityJson } from './reliability.js';

export const evidenceWord = (isLive: boolean): string => (isLive ? 'live' : 'recording');

/** The fields that a live replay adds to a result. */
export function toReplayedJson({ replayed }: Result): object {
  if (!replayed) return { evidence: evidenceWord(false) };
  const { tally, takes } = replayed;
  return {
    evidence: evidenceWord(true),
    reliability: {
      ...toReliabilityJson(tally.reliability),
      pass_rate: tally.passRate,
      p50_sec: tally.p50Sec,
      p95_sec: tally.p95Sec,
    },
    takes: takes.map(({ status, seconds, reason, recording }) => ({
      passed: status === 'pass',
      scorable: status !== 'not-scorable',
      seconds,
      reason,
      recording,
    })),
  };
}
