import type { Reliability } from '@hotato/base';
import type { Label } from '@hotato/core';

/** What a verdict rests on. Only `live` can show what today's agent does. `none` is a test or run that broke. */
export type Evidence = 'recording' | 'live' | 'transcript' | 'mock' | 'bundled' | 'none';

export interface Measurement {
  readonly name: 'time_to_yield' | 'talk_over' | 'response_gap';
  /** In seconds. Null if it never happened, as when the agent did not stop. */
  readonly value: number | null;
  readonly bound: number | null;
}

/** One verdict, from a contract, a fixture, a matcher or a conversation test. It holds no transcript text. */
export interface Check {
  /** The same in every run, shard and commit. */
  readonly key: string;
  readonly source: 'contract' | 'fixture' | 'matcher' | 'conversation' | 'runner';
  readonly id: string;
  readonly title: string;
  readonly status: 'pass' | 'fail' | 'inconclusive';
  readonly evidence: Evidence;
  /** What happened, in sentences. */
  readonly reasons: readonly string[];
  readonly measurements: readonly Measurement[];
  readonly label?: Label;
  /** The text timeline around the deciding moment. */
  readonly timeline?: string;
  readonly advice?: string;
  readonly reliability?: Reliability;
  /** Relative to the working directory, with forward slashes. */
  readonly file?: string;
  readonly line?: number;
}

/** A proven failure is worse than no verdict. */
export const SEVERITY: Readonly<Record<Check['status'], number>> = { pass: 0, inconclusive: 1, fail: 2 };

/** One check for each key: the worst, and the first of those. */
export function mergeChecks(checks: readonly Check[]): Check[] {
  const byKey = new Map<string, Check>();
  for (const check of checks) {
    const earlier = byKey.get(check.key);
    if (!earlier || SEVERITY[check.status] > SEVERITY[earlier.status]) byKey.set(check.key, check);
  }
  return [...byKey.values()];
}
