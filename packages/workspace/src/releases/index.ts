export { discardRun } from './discard.js';
export { listReleases, listRuns, pickRelease, type Release, type Run, selectAgent } from './find.js';
export { toReadinessJson, toReleaseJson, toRunJson } from './json.js';
export { type Asking, judgeRelease, type Readiness } from './readiness.js';
export { type RecordedRun, type ReleaseReport, type RunSetting, recordRun, startRun } from './record.js';
export { recordRuns, type SuitePart } from './record-suites.js';
export { explainExitCode, renderReadiness, renderReadinessMarkdown } from './text.js';
export { ANSWERS, describeCounts, describeRun, describeRuns, formatTime } from './words.js';
