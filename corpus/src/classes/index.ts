import { encodeWav, type Route, sha256 } from '@hotato/core';
import { renderCallerSound } from '../render.js';
import type { StagedCall } from '../stage.js';
import { VOICE_RATE } from '../voices.js';
import { listBackchannels } from './backchannels.js';
import { listBadLines } from './bad-line.js';
import { stageCutIns } from './cut-ins.js';
import { listNoises } from './noise.js';
import { stagePauses } from './pauses.js';

/** Gives the calls of a suite, with a good agent or a bad one. */
type Stage = (isBad: boolean) => StagedCall[];

const EACH_CLASS: Readonly<Record<string, Stage>> = {
  pauses: stagePauses,
  backchannels: (isBad) => stageCutIns(listBackchannels(), isBad),
  noise: (isBad) => stageCutIns(listNoises(), isBad),
  'bad-line': (isBad) => stageCutIns(listBadLines(), isBad),
};

/** A suite for each scenario class, and one of them all. */
export const CLASSES: Readonly<Record<string, Stage>> = {
  ...EACH_CLASS,
  classes: (isBad) => Object.values(EACH_CLASS).flatMap((stage) => stage(isBad)),
};

/** A replay plays the caller's whole sound as it was made, and sends it and the rest of the call down the same line. */
export function toRoute({ script, label }: StagedCall): Route {
  const beforeSec = script.noise ? (label.caller_onset_sec as number) - script.noise.at : 0;
  const sound = renderCallerSound(beforeSec ? { ...script, noise: undefined } : script);
  const audio = encodeWav([sound], VOICE_RATE);
  return {
    leadIn: { audio, sha256: sha256(audio), turns: [], soundSec: sound.length / VOICE_RATE },
    conditions: script.conditions,
    earlierNoise: beforeSec
      ? { track: { samples: renderCallerSound({ ...script, caller: [] }), sampleRate: VOICE_RATE }, beforeSec }
      : undefined,
  };
}
