import { joinClips } from '@hotato/core';
import { createNoise } from '@hotato/corpus';
import type { Move } from '../moves.js';
import { findText, loadClip, type Mouth } from './clips.js';
import { loopNoise, noiseBurst } from './sounds.js';
import type { Clip, Step } from './steps.js';

export interface Voicing extends Mouth {
  readonly sampleRate: number;
  readonly seed: number;
}

/** The streams before this one belong to the line's conditions. */
const FIRST_NOISE_STREAM = 8;

/** Every sound is made here, before the call begins, so that none can make the caller late. */
export const planMoves = (script: readonly Step[], voicing: Voicing): Promise<Move[]> =>
  Promise.all(script.map((step, index) => toMove(step, index, voicing)));

export const hasText = (step: Step): boolean =>
  ('clip' in step ? [step.clip] : 'clips' in step ? step.clips : []).some((clip) => findText(clip) !== undefined);

export async function toMove(step: Step, index: number, voicing: Voicing): Promise<Move> {
  const { sampleRate, seed } = voicing;
  const load = (clip: Clip): ReturnType<typeof loadClip> => loadClip(clip, sampleRate, voicing);
  switch (step.kind) {
    case 'say':
      return { kind: 'say', ...(await load(step.clip)) };
    case 'hesitate': {
      const parts = await Promise.all(step.clips.map(load));
      const [clips, texts] = [parts.map(({ samples }) => samples), parts.map(({ text }) => text)];
      const text = texts.includes(undefined) ? undefined : texts.join(' ');
      return { kind: 'hesitate', samples: joinClips(clips, Math.round(step.pause * sampleRate)), text };
    }
    case 'interrupt':
    case 'backchannel': {
      const [expect, { samples, text }] = [
        step.kind === 'interrupt' ? 'yield' : 'hold',
        await load(step.clip),
      ] as const;
      return { kind: 'cutIn', expect, afterSec: step.after, sound: samples, text, isOptional: step.isOptional };
    }
    case 'noise': {
      const source = step.sound
        ? loopNoise(step.sound, seed, sampleRate)
        : createNoise(seed, FIRST_NOISE_STREAM + index);
      const sound = noiseBurst(step.duration * sampleRate, step.db, source);
      return { kind: 'cutIn', expect: 'hold', afterSec: step.after, sound, text: '' };
    }
    default:
      return step;
  }
}
