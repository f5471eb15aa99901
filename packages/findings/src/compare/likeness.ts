import {
  detectFormat,
  type Excerpt,
  overlapSec,
  type Result,
  ROLES,
  readExcerpts,
  type Timeline,
  totalLength,
  withBytes,
} from '@hotato/core';
import { findResult } from '../clues.js';
import type { Finding } from '../finding.js';
import {
  type Block,
  COMPARISON_RATE,
  cutIntoBlocks,
  differOnlyByRounding,
  findDelay,
  measureAgreement,
} from './blocks.js';

/** A codec may pad the end, and move the edges of speech by a frame or two. */
const SLACK_SEC = 0.15;
const SLACK_SHARE = 0.05;
/** A codec may spoil a few blocks. */
const MIN_AGREEMENT = 0.95;
/** One block in so many is kept. Two calls that agree in less than this share of those are not read in full. */
const SPOT_CHECK = { every: 8, minAgreement: 0.5 };
const MAX_KEPT_SEC = 30;

type Scored = Result & { readonly audio: NonNullable<Result['audio']>; readonly timeline: Timeline };

/** What is kept of a call. Each is held against every other, so most pairs must be told apart without reading a file. */
interface Reading {
  readonly isWav: boolean;
  /** Some of the blocks of each channel. */
  readonly spots: readonly (readonly Block[])[];
  /** All of a short call, where a codec's delay keeps the spots from lining up. */
  whole?: Excerpt;
  /** By the earlier call. Several rules ask about the same two. */
  readonly isSameAs: Map<Result, boolean>;
}

const readings = new WeakMap<Result, Reading>();

/** Whether the two are one recording, perhaps in another format or at another rate. */
export function isSameRecording(earlier: Finding, later: Finding): boolean {
  const calls = findLookalikes(earlier, later);
  if (!calls) return false;
  const [one, other] = calls;
  const [first, second] = [read(one), read(other)];
  const areWav = first.isWav && second.isWav;
  if (
    areWav &&
    !(measureGapSec(one, other) < 1 / COMPARISON_RATE && inEachChannel(first.spots, second.spots, differOnlyByRounding))
  )
    return false;
  const isSame =
    second.isSameAs.get(one) ??
    (areWav ? inEachChannel(readBlocks(one), readBlocks(other), differOnlyByRounding) : isSameOnceAligned(one, other));
  second.isSameAs.set(one, isSame);
  return isSame;
}

/**
 * Whether two recordings have the same speech at the same instants, at another level or over other noise. The later is then
 * an edited copy, or a new call to an agent that never varies.
 */
export function hasSameSpeech(earlier: Finding, later: Finding): boolean {
  const calls = findLookalikes(earlier, later);
  if (!calls?.every((call) => read(call).isWav)) return false;
  const [one, other] = calls;
  return (
    inEachChannel(read(one).spots, read(other).spots, agreesIn(SPOT_CHECK.minAgreement)) &&
    inEachChannel(readBlocks(one), readBlocks(other), agreesIn(MIN_AGREEMENT)) &&
    !isSameRecording(earlier, later)
  );
}

/** Only audio that was scored in this process can be compared, and a call that was just placed is no copy. */
function findLookalikes(earlier: Finding, later: Finding): [Scored, Scored] | undefined {
  const [one, other] = [findResult(earlier), findResult(later)];
  if (later.evidence.kind === 'live' || !isScored(one) || !isScored(other)) return undefined;
  return measureGapSec(one, other) <= SLACK_SEC && haveSameTurns(one.timeline, other.timeline)
    ? [one, other]
    : undefined;
}

const isScored = (result: Result | undefined): result is Scored => Boolean(result?.audio && result.timeline);

const measureGapSec = (one: Scored, other: Scored): number =>
  Math.abs(one.timeline.durationSec - other.timeline.durationSec);

/** Spares most pairs the reading of their audio. */
const haveSameTurns = (one: Timeline, other: Timeline): boolean =>
  ROLES.every((role) => {
    const longest = Math.max(totalLength(one[role]), totalLength(other[role]));
    const shared = overlapSec(one[role], other[role], { start: 0, end: one.durationSec });
    return longest - shared <= SLACK_SEC + SLACK_SHARE * longest;
  });

type BlockTest = (first: readonly Block[], second: readonly Block[]) => boolean;

const agreesIn =
  (share: number): BlockTest =>
  (first, second) =>
    measureAgreement(first, second) >= share;

const inEachChannel = (first: Reading['spots'], second: Reading['spots'], isAlike: BlockTest): boolean =>
  first.every((blocks, channel) => isAlike(blocks, second[channel] ?? []));

/** A lossy codec makes up noise of its own, and may delay the audio, so there the speech must decide. */
function isSameOnceAligned(one: Scored, other: Scored): boolean {
  const [first, second] = [one, other].map((call) => {
    const whole = read(call).whole ?? readWhole(call);
    if (call.timeline.durationSec <= MAX_KEPT_SEC) read(call).whole = whole;
    return whole;
  }) as [Excerpt, Excerpt];
  const delay = findDelay(first.agent, second.agent, SLACK_SEC * COMPARISON_RATE);
  const cut = (excerpt: Excerpt, skipped: number): Block[][] =>
    ROLES.map((role) => cutIntoBlocks(excerpt[role].subarray(Math.max(0, skipped))));
  return inEachChannel(cut(first, -delay), cut(second, delay), agreesIn(MIN_AGREEMENT));
}

const readWhole = ({ audio, timeline }: Scored): Excerpt =>
  readExcerpts(audio, [{ start: 0, end: timeline.durationSec }], COMPARISON_RATE)[0] as Excerpt;

function readBlocks(call: Scored): Block[][] {
  const whole = readWhole(call);
  return ROLES.map((role) => cutIntoBlocks(whole[role]));
}

function read(call: Scored): Reading {
  const known = readings.get(call);
  if (known) return known;
  const isWav = withBytes(call.audio.sides.agent.input, detectFormat) === 'wav';
  // The samples are copied, since a view would keep the whole call in memory.
  const spots = (isWav ? readBlocks(call) : []).map((blocks) =>
    blocks
      .filter((_, at) => at % SPOT_CHECK.every === 0)
      .map((block) => ({ ...block, samples: block.samples.slice() })),
  );
  const reading = { isWav, spots, isSameAs: new Map() };
  readings.set(call, reading);
  return reading;
}
