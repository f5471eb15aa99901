export {
  LIVE_SETTINGS,
  type LiveRequest,
  type LiveSetting,
  readLiveRequest,
  replaySettingsOf,
} from './live-request.js';
export { type RunOptions, runChecks, type Source } from './run-checks.js';
export { readSide, type Side } from './side.js';
export { DEFAULT_SUITE, loadSuiteFixtures, nameFixtures, pairFolders, type Suite } from './sources/fixtures.js';
