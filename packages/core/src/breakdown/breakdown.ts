import { rounded } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import { lengthOf, type Span, totalLength, within } from '../speech/spans.js';
import { CLAIMANTS, listClaims, type StageClaim } from './claims.js';
import { findTraceOffset } from './clock.js';
import { readWork, type Stage, type Work } from './work.js';

/** A part of a wait in which one stage held the answer up. */
export interface Stretch extends Span {
  readonly stage: Stage;
}

/** Where the time of a wait went, by the call's trace. */
export interface Breakdown {
  readonly totalSec: number;
  /** Seconds. With `otherSec`, they add up to `totalSec`. */
  readonly stages: Readonly<Record<Stage, number>>;
  /** The time that the trace does not explain. */
  readonly otherSec: number;
  /** The stage that took longest. Null if the unexplained time is as long. */
  readonly cause: Stage | null;
  /** The names of the tools that ran, the slowest first. */
  readonly tools: readonly string[];
  /** In order of time. They never overlap. */
  readonly stretches: readonly Stretch[];
}

export const STAGES: readonly Stage[] = ['endOfTurn', 'recognition', 'model', 'tools', 'synthesis'];

/** Speech this near an end of a wait borders on it. */
const TOUCHING_SEC = 0.05;

const placedWork = new WeakMap<Call, readonly Work[] | null>();

/** The trace's work on the recording's clock. Null if it cannot be put there. */
function placeWork(call: Call): readonly Work[] | null {
  const { trace } = call;
  const work = trace?.spans.flatMap(readWork) ?? [];
  if (!trace || work.every(({ start, end }) => end <= start)) return [];
  const offsetSec = findTraceOffset(call, trace);
  if (offsetSec === undefined) return null;
  return work.map((each) => ({ ...each, start: each.start + offsetSec, end: each.end + offsetSec }));
}

/** Where the time of a wait went. Null if the trace does not fit the audio, and undefined if there is no trace that could say. */
export function breakDown(call: Call, wait: Span): Breakdown | null | undefined {
  if (!placedWork.has(call)) placedWork.set(call, placeWork(call));
  const work = placedWork.get(call);
  if (!work) return null;
  const { spans } = requireRecording(call).speech.agent;
  const speaksAt = (time: number): boolean =>
    within(spans, { start: time - TOUCHING_SEC, end: time + TOUCHING_SEC }).length > 0;
  const claims = listClaims(work, { ...wait, isAnswered: speaksAt(wait.end) && !speaksAt(wait.start) });
  const breakdown = divideWait(wait, claims);
  // A log of tool calls has nothing to say of a wait in which none ran.
  return breakdown.stretches.length === 0 && work.every(({ stage }) => stage === 'tools') ? undefined : breakdown;
}

export function divideWait(wait: Span, claims: readonly StageClaim[]): Breakdown {
  // Edges are rounded to the hundredths that a message shows, so that the parts it lists add up to the whole.
  const clip = (time: number): number =>
    Math.min(wait.end, rounded(wait.start + Math.max(0, Number((time - wait.start).toFixed(2)))));
  const clipped = claims
    .map((claim) => ({ ...claim, start: clip(claim.start), end: clip(claim.end) }))
    .filter(({ start, end }) => end > start);
  const stretches = awardClaims(clipped);
  const lengths = STAGES.map(
    (stage) => [stage, totalLength(stretches.filter((each) => each.stage === stage))] as const,
  );
  const totalSec = lengthOf(wait);
  const otherSec = rounded(totalSec - totalLength(stretches));
  const [longest, longestSec] = lengths.reduce((most, next) => (next[1] > most[1] ? next : most));
  const tools = clipped.filter(({ by }) => by === 'tools').sort((one, other) => lengthOf(other) - lengthOf(one));
  return {
    totalSec,
    stages: Object.fromEntries(lengths) as Breakdown['stages'],
    otherSec,
    cause: longestSec > otherSec ? longest : null,
    tools: [...new Set(tools.flatMap(({ name }) => name ?? []))],
    stretches,
  };
}

/** Gives each instant to the claim that comes first in `CLAIMANTS`, of those that cover it. */
function awardClaims(claims: readonly StageClaim[]): Stretch[] {
  const open = new Map(Object.keys(CLAIMANTS).map((by) => [by as StageClaim['by'], 0]));
  const edges = claims
    .flatMap(({ by, start, end }) => [
      { by, at: start, change: 1 },
      { by, at: end, change: -1 },
    ])
    .sort((one, other) => one.at - other.at);
  const stretches: Stretch[] = [];
  for (const [index, { by, at, change }] of edges.entries()) {
    open.set(by, (open.get(by) as number) + change);
    const [winner] = [...open].find(([, count]) => count > 0) ?? [];
    const end = edges[index + 1]?.at ?? at;
    if (!winner || end === at) continue;
    const stage = CLAIMANTS[winner];
    const last = stretches.at(-1);
    if (last?.stage === stage && last.end === at) stretches[stretches.length - 1] = { ...last, end };
    else stretches.push({ stage, start: at, end });
  }
  return stretches;
}
