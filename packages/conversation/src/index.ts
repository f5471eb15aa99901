export {
  type AssertionStatus,
  type ContractVerdict,
  type Hit,
  type Observation,
  toStatus,
} from './assertions/check.js';
export { findPack, PACKS, parseAssertionFile, readAssertionFile } from './assertions/file.js';
export { fingerprintDemands } from './assertions/prepare.js';
export {
  type AssertionResult,
  type AssertionRun,
  INCONCLUSIVE_POLICIES,
  runAssertions,
  tallyResults,
} from './assertions/run.js';
export { resolveWritten } from './assertions/source.js';
export { show as showMasked, showPhrase } from './assertions/wording.js';
export { coerceToNumber } from './evidence/coerce.js';
export * from './evidence/index.js';
export * from './heard/index.js';
export { findIncidents } from './incidents/examine.js';
export * from './judge/index.js';
export { refuseReplacing, verifyConversation, writeConversation } from './manifest.js';
export { type MaskedSegment, maskTranscript } from './queries/masked.js';
export { countDigits } from './queries/mentions/contest.js';
export { toPlainData } from './queries/plain-data.js';
export { changeScenario, loadScenario, type Scenario, type ScenarioChanges } from './scenarios/scenario.js';
export { simulate } from './scenarios/simulate.js';
export { listVariations, nameRun, type Variation } from './scenarios/variations.js';
export { loadExampleScenario, starterAssertions, starterScenario, starterTest } from './starters.js';
export {
  type ConversationResult,
  forgivesMissingEvidence,
  isConversationResult,
  summariseTest,
  type TestRun,
} from './tests/result.js';
export { type CallerRole, hasRole, readRole } from './tests/role.js';
export { callsFor, runTest, runTestNow } from './tests/run-test.js';
export { type Scorecard, toScorecard } from './tests/scorecard.js';
export { loadSuite, type TestSuite } from './tests/suite.js';
export { type ConversationTest, loadTest, type PreparedTest } from './tests/test-file.js';
export { validateFile } from './tests/validate.js';
export {
  countSounds,
  createSoundFinder,
  findPhrase,
  listStyles,
  measureUnlikeness,
  redact,
  toSpokenTokens,
  type WordRange,
  writeInDigits,
} from './text/index.js';
export { readOutcome, type TracedOutcome } from './tool-results/index.js';
