import { type Reliability, reliabilityOf, type Spread, spreadOf } from '@hotato/base';
import {
  type Attribution,
  type Call,
  countBySeverity,
  type Decoded,
  type IncidentKind,
  measureSlowdown,
  RECORDED_KINDS,
  type Severity,
  type SeverityCounts,
  type Slowdown,
} from '@hotato/core';
import { type Autopsy, type CallFile, isScored, nameCallFile } from './autopsy.js';
import { type ChannelOrder, judgeOrder, type OrderVote, toOrderVote } from './channel-order.js';
import { type RankedMoment, rankCalls, rankMoments } from './ranking.js';
import { examineAll } from './threads.js';
import { examineWithWords } from './with-words.js';

interface ScannedCall extends SeverityCounts {
  readonly id: string;
  readonly source: string;
  readonly mode: Autopsy['mode'];
  /** Why it is left out of the score, if it is. */
  readonly unscored: string | null;
  readonly warnings: readonly string[];
  readonly attribution?: Attribution;
}

export interface Skipped {
  readonly source: string;
  readonly reason: string;
}

export interface Scan {
  readonly root: string;
  /** In order of name. */
  readonly calls: readonly ScannedCall[];
  /** The Voice Stability Score is its `passAt1`: the share of scored calls with no critical incident. */
  readonly stability: Reliability | null;
  /** Of two-channel calls. */
  readonly kinds: Readonly<Record<IncidentKind, SeverityCounts>>;
  readonly timeToYield: Spread;
  readonly responseGap: Spread;
  readonly slowdown: Slowdown | null;
  readonly order: ChannelOrder;
  /** In order of their worst incident, with mono mixes last. Only these are kept whole. */
  readonly worst: readonly Autopsy[];
  /** The worst of all calls' incidents, however many of them are in one call. */
  readonly worstMoments: readonly RankedMoment[];
  readonly unreadable: readonly Skipped[];
  /** Copies of another file, which count once. */
  readonly duplicates: readonly Skipped[];
}

interface ScanHooks {
  /** Sees each autopsy once, in order of name, and gives it back with the id under which it is kept. */
  onCall(autopsy: Autopsy): Autopsy;
  /** Takes charge of a call's decoded audio. */
  onDecoded(autopsy: Autopsy, decoded: readonly Decoded[]): void;
  /** Told how many files are done. */
  onProgress(done: number): void;
  /** Gives each call its words before it is examined. */
  addWords?(call: Call): Promise<Call>;
}

export async function scanCalls(
  root: string,
  files: readonly CallFile[],
  { onCall, onDecoded, onProgress, addWords }: ScanHooks,
): Promise<Scan> {
  const [calls, unreadable, duplicates]: [ScannedCall[], Skipped[], Skipped[]] = [[], [], []];
  const kinds = Object.fromEntries(RECORDED_KINDS.map((kind) => [kind, { critical: 0, warning: 0 }])) as Record<
    IncidentKind,
    Record<Severity, number>
  >;
  const [timesToYield, responseGaps, votes]: [number[], (readonly number[])[], OrderVote[]] = [[], [], []];
  const sources = new Map<string, string>();
  let worst: Autopsy[] = [];

  function add(source: string, examined: Autopsy | string): unknown {
    if (typeof examined === 'string') return unreadable.push({ source, reason: examined });
    const original = sources.get(examined.id);
    if (original) return duplicates.push({ source, reason: `It is a copy of ${original}.` });
    sources.set(examined.id, source);
    const outcome = onCall(examined);
    const { id, mode, incidents, refusal } = outcome;
    calls.push({
      id,
      source,
      mode,
      ...countBySeverity(incidents),
      unscored: isScored(outcome) ? null : (refusal?.reason ?? null),
      warnings: outcome.warnings,
      attribution: outcome.attribution,
    });
    if (mode === 'stereo') for (const { kind, severity } of incidents) kinds[kind][severity]++;
    for (const time of outcome.timesToYield) timesToYield.push(time);
    responseGaps.push(outcome.responseGaps);
    if (mode === 'stereo') votes.push(toOrderVote(outcome));
    if (incidents.length > 0) worst = rankCalls([...worst, outcome]);
    return undefined;
  }

  // Threads finish in any order, and the result must not depend on it.
  const early = new Map<number, Autopsy | string>();
  let next = 0;
  const examine = addWords ? examineWithWords.bind(undefined, addWords) : examineAll;
  await examine(files, (index, outcome) => {
    if (typeof outcome !== 'string') onDecoded(outcome.autopsy, outcome.decoded);
    early.set(index, typeof outcome === 'string' ? outcome : outcome.autopsy);
    onProgress(next + early.size);
    for (let due = early.get(next); due !== undefined; due = early.get(next)) {
      early.delete(next);
      add(nameCallFile(files[next++] as CallFile), due);
    }
  });
  return {
    root,
    calls,
    stability: reliabilityOf(calls.filter(({ unscored }) => unscored === null).map(({ critical }) => critical === 0)),
    kinds,
    timeToYield: spreadOf(timesToYield),
    responseGap: spreadOf(responseGaps.flat()),
    slowdown: measureSlowdown(responseGaps),
    order: judgeOrder(votes),
    worst,
    worstMoments: rankMoments(worst),
    unreadable,
    duplicates,
  };
}
