export {
  type Autopsy,
  type CallFile,
  isScored,
  listAudioPaths,
  nameCallFile,
  openCall,
  performAutopsy,
} from './autopsy.js';
export { type ChannelOrder, judgeOrder, type OrderVote, toOrderVote } from './channel-order.js';
export { DecodedWorst } from './decoded-worst.js';
export type { Diarizer } from './diarizer.js';
export { callsUnder, findAllCalls, findCalls, isAudioName } from './find-calls.js';
export { recordScan } from './history.js';
export { chooseId, isSavedWithFlags } from './identity.js';
export {
  countNextRun,
  DEFAULT_STATE,
  type Investigation,
  investigateCall,
  isSilence,
  mayBeSwapped,
  requireSureChannels,
} from './investigation.js';
export type { RankedMoment } from './ranking.js';
export { type Located, locateIncident, parseReference, pickIncident, toSavedInput, toSavedPath } from './saved.js';
export { listSavedMoments, type SavedMoments } from './saved-moments.js';
export { type Scan, scanCalls } from './scan.js';
export { addSpeakers, rttmPathBeside, type SpeakerSource } from './speakers.js';
export { type AskThread, answerJobs, onEveryCore } from './threads.js';
export { readTotals, type Totals, totalsOfAutopsy, totalsOfScan } from './totals.js';
export { findTranscriptBeside, stemBeside } from './transcript-beside.js';
export { assessTrust, type PartyHealth, type Trust } from './trust.js';
