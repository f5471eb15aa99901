import { type Evidence, readEvidence } from '@hotato/conversation';
import type { TraceSpan } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import { joinEvidence, type LiveEvidence } from './join.js';
import type { EvidenceSource } from './source.js';

/** Gathers the agent's own evidence of one call. Open it before the call is placed. */
export interface Collector {
  /** The spans so far. Their times are not yet on the call's clock. */
  poll(): Promise<readonly TraceSpan[]>;
  /** Waits, in real time, for what may still be on its way. */
  settle(): Promise<void>;
  /** Waits for the rest, and gives it all on the call's clock, joined with the line's own events. */
  finish(record: CallRecord): Promise<LiveEvidence>;
  /** Call it however the call ends. */
  close(): Promise<void>;
}

export interface CollectedCall {
  readonly callId: string;
  readonly isStepped?: boolean;
}

export async function openCollector(source: EvidenceSource | undefined, { callId }: CollectedCall): Promise<Collector> {
  const ask = async (): Promise<Evidence> => readEvidence((await source?.({ callId })) ?? {});
  return {
    poll: async () => (await ask()).trace?.spans ?? [],
    settle: async () => {},
    finish: async (record) => joinEvidence(record, await ask()),
    close: async () => {},
  };
}
