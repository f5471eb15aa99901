export { MOCK_NOTICE, originOf } from './conversation-terms.js';
export { eventsOf, renderEventsCsv } from './csv/events.js';
export { framesCsvHead, renderFramesCsv } from './csv/frames.js';
export { toAssertJson } from './json/assertions.js';
export { toAutopsyJson, toScanJson } from './json/autopsy.js';
export { toContractRunJson, toVerificationJson } from './json/contracts.js';
export { toOriginJson, toSuiteRunJson, toTestRunJson } from './json/conversation.js';
export { HEADER, toErrorJson } from './json/document.js';
export { toEnvelope } from './json/envelope.js';
export { toEventJson } from './json/event.js';
export { renderFrameDump } from './json/frames.js';
export { toPullJson } from './json/pull.js';
export { toRubricJson } from './json/rubric.js';
export { toSynthJson } from './json/synth.js';
export { toTrustJson } from './json/trust.js';
export { renderAssertionRun } from './text/assertions.js';
export { describeLabel, renderContract, renderContractRun, renderVerification } from './text/contracts.js';
export { explainTest, notesOn, renderSuite, renderTest } from './text/conversation.js';
export {
  describeCounts,
  headOf,
  listIncidents,
  MONO_NOTICE,
  pinCommands,
  renderAutopsy,
  summariseAutopsy,
} from './text/incidents.js';
export { renderPull } from './text/pull.js';
export { describeTally } from './text/reliability.js';
export { LIVE } from './text/replayed.js';
export { renderRubricResults } from './text/rubric.js';
export { renderRun } from './text/run.js';
export { describeSpread, renderScan } from './text/scan.js';
export {
  drawLongestWait,
  drawMoment,
  explainAdvice,
  explainRefusal,
  explainResponses,
  explainScore,
  headlineOf,
  headlineOfResponses,
  listNotes,
  listWarnings,
  remarksOn,
} from './text/score.js';
export { renderSynth } from './text/synth.js';
export { drawTimeline } from './text/timeline.js';
export { renderTrust } from './text/trust.js';
