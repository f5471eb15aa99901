export { checkBaseline } from './compare/baseline.js';
export { type Comparison, compare } from './compare/compare.js';
export type { Drift, Objection } from './compare/drift.js';
export {
  CHANGES,
  type Change,
  isDropped,
  isNewFailure,
  isOldFailure,
  latestSide,
  type Movement,
  measureSlowdown,
  type Pair,
} from './compare/pair.js';
export { type ComparedTakes, compareTakes, type LabelledCall } from './compare/takes.js';
export { parseTolerances, type Tolerance } from './compare/tolerances.js';
export { describeTrade, findTrade, type Trade } from './compare/trade.js';
export { type Verified, verifyChange } from './compare/verify.js';
export { warnOfPairs } from './compare/warnings.js';
export {
  asProof,
  broken,
  type Detail,
  type Evidence,
  type Finding,
  hasReason,
  named,
  type Report,
  selectDetails,
  spell,
  type Unnamed,
  withoutVerdict,
} from './finding.js';
export { exitCodeForContracts, fromContract, nameContract } from './from/contract.js';
export { fromAssertions, fromTest, nameTest } from './from/conversation.js';
export { classifyEvidence } from './from/evidence.js';
export {
  describeIncidents,
  describeReliability,
  describeTakes,
  describeVerdict,
  describeWaits,
  nameIncident,
} from './from/sentences.js';
export { focusOn, fromIncidents, fromResult, fromWaits, overTakes } from './from/timing.js';
export { listMeasurements, type Measurement, measureMiss, TIME_NAMES } from './measurements.js';
export { mergeFindings, shortenKeys, worstFirst } from './order.js';
export { type Claim, type Part, prove } from './prove.js';
export { type Base, type Review, type Rules, review } from './review.js';
export { toCallName } from './saved/documents.js';
export { readSavedRun } from './saved/files.js';
export { toSnakeCase } from './saved/keys.js';
export { fromSavedCheck, type ReadOptions, readResults, type SavedCheck } from './saved/results.js';
export { type Terms, withoutDefaults } from './terms.js';
export type { Figures, RunFigures } from './trend/figures.js';
export { type Recurring, readTrend, type Trend, type TrendOptions } from './trend/trend.js';
