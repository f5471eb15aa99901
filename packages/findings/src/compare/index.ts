export { toPlainName } from '../finding.js';
export { type Claim, type ProofPart, prove } from '../prove.js';
export { type Base, type Review, type Rules, review } from '../review.js';
export { readBase, type SavedBase } from '../saved/base.js';
export { claimSavedRuns } from '../saved/claims.js';
export { toCallName } from '../saved/documents.js';
export { readSavedPart, readSavedRun } from '../saved/files.js';
export {
  fromSavedCheck,
  type ReadOptions,
  readResults,
  readResultsFile,
  type SavedCheck,
  type SavedFindings,
} from '../saved/results.js';
export { noticeMissingShards, type SavedShard, warnOfLoneShard } from '../saved/shards.js';
export type { Figures, RunFigures } from '../trend/figures.js';
export { type Recurring, readTrend, type Trend, type TrendOptions } from '../trend/trend.js';
export { checkBaseline } from './baseline.js';
export { type BatteryCheck, findEasing, toBatteryCheck } from './battery.js';
export { compare } from './compare.js';
export type { Drift } from './drift.js';
export { hasSameSpeech } from './likeness.js';
export {
  asks,
  CHANGES,
  type Change,
  comparePair,
  hasWorsened,
  isDropped,
  isNewFailure,
  isOldFailure,
  isRegression,
  latestSide,
  type Movement,
  measureNotableRise,
  type Pair,
} from './pair.js';
export { adviseOnRepeat, describeRepeat, findRepeats, type Repeat } from './repeats.js';
export { type ComparedTakes, compareTakes, type LabelledCall } from './takes.js';
export { parseTolerances } from './tolerances.js';
export { describeTrade, findTrade, OPPOSITE, type Trade } from './trade.js';
export { type Verified, verifyChange } from './verify.js';
export { warnOfPairs } from './warnings.js';
