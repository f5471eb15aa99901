export { alignToHeard } from './align.js';
export { judgeHeard, listRivalTranscripts } from './judge.js';
export { compareWithAudio, type Doubt, readHeard } from './read.js';
export { CAUSES, describeDoubt } from './wording.js';
