export type { Line } from './line.js';
export { endOf, nextCut, renderCall, type Script, type Utterance } from './render.js';
export { buildSuite, bundledSuite, type LabelledCall, SUITE_NAMES } from './suites.js';
export { rms, SPEECH_LEVEL } from './voices.js';
