import { sum } from '@hotato/base';
import { Biquad } from './filters.js';
import { createChance, createNoise } from './impairment.js';
import { rms, SPEECH_LEVEL, VOICE_RATE, voice } from './voices.js';

/** A sound of a caller's surroundings that is no turn. */
export type NoiseName = 'cough' | 'door' | 'typing' | 'ring' | 'dishes' | 'traffic' | 'babble';

/** Gives the sample at each time in turn, from 0. */
type Wave = (time: number) => number;

interface Recipe {
  readonly lengthSec: number;
  make(hiss: () => number, chance: () => number): Wave;
}

const FRAME = VOICE_RATE / 50;
/** A noise's level is that of its frames that are at least this share of the loudest, so that gaps do not count. */
const LOUD_SHARE = 0.25;
const EDGE_SEC = 0.005;
const CROWD = ['agent-hours', 'long-story', 'agent-order', 'wait-hold-on', 'actually', 'correction', 'opening-hours'];

const band = (hertz: number, sharpness: number): Biquad => new Biquad('band', hertz, VOICE_RATE, sharpness);
const tone = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);

/** A level that jumps up at each of these times, and dies away. */
const strike = (times: readonly number[], decaySec: number, time: number): number =>
  Math.exp(((times.findLast((each) => each <= time) ?? -Infinity) - time) / decaySec);

/** Times from 0 on, an uneven step apart. */
const scatter = (count: number, stepSec: number, chance: () => number): number[] =>
  Array.from({ length: count }, (_, index) => index && (index + 0.6 * (chance() - 0.5)) * stepSec);

const RECIPES: Readonly<Record<NoiseName, Recipe>> = {
  cough: {
    lengthSec: 0.62,
    make(hiss) {
      const throat = [band(550, 3), band(1500, 4), band(2600, 4)];
      return (time) => {
        const air = hiss() * strike([0, 0.32], 0.09, time);
        return sum(throat.map((formant, index) => formant.pass(air) / (index + 1)));
      };
    },
  },
  door: {
    lengthSec: 0.45,
    make(hiss) {
      const [panel, latch] = [band(380, 2), band(2400, 6)];
      return (time) =>
        strike([0], 0.12, time) * (0.3 * tone(85, time) + 2 * panel.pass(hiss())) +
        strike([0.11], 0.02, time) * latch.pass(hiss());
    },
  },
  typing: {
    lengthSec: 1.8,
    make(hiss, chance) {
      const [keys, body] = [[...scatter(11, 0.16, chance), 1.77], band(2200, 1.5)];
      return (time) => body.pass(hiss() * strike(keys, 0.004, time));
    },
  },
  ring: {
    lengthSec: 1.4,
    make: () => (time) => (time > 0.6 && time < 0.8 ? 0 : tone(tone(10, time) > 0 ? 1000 : 1300, time)),
  },
  dishes: {
    lengthSec: 1.1,
    make(_, chance) {
      const knocks = scatter(5, 0.24, chance);
      return (time) => strike(knocks, 0.035, time) * sum([1870, 2630, 3190].map((hertz) => tone(hertz, time)));
    },
  },
  traffic: {
    lengthSec: 2,
    make(hiss) {
      const tyres = band(300, 0.35);
      const engine = (time: number): number => sum([1, 2, 3].map((part) => tone(part * (62 - 4 * time), time)));
      return (time) => (0.35 + tone(0.25, time)) * (tyres.pass(hiss()) + 0.08 * engine(time));
    },
  },
  babble: {
    lengthSec: 2,
    make(_, chance) {
      const room = new Biquad('low', 2500, VOICE_RATE);
      const talkers = CROWD.map((clip) => ({ clip: voice(clip), from: chance(), speed: 0.85 + 0.3 * chance() }));
      // Played backwards, so that a recogniser finds no words that were meant for the agent.
      const talk = ({ clip, from, speed }: (typeof talkers)[number], time: number): number =>
        clip.at(-1 - (Math.round(from * clip.length + speed * time * VOICE_RATE) % clip.length)) as number;
      return (time) => room.pass(sum(talkers.map((talker) => talk(talker, time))));
    },
  },
};

export const NOISE_NAMES = Object.keys(RECIPES) as readonly NoiseName[];

export const noiseLengthSec = (name: NoiseName): number => RECIPES[name].lengthSec;

/** A noise that is as loud as ordinary speech while it sounds. The same seed gives the same samples. */
export function makeNoise(name: NoiseName, seed = 0): Float32Array {
  const { lengthSec, make } = RECIPES[name];
  const wave = make(createNoise(seed, 4), createChance(seed, 5));
  const samples = Float32Array.from({ length: Math.round(lengthSec * VOICE_RATE) }, (_, at) => {
    const time = at / VOICE_RATE;
    return wave(time) * Math.min(1, (lengthSec - time) / EDGE_SEC);
  });
  const levels = Float32Array.from({ length: samples.length / FRAME }, (_, frame) =>
    rms(samples.subarray(frame * FRAME, (frame + 1) * FRAME)),
  );
  const loudest = Math.max(...levels);
  const gain = SPEECH_LEVEL / rms(levels.filter((level) => level >= LOUD_SHARE * loudest));
  return samples.map((sample) => gain * sample);
}
