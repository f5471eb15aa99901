export { discardRun } from './discard.js';
export { listReleases, listRuns, pickRelease, selectAgent } from './find.js';
export { toReadinessJson, toReleaseJson, toRunJson } from './json.js';
export { type Asking, judgeRelease, type Readiness } from './readiness.js';
export { type RecordedRun, type RunSetting, recordRun, startRun } from './record.js';
export { recordRuns, type SuitePart } from './record-suites.js';
export { explainExitCode, renderReadiness, renderReadinessMarkdown } from './text.js';
export { describeRun, describeRunCounts, describeRuns } from './words.js';
