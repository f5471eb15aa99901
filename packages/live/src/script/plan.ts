import { HotatoError } from '@hotato/base';
import type { Expectation, Refusal } from '@hotato/core';
import type { Act, Caller } from '../caller.js';
import { noiseOf } from '../conditions.js';
import type { Plan } from '../place-call.js';
import type { Connection } from '../transport.js';
import { loadClip, type Speak } from './clips.js';
import { noiseBurst } from './sounds.js';
import type { Step } from './steps.js';

interface Voice {
  readonly sampleRate: number;
  readonly seed: number;
  readonly speak?: Speak;
}

/** The streams before this one belong to the line's conditions. */
const FIRST_NOISE_STREAM = 8;

const expectationOf = ({ kind }: Step): Expectation | undefined =>
  kind === 'interrupt' ? 'yield' : kind === 'backchannel' || kind === 'noise' ? 'hold' : undefined;

/** Every sound is made here, before the call begins, so that none can make the caller late. */
export async function planOf(script: readonly Step[], voice: Voice): Promise<Plan<void>> {
  const sounds = await Promise.all(script.map((step, index) => soundOf(step, index, voice)));
  return function* (caller, connection) {
    for (const [index, step] of script.entries()) {
      const miss = yield* perform(step, sounds[index] as Float32Array, caller, connection);
      if (step.kind === 'hangUp') return;
      if (!miss || 'isOptional' in step) continue;
      if (caller.played.length === 0) throw new HotatoError('call_failed', `${miss.reason} ${miss.nextStep}`);
      // An earlier moment may be the cause, as when the agent stopped for a backchannel, and still has its verdict.
      const unplayed = script.slice(index).flatMap((each) => expectationOf(each) ?? []);
      caller.missed.push(...unplayed.map((expect) => ({ expect, ...miss })));
      return yield* caller.settle();
    }
    yield* caller.finish();
  };
}

async function soundOf(step: Step, index: number, { sampleRate, seed, speak }: Voice): Promise<Float32Array> {
  if ('clip' in step) return loadClip(step.clip, sampleRate, speak);
  if (step.kind !== 'noise') return new Float32Array(0);
  return noiseBurst(step.duration * sampleRate, step.db, noiseOf(seed, FIRST_NOISE_STREAM + index));
}

function* perform(step: Step, samples: Float32Array, caller: Caller, connection: Connection): Act<Refusal | undefined> {
  if ('after' in step)
    return yield* caller.cutIn(expectationOf(step) as Expectation, step.after, caller.sound(samples));
  if (step.kind === 'say') yield* caller.say(caller.sound(samples));
  if (step.kind === 'press') yield* caller.say(caller.keys(step.keys, connection));
  if (step.kind === 'pause') yield* caller.waitUntil(caller.now + step.seconds);
  if (step.kind === 'hangUp') yield* caller.settle();
  return undefined;
}
