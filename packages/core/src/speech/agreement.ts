import { matchWave } from '../kernels/waves.js';
import { HOP_SEC } from '../levels/levels.js';
import { toWaveSamples, type Waveform, whiten } from '../levels/waveform.js';
import { AGREEMENT } from '../tuning.js';
import { pickEvenly } from './spans.js';

/** Whether `target` holds the waveform that `source` has around most of `frames`, about `lagFrames` later. */
export function waveformsAgree(
  source: Waveform,
  target: Waveform,
  frames: readonly number[],
  lagFrames: number,
): boolean {
  const { stretches, stretchSec, lagSlackSec, whiteningOrder, minLikeness } = AGREEMENT;
  const read = (waveform: Waveform, frame: number, lengthSec: number): Float32Array =>
    whiten(waveform(frame * HOP_SEC - lengthSec / 2, toWaveSamples(lengthSec)), whiteningOrder);
  const tried = pickEvenly(frames, stretches);
  const agrees = (frame: number): boolean =>
    matchWave(read(source, frame, stretchSec), read(target, frame + lagFrames, stretchSec + 2 * lagSlackSec)).some(
      (likeness) => Math.abs(likeness) >= minLikeness,
    );
  let lead = 0;
  for (const [index, frame] of tried.entries()) {
    lead += agrees(frame) ? 1 : -1;
    if (Math.abs(lead) > tried.length - 1 - index) break;
  }
  return lead > 0;
}
