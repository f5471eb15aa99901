import { type Reliability, reliabilityOf, type Spread, spreadOf } from '@hotato/base';
import {
  type Call,
  type Counts,
  countsOf,
  type Incident,
  type IncidentKind,
  measureSlowdown,
  RECORDED_KINDS,
  type Severity,
  type Slowdown,
  worstFirst,
} from '@hotato/core';
import { type Autopsy, type CallFile, isScored, sourceOf } from './autopsy.js';
import { type ChannelOrder, judgeOrder, toOrderVote, type Vote } from './channel-order.js';
import { examineAll } from './threads.js';
import { examineWithWords } from './with-words.js';

interface ScannedCall extends Counts {
  readonly id: string;
  readonly source: string;
  readonly mode: Autopsy['mode'];
  /** Why it is left out of the score, if it is. */
  readonly unscored: string | null;
  readonly warnings: readonly string[];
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
  readonly kinds: Readonly<Record<IncidentKind, Counts>>;
  readonly timeToYield: Spread;
  readonly responseGap: Spread;
  readonly slowdown: Slowdown | null;
  readonly order: ChannelOrder;
  /** In order of their worst incident, with mono mixes last. Only these are kept whole. */
  readonly worst: readonly Autopsy[];
  readonly unreadable: readonly Skipped[];
  /** Copies of another file, which count once. */
  readonly duplicates: readonly Skipped[];
}

const WORST_CALLS = 10;

const byWorst = (one: Autopsy, other: Autopsy): number =>
  Number(one.mode === 'mono') - Number(other.mode === 'mono') ||
  worstFirst(one.incidents[0] as Incident, other.incidents[0] as Incident) ||
  (one.id < other.id ? -1 : 1);

interface ScanHooks {
  /** Sees each autopsy once, in order of name. */
  onCall(autopsy: Autopsy): void;
  /** Told how many files are done. */
  onProgress(done: number): void;
  /** Gives each call its words before it is examined. */
  addWords?(call: Call): Promise<Call>;
}

export async function scanCalls(
  root: string,
  files: readonly CallFile[],
  { onCall, onProgress, addWords }: ScanHooks,
): Promise<Scan> {
  const [calls, unreadable, duplicates]: [ScannedCall[], Skipped[], Skipped[]] = [[], [], []];
  const kinds = Object.fromEntries(RECORDED_KINDS.map((kind) => [kind, { critical: 0, warning: 0 }])) as Record<
    IncidentKind,
    Record<Severity, number>
  >;
  const [timesToYield, responseGaps, votes]: [number[], (readonly number[])[], Vote[]] = [[], [], []];
  const sources = new Map<string, string>();
  let worst: Autopsy[] = [];

  function add(source: string, outcome: Autopsy | string): unknown {
    if (typeof outcome === 'string') return unreadable.push({ source, reason: outcome });
    const { id, mode, incidents, refusal } = outcome;
    if (sources.has(id)) return duplicates.push({ source, reason: `It is a copy of ${sources.get(id)}.` });
    sources.set(id, source);
    calls.push({
      id,
      source,
      mode,
      ...countsOf(incidents),
      unscored: isScored(outcome) ? null : (refusal?.reason ?? null),
      warnings: outcome.warnings,
    });
    if (mode === 'stereo') for (const { kind, severity } of incidents) kinds[kind][severity]++;
    for (const time of outcome.timesToYield) timesToYield.push(time);
    responseGaps.push(outcome.responseGaps);
    if (mode === 'stereo') votes.push(toOrderVote(outcome));
    if (incidents.length > 0) worst = [...worst, outcome].sort(byWorst).slice(0, WORST_CALLS);
    return onCall(outcome);
  }

  // Threads finish in any order, and the result must not depend on it.
  const early = new Map<number, Autopsy | string>();
  let next = 0;
  const examine = addWords ? examineWithWords.bind(undefined, addWords) : examineAll;
  await examine(files, (index, outcome) => {
    early.set(index, outcome);
    onProgress(next + early.size);
    for (let due = early.get(next); due !== undefined; due = early.get(next)) {
      early.delete(next);
      add(sourceOf(files[next++] as CallFile), due);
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
    unreadable,
    duplicates,
  };
}
