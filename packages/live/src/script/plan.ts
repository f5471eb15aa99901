import { joinClips } from '@hotato/core';
import { noiseOf } from '../conditions.js';
import type { Move } from '../moves.js';
import { loadClip, type Speak } from './clips.js';
import { noiseBurst } from './sounds.js';
import type { Clip, Step } from './steps.js';

interface Voice {
  readonly sampleRate: number;
  readonly seed: number;
  readonly speak?: Speak;
}

/** The streams before this one belong to the line's conditions. */
const FIRST_NOISE_STREAM = 8;

/** Every sound is made here, before the call begins, so that none can make the caller late. */
export const planMoves = (script: readonly Step[], voice: Voice): Promise<Move[]> =>
  Promise.all(script.map((step, index) => toMove(step, index, voice)));

async function toMove(step: Step, index: number, { sampleRate, seed, speak }: Voice): Promise<Move> {
  const load = (clip: Clip): Promise<Float32Array> => loadClip(clip, sampleRate, speak);
  switch (step.kind) {
    case 'say':
      return { kind: 'say', samples: await load(step.clip) };
    case 'hesitate':
      return {
        kind: 'hesitate',
        samples: joinClips(await Promise.all(step.clips.map(load)), Math.round(step.pause * sampleRate)),
      };
    case 'interrupt':
    case 'backchannel': {
      const expect = step.kind === 'interrupt' ? 'yield' : 'hold';
      return { kind: 'cutIn', expect, afterSec: step.after, sound: await load(step.clip), isOptional: step.isOptional };
    }
    case 'noise': {
      const sound = noiseBurst(step.duration * sampleRate, step.db, noiseOf(seed, FIRST_NOISE_STREAM + index));
      return { kind: 'cutIn', expect: 'hold', afterSec: step.after, sound };
    }
    default:
      return step;
  }
}
