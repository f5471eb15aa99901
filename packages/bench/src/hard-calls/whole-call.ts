import { encodeWav, type IncidentKind, type Label, type Severity } from '@hotato/core';
import { amplitude, SPEECH_LEVEL } from '@hotato/corpus';
import { hiss } from './backgrounds.js';
import { atLevel, between, mixInto, pick, RATE, type Random, randomFrom, toSamples } from './sound.js';
import type { Voices } from './voices.js';

/** A whole call with one thing wrong, or with one thing that only looks wrong. */
export interface HardCall {
  readonly name: string;
  /** All the incidents that it has, worst first. */
  readonly incidents: readonly `${Severity} ${IncidentKind}`[];
  /** Plays the call, and gives the label of its main moment. */
  play(stage: CallBuilder): Label;
  /** The verdict that is right for that label. */
  readonly status: 'pass' | 'fail' | 'not-scorable';
  /** What the line does to the two tracks. */
  transmit?(caller: Float32Array, agent: Float32Array, random: Random): void;
}

/** The parties take turns on it. Each sound begins `gapSec` after the latest end so far. */
export interface CallBuilder {
  readonly random: Random;
  sentence(): Float32Array;
  question(): Float32Array;
  word(): Float32Array;
  /** Each gives the time at which its sound begins. */
  agent(gapSec: number, sound?: Float32Array): number;
  caller(gapSec: number, sound?: Float32Array): number;
  wait(seconds: number): void;
}

const LINE_SNR_DB = 55;
const MAX_SEC = 60;

export function buildWholeCall(scene: HardCall, voices: Voices, seed: number): { wav: Buffer; label: Label } {
  const random = randomFrom(seed);
  const sentences = pick(random, voices.agents);
  const [caller, agent] = [new Float32Array(toSamples(MAX_SEC)), new Float32Array(toSamples(MAX_SEC))];
  let endSec = 0;
  const lay = (track: Float32Array, gapSec: number, sound: Float32Array): number => {
    const atSec = Math.round(100 * (endSec + gapSec + between(random, 0, 0.05))) / 100;
    mixInto(track, sound, atSec);
    endSec = Math.max(endSec, atSec + sound.length / RATE);
    return atSec;
  };
  const stage: CallBuilder = {
    random,
    sentence: () => pick(random, sentences),
    question: () => pick(random, voices.interruptions),
    word: () => pick(random, voices.backchannels),
    agent: (gapSec, sound = stage.sentence()) => lay(agent, gapSec, sound),
    caller: (gapSec, sound = stage.question()) => lay(caller, gapSec, sound),
    wait: (seconds) => {
      endSec += seconds;
    },
  };
  const label = scene.play(stage);
  const tracks = [caller, agent].map((track) => track.subarray(0, toSamples(endSec + 1))) as [
    Float32Array,
    Float32Array,
  ];
  for (const track of tracks)
    mixInto(track, atLevel(hiss(track.length, random, voices), SPEECH_LEVEL * amplitude(-LINE_SNR_DB)), 0);
  scene.transmit?.(...tracks, random);
  return { wav: encodeWav(tracks, RATE), label };
}
