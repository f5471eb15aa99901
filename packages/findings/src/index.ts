export { type AudioFile, type Clues, findResult, gatherClues } from './clues.js';
export { DIMENSION_GROUPS, type DimensionGroup, type Facet, listFacets, tallyByDimension } from './facets.js';
export {
  asProof,
  broken,
  describeReason,
  type Evidence,
  type Finding,
  type Focus,
  hasReason,
  named,
  type Report,
  selectDetails,
  type Unnamed,
  withoutVerdict,
} from './finding.js';
export { exitCodeForContracts, fromContract, nameContract } from './from/contract.js';
export { fromAssertion, fromAssertions, fromTest, nameTest } from './from/conversation.js';
export { classifyEvidence } from './from/evidence.js';
export {
  describeCoverage,
  describeFailure,
  fromExploration,
  isExploration,
  judgeFailure,
  namePlace,
} from './from/exploration.js';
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
export { toCamelCase, toSnakeCase } from './saved/keys.js';
export type { Terms } from './terms.js';
export { toAimTerms } from './terms.js';
export { findWorkflowRun, gradeAll, gradeEvidence, restingOn } from './tiers/grade.js';
export { type Grade, listLimits, TIERS, type Tier, toGrade, type Vector } from './tiers/ladder.js';
export { exitCodeAtTier, requireTier, selectBelow } from './tiers/require.js';
