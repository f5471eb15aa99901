export { armGate } from './arm.js';
export {
  LIVE_SETTINGS,
  type LiveRequest,
  type LiveSetting,
  readLiveRequest,
  replaySettingsOf,
} from './live-request.js';
export { isGateFlag } from './request.js';
export { isReporterOn } from './results.js';
export { DEFAULT_SUITE, fixturesOf, foldersOf, replaySuite, runSuite, type SuiteRequest } from './suite.js';
export { refuseUnarmedGate } from './unarmed.js';
