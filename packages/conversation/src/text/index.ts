export type { Match } from './match.js';
export { readStance } from './negation.js';
export { compilePattern, type Pattern } from './pattern/compile.js';
export { DETECTORS, findPersonalData, findSuspects, mask, redact } from './personal-data/find.js';
export { createPhraseFinder, findPhrase, type WordRange } from './spoken/find-phrase.js';
export { toSpokenTokens } from './spoken/tokens.js';
