import type { CallClock } from '@hotato/conversation';
import { CONNECTED_SEC, type TraceSpan } from '@hotato/core';
import { type ClockMap, toCallTime } from '../clock.js';
import type { CallRecord } from '../converse.js';
import { joinEvidence, joinPolled, type LiveEvidence } from './join.js';
import { noteClosed, noteOpened } from './open-calls.js';
import { polled } from './polled.js';
import { type EvidenceSource, OPEN, type Tap } from './source.js';

/** Gathers the agent's own evidence of one call. Open it before the call is placed. */
export interface Collector {
  /** Set where a stepped clock outruns the spans, so that what `poll` gives without `settle` is a matter of chance. */
  readonly isOutrun: boolean;
  /** The spans so far. Their times are not yet on the call's clock. */
  poll(): Promise<readonly TraceSpan[]>;
  /** Waits, in real time, for what may still be on its way. */
  settle(): Promise<void>;
  /** Why `poll` may lack a tool call that was made, in whole sentences. */
  listBlindSpots(): string[];
  /** Waits for the rest, and gives it all on the call's clock, joined with the line's own events. */
  finish(record: CallRecord): Promise<LiveEvidence>;
  /** Call it however the call ends. */
  close(): Promise<void>;
}

export interface CollectedCall {
  readonly callId: string;
  readonly isStepped?: boolean;
}

export async function openCollector(
  source: EvidenceSource | undefined,
  { callId, isStepped = false }: CollectedCall,
): Promise<Collector> {
  const call = noteOpened(callId, isStepped);
  const roughClock = toCallClock({ isStepped: false, ticks: [{ wallMs: call.openedMs, sec: 0 }] });
  const taps: Tap[] = [];
  let hasWaited = false;
  async function close(): Promise<void> {
    noteClosed(call, hasWaited);
    await Promise.all(taps.splice(0).map((tap) => tap.close()));
  }

  try {
    for (const each of [source ?? []].flat())
      taps.push(await (typeof each === 'function' ? polled(each) : each)[OPEN](call));
  } catch (error) {
    hasWaited = true;
    await close();
    throw error;
  }
  return {
    isOutrun: isStepped && taps.some(({ isDelayed }) => isDelayed),
    poll: async () => joinPolled(await Promise.all(taps.map((tap) => tap.poll(roughClock)))),
    settle: async () => void (await Promise.all(taps.map((tap) => tap.settle(roughClock)))),
    listBlindSpots: () => taps.flatMap((tap) => tap.findBlindSpot() ?? []),
    async finish(record) {
      const clock = toCallClock(record.clockMap);
      const collected = await Promise.all(taps.map((tap) => tap.finish(clock, record.lengthSec)));
      hasWaited = taps.length > 0;
      return joinEvidence(record, collected);
    },
    close,
  };
}

/** A real call's recording begins a moment before it connects. A stepped one counts its frames from 0. */
const toCallClock = (map: ClockMap): CallClock => ({
  fromStamp: (wallMs) => toCallTime(map, wallMs),
  fromElapsed: (sec) => sec + (map.isStepped ? 0 : CONNECTED_SEC),
  isFrozen: map.ticks.length > 1 && map.ticks[0]?.wallMs === map.ticks.at(-1)?.wallMs,
});

/** Runs `work` while a collector is open, and closes it however that ends. */
export async function withCollector<T>(
  source: EvidenceSource | undefined,
  call: CollectedCall,
  work: (collector: Collector) => Promise<T>,
): Promise<T> {
  const collector = await openCollector(source, call);
  try {
    return await work(collector);
  } finally {
    await collector.close();
  }
}
