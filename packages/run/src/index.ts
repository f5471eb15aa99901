export { findConfigIn } from './agent/config-file.js';
export { withAgent } from './agent/with-agent.js';
export { findCaptures } from './captures.js';
export {
  LIVE_SETTINGS,
  type LiveRequest,
  type LiveSetting,
  readLiveRequest,
  SCENARIO_SETTINGS,
  TRANSPORT_NAMES,
} from './live-request.js';
export { readBattery, readSource } from './read-source.js';
export type { LiveSettings } from './run-checks.js';
export { runChecks, type Source } from './run-checks.js';
export { type RunSide, readSide } from './side.js';
export {
  DEFAULT_SUITE,
  loadSuiteFixtures,
  nameFixtures,
  pairFolders,
  type Suite,
  titleSuite,
} from './sources/fixtures.js';
export { tuneByConfig } from './tune-by-config.js';
