export { findSuiteOrigin, MOCK_NOTICE } from './conversation-terms.js';
export { framesCsvHead, listEvents, renderEventsCsv, renderFramesCsv } from './csv.js';
export type { Replay, Replays } from './exploration.js';
export { toAssertJson } from './json/assertions.js';
export { toAttributionJson } from './json/attribution.js';
export { toAutopsyJson, toScanJson } from './json/autopsy.js';
export { toBreakdownJson } from './json/breakdown.js';
export { toCalibrationJson } from './json/calibration.js';
export { toContractsJson, toVerificationJson } from './json/contracts.js';
export { toOriginJson, toSuiteRunJson, toTestRunJson } from './json/conversation.js';
export { HEADER, toErrorJson } from './json/document.js';
export { toEnvelope } from './json/envelope.js';
export { toEventJson } from './json/event.js';
export { toExploreJson } from './json/exploration.js';
export { renderFrameDump } from './json/frames.js';
export { toInvestigationJson, toInvestigationState } from './json/investigation.js';
export { toPullJson } from './json/pull.js';
export { toRubricJson } from './json/rubric.js';
export { toSynthJson } from './json/synth.js';
export { toTrustJson } from './json/trust.js';
export { exitCodeForTuning, toTuneJson } from './json/tune.js';
export { renderAssertionRun } from './text/assertions.js';
export { renderAttribution } from './text/attribution.js';
export { renderCalibration } from './text/calibration.js';
export { describeLabel, renderContract, renderContracts, renderVerification } from './text/contracts.js';
export { renderSuite, renderTest } from './text/conversation.js';
export { explainFinding } from './text/explain.js';
export { renderExploration } from './text/exploration.js';
export { renderAutopsy } from './text/incidents.js';
export { renderInvestigation } from './text/investigation.js';
export { renderPull } from './text/pull.js';
export { explainRoute } from './text/route.js';
export { renderRubricResults } from './text/rubric.js';
export { LIVE, renderResult, renderRun } from './text/run.js';
export { renderScan } from './text/scan.js';
export { explainAdvice, listWarnings } from './text/score.js';
export { renderSynth } from './text/synth.js';
export { renderTrust } from './text/trust.js';
export { renderTuning } from './text/tune.js';
export {
  explainGrade,
  nameGrade,
  nameTiers,
  renderTiers,
  TIER_LABEL,
  TIER_SCALE,
  toGradeJson,
  toTierJson,
} from './tiers.js';
export { renderTranscription, toTranscriptionJson } from './transcription.js';
