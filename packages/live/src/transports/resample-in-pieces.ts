import { resample } from '@hotato/core';
import { FULL_SCALE, LINE_FRAMES_PER_SEC, toPcm } from '../samples.js';

/** More than the resampling filter reaches at 8 kHz, where it is longest. */
const REACH_SEC = 0.004;

/**
 * Changes the rate of audio that comes in pieces, as if it had come whole. The filter needs what lies on both sides of
 * a sample, so each piece is resampled with the end of the one before, and its last 4 ms wait for the next.
 */
export function resampleInPieces(from: number, to: number): (samples: Int16Array) => Int16Array {
  if (from === to) return (samples) => samples;
  const reach = Math.ceil(REACH_SEC * to);
  let [kept, given] = [new Float32Array(0), 0];
  return (piece) => {
    const samples = new Float32Array(kept.length + piece.length);
    samples.set(kept);
    for (let at = 0; at < piece.length; at++) samples[kept.length + at] = (piece[at] as number) / FULL_SCALE;
    const whole = resample({ samples, sampleRate: from }, to).samples;
    const end = Math.max(given, whole.length - reach);
    const ready = toPcm(whole.subarray(given, end));
    // Only whole frames are let go, since the samples of both rates line up at their edges.
    const frames = Math.max(0, Math.floor(((end - reach) * LINE_FRAMES_PER_SEC) / to));
    [kept, given] = [samples.slice((frames * from) / LINE_FRAMES_PER_SEC), end - (frames * to) / LINE_FRAMES_PER_SEC];
    return ready;
  };
}
