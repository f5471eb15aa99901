export { demoCalls } from './demo.js';
export { createChance, createNoise, DEFAULT_ECHO_DB, impairment, impairTrack } from './impairment.js';
export { amplitude, type LineEffects, noiseFrom } from './line.js';
export { makeNoise, NOISE_NAMES, type NoiseName, noiseLengthSec } from './noises.js';
export { findEnd, nextCut, type PlacedClip, renderCall, type Script } from './render.js';
export type { StagedCall } from './stage.js';
export { buildSuite, bundledSuite, SUITE_LIST } from './suites.js';
export {
  BANK_LINES,
  type BankLine,
  CLIP_NAMES,
  readClipWords,
  rms,
  SPEECH_LEVEL,
  VOICE_NAMES,
  VOICE_RATE,
  voice,
} from './voices.js';
