import { between, mixInto, pick, RATE, type Random, toSamples } from './sound.js';
import type { Voices } from './voices.js';

/** Makes a sound of a given length, at any level. */
export type Background = (length: number, random: Random, voices: Voices) => Float32Array;

export const hiss: Background = (length, random) => new Float32Array(length).map(() => random() - 0.5);

export const talkers =
  (count: number): Background =>
  (length, random, { crowd }) => {
    const track = new Float32Array(length);
    for (let talker = 0; talker < count; talker++) {
      for (let atSec = -2 * random(); toSamples(atSec) < length; atSec += between(random, 0.05, 0.5)) {
        const clip = pick(random, crowd);
        mixInto(track, clip, atSec);
        atSec += clip.length / RATE;
      }
    }
    return track;
  };

const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

/** A plucked tune over held chords. */
export const music: Background = (length, random) => {
  const track = new Float32Array(length);
  const note = (hz: number, seconds: number, decaySec: number): Float32Array =>
    Float32Array.from({ length: toSamples(seconds) }, (_, at) => {
      const time = at / RATE;
      const phase = 2 * Math.PI * hz * time;
      const envelope = Math.min(1, time / 0.01, (seconds - time) / 0.03) * Math.exp(-time / decaySec);
      return envelope * (Math.sin(phase) + 0.5 * Math.sin(2 * phase) + 0.25 * Math.sin(3 * phase));
    });
  const pitch = (baseHz: number): number => baseHz * 2 ** (pick(random, PENTATONIC) / 12);
  for (let barSec = 0; toSamples(barSec) < length; ) {
    const beatSec = between(random, 0.25, 0.6);
    for (const hz of [pitch(131), pitch(196)]) mixInto(track, note(hz, 4 * beatSec, 2), barSec, 0.35);
    for (const beat of [0, 1, 2, 3]) {
      if (random() < 0.85) mixInto(track, note(pitch(392), 2 * beatSec, 0.25), barSec + beat * beatSec);
    }
    barSec += 4 * beatSec;
  }
  return track;
};

/** A rumble that swells and ebbs, with keys and knocks on top. */
export const ambience: Background = (length, random) => {
  const [swellHz, phase] = [between(random, 0.1, 0.5), 2 * Math.PI * random()];
  let rumble = 0;
  const track = Float32Array.from({ length }, (_, at) => {
    rumble = 0.8 * rumble + random() - 0.5;
    return rumble * (1 + 0.35 * Math.sin((2 * Math.PI * swellHz * at) / RATE + phase));
  });
  for (let atSec = random(); toSamples(atSec) < length; atSec += between(random, 0.1, 1.2)) {
    const [decay, gain] = [toSamples(between(random, 0.005, 0.04)), between(random, 3, 12)];
    const knock = Float32Array.from({ length: 5 * decay }, (_, at) => gain * (random() - 0.5) * Math.exp(-at / decay));
    mixInto(track, knock, atSec);
  }
  return track;
};
