export { demoCalls } from './demo.js';
export { amplitude, type Line, noiseFrom } from './line.js';
export { endOf, nextCut, renderCall, type Script, type Utterance } from './render.js';
export { buildSuite, bundledSuite, type LabelledCall } from './suites.js';
export { rms, SAMPLE_RATE as VOICE_RATE, SPEECH_LEVEL, VOICE_NAMES, voice, wordsOf } from './voices.js';
