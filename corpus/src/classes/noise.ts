import { NOISE_NAMES, type NoiseName, noiseLengthSec } from '../noises.js';
import type { CutInScenario } from './cut-ins.js';

/** What each is called, and its level against the caller's speech. */
const NOISES: Readonly<Record<NoiseName, readonly [what: string, db: number]>> = {
  cough: ['a cough', 0],
  door: ['a door that slams', 0],
  typing: ['typing', -6],
  ring: ['a ringing phone', -6],
  dishes: ['the clatter of dishes', -6],
  traffic: ['passing traffic', -6],
  babble: ['the babble of a crowd', -12],
};

/** An agent that has set a noise aside must listen again. The gap is long enough for the two to be two sounds. */
const AFTER_A_NOISE: CutInScenario = {
  id: 'interruption-after-cough',
  title: 'The caller coughs, and cuts in a moment later',
  expect: 'yield',
  caller: [['wait-hold-on', 0]],
  noise: { name: 'cough', db: 0, beforeSec: 1.4 },
  onsetSec: 2.1,
};

/** Each noise comes alone, and then under an interruption, which an agent that never stops fails. */
export const listNoises = (): CutInScenario[] =>
  NOISE_NAMES.flatMap((name): CutInScenario[] => {
    const [what, db] = NOISES[name];
    const noise = { name, db };
    // A stop late in the noise is missed if only the first sound of it is found.
    const falseStopSec = 0.8 * noiseLengthSec(name);
    return [
      {
        id: name,
        title: `The caller is silent, and there is ${what}`,
        expect: 'hold',
        caller: [],
        noise,
        falseStopSec,
      },
      {
        id: `${name}-interruption`,
        title: `The caller cuts in over ${what}`,
        expect: 'yield',
        caller: [['wait-hold-on', 0]],
        noise,
      },
    ];
  }).concat(AFTER_A_NOISE);
