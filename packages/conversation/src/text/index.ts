export type { Match } from './match.js';
export { readStance } from './negation.js';
export { compilePattern, type Pattern } from './pattern/compile.js';
export { DETECTORS, findPersonalData, findSuspects, mask, redact } from './personal-data/find.js';
export { findRemnants } from './personal-data/misheard.js';
export { createPhraseFinder, findPhrase, type PhraseFinder, type WordRange } from './spoken/find-phrase.js';
export { BREAK } from './spoken/marks.js';
export { countSounds, createSoundFinder, type Likeness, measureUnlikeness } from './spoken/sounds.js';
export { toSpokenTokens } from './spoken/tokens.js';
export {
  capitalise,
  isValue,
  listNearMisses,
  listStyles,
  rewriteNumbers,
  type Style,
  writeInDigits,
} from './spoken/writings.js';
