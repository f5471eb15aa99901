export { alignToHeard } from './align.js';
export { judgeHeard, listRivals } from './judge.js';
export { compareWithAudio, type Doubt, type Heard, readHeard } from './read.js';
export { CAUSES, describeDoubt } from './wording.js';
