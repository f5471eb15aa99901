import { rounded } from '@hotato/base';
import {
  type Call,
  type Excerpt,
  encodeWav,
  readExcerpts,
  type Span,
  toAudioSource,
  toTimeline,
  within,
} from '@hotato/core';
import type { CellClip } from './exploration.js';

const SAMPLE_RATE = 8000;
const BEFORE_SEC = 2;
const AFTER_SEC = 6;

/** Its size is bounded, so that every cell can keep one when the calls themselves are let go. */
export function cutCellClip(call: Call, at: number): CellClip {
  const timeline = toTimeline(call);
  const window = { start: Math.max(0, at - BEFORE_SEC), end: Math.min(timeline.durationSec, at + AFTER_SEC) };
  const { caller, agent } = readExcerpts(toAudioSource(call), [window], SAMPLE_RATE)[0] as Excerpt;
  const toClipTime = (time: number): number =>
    rounded(Math.min(window.end, Math.max(window.start, time)) - window.start);
  const cut = (spans: readonly Span[]): Span[] =>
    within(spans, window).map(({ start, end }) => ({ start: toClipTime(start), end: toClipTime(end) }));
  return {
    wav: encodeWav([caller, agent], SAMPLE_RATE),
    onsetSec: toClipTime(at),
    caller: cut(timeline.caller),
    agent: cut(timeline.agent),
    durationSec: toClipTime(window.end),
  };
}
