import { addToGroup, HotatoError } from '@hotato/base';
import { type Excerpt, encodeWav, isCompressed, type Role, readExcerpts, type Span, within } from '@hotato/core';
import type { DrawnMoment, Scene } from './page.js';

/** The sound of one moment, from the start of its window to the end. */
export interface MomentClip {
  /** A WAV file to embed, or a URL of the page's own origin. The caller is on the first channel. */
  readonly audio: Buffer | string;
  /** Then `audio` is the URL of the whole recording as it is. A browser lets no page take such a file apart. */
  readonly isUncut?: boolean;
  /** For each lane, the loudest sample from 0 to 1 in each of some equal parts. */
  readonly peaks: Partial<Record<Role, ArrayLike<number>>>;
  readonly muted?: readonly Span[];
  /** Where it is not only personal data in the transcript. */
  readonly whyMuted?: string;
}

/** Each moment's clip, or why it has none. */
export type MomentClips = ReadonlyMap<DrawnMoment, MomentClip | string>;

export const COLUMNS = 600;
/** The telephone band is all that is measured. */
const SAMPLE_RATE = 8000;
const LEAD_SEC = 2;
const TAIL_SEC = 2;
const MAX_CLIP_SEC = 30;
/** A transcript's times are no more exact than this. */
const MUTE_MARGIN_SEC = 0.3;

/** How much audio a page holds, and how it is stored. Mu-law is half the size, and what a phone line carries. */
export interface AudioBudget {
  readonly maxSec: number;
  readonly encoding: 'pcm16' | 'mulaw';
  /** How many compressed recordings may be decoded for it. */
  readonly maxDecoded?: number;
  /** Said of a moment that is past it. */
  readonly reason?: string;
}

export const BUDGETS = {
  /** About 5 MB. */
  usual: { maxSec: 120, encoding: 'pcm16' },
  /** About 15 MB, for a map, on which every moment can be heard. */
  long: { maxSec: 600, encoding: 'mulaw' },
  /** About 5 MB, from many calls. */
  scan: { maxSec: 240, encoding: 'mulaw', maxDecoded: 10, reason: "this call's page says how to hear it." },
} as const satisfies Record<string, AudioBudget>;

export const listLanes = ({ isMix }: Scene): readonly Role[] => (isMix ? ['agent'] : ['caller', 'agent']);

/** The part of the call that is drawn and played. */
export function findClipWindow({ scene, span, window }: DrawnMoment): Span {
  if (window) return window;
  const { durationSec } = scene.timeline;
  const start = Math.max(0, Math.min(span.start, durationSec - TAIL_SEC) - LEAD_SEC);
  return { start, end: Math.min(span.end + TAIL_SEC, start + MAX_CLIP_SEC, durationSec) };
}

/** The recording where it lies. Nothing can be muted in it, so a call with personal data has none. */
export const findUncut = ({ recordingUrl, transcript }: Scene): MomentClip | undefined =>
  recordingUrl === undefined || transcript?.some(({ holdsPersonalData }) => holdsPersonalData)
    ? undefined
    : { audio: recordingUrl, isUncut: true, peaks: {} };

/** Reads the audio around each moment, in order, until the page is full. The rest play uncut, if they can. */
export function cutClips(
  moments: readonly DrawnMoment[],
  { maxSec, encoding, maxDecoded = Infinity, reason }: AudioBudget,
): MomentClips {
  const overBudget = `No audio: ${reason ?? `a page holds ${maxSec / 60} minutes of it, worst moments first.`}`;
  const clips = new Map<DrawnMoment, MomentClip | string>();
  const byScene = new Map<Scene, DrawnMoment[]>();
  const leaveUncut = (moment: DrawnMoment): unknown => clips.set(moment, findUncut(moment.scene) ?? overBudget);
  let [totalSec, decoded] = [0, 0];
  for (const moment of moments) {
    const { start, end } = findClipWindow(moment);
    totalSec += end - start;
    if (totalSec > maxSec) leaveUncut(moment);
    else addToGroup(byScene, moment.scene, moment);
  }
  for (const [scene, own] of byScene) {
    try {
      if (!scene.audio) continue;
      if (isCompressed(scene.audio.sides.agent.input) && ++decoded > maxDecoded) {
        own.forEach(leaveUncut);
        continue;
      }
      const excerpts = readExcerpts(scene.audio, own.map(findClipWindow), SAMPLE_RATE);
      for (const [index, moment] of own.entries())
        clips.set(moment, toClip(moment, excerpts[index] as Excerpt, encoding));
    } catch (error) {
      if (!(error instanceof HotatoError)) throw error;
      for (const moment of own) clips.set(moment, `No audio. ${error.message}`);
    }
  }
  return clips;
}

/** `excerpt` is the moment's window at `SAMPLE_RATE`. Personal data is muted in it. */
function toClip(
  moment: DrawnMoment,
  excerpt: Excerpt,
  encoding: AudioBudget['encoding'] = 'pcm16',
): MomentClip & { audio: Buffer } {
  const window = findClipWindow(moment);
  const lanes = listLanes(moment.scene);
  const sampleAt = (time: number): number => Math.round((time - window.start) * SAMPLE_RATE);
  const tracks = lanes.map((role) => excerpt[role]);
  const muted = findPersonalSpans(moment.scene).flatMap((span) => within([span], window));
  // On both channels, since either may carry the other's echo.
  for (const track of tracks) for (const { start, end } of muted) track.fill(0, sampleAt(start), sampleAt(end) + 1);
  // Only now, since the outline of a spoken number tells much of its digits.
  const peaks = Object.fromEntries(lanes.map((role) => [role, measurePeaks(excerpt[role], sampleAt(window.end))]));
  return { audio: encodeWav(tracks, SAMPLE_RATE, encoding), peaks, muted };
}

function measurePeaks(samples: Float32Array, length: number): Float32Array {
  const peaks = new Float32Array(COLUMNS);
  for (let column = 0; column < COLUMNS; column++) {
    const end = Math.min(samples.length, Math.floor(((column + 1) * length) / COLUMNS));
    let peak = 0;
    for (let at = Math.floor((column * length) / COLUMNS); at < end; at++) {
      const size = Math.abs(samples[at] as number);
      if (size > peak) peak = size;
    }
    peaks[column] = peak;
  }
  return peaks;
}

/** When personal data was said. A segment with no time of its own could be anywhere between its neighbours. */
export function findPersonalSpans({ transcript = [] }: Scene): Span[] {
  return transcript.flatMap(({ holdsPersonalData, speaker, start, end }, turn) => {
    if (!holdsPersonalData) return [];
    const from = start ?? transcript.findLast((line, at) => at < turn && line.start !== undefined)?.start ?? 0;
    const until =
      end ??
      transcript.find((line, at) => at > turn && line.speaker === speaker && line.start !== undefined)?.start ??
      Infinity;
    return { start: from - MUTE_MARGIN_SEC, end: until + MUTE_MARGIN_SEC };
  });
}
