import type { Label, Reliability } from '@hotato/core';

/** What a verdict rests on. Only `live` can show what today's agent does. */
export type Evidence = 'recording' | 'live' | 'transcript' | 'mock' | 'bundled';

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
  readonly source: 'contract' | 'fixture' | 'matcher' | 'conversation';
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
