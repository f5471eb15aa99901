export type { Split } from '@hotato/report/review';
export { counter, type FinishedTest } from './assemble.js';
export { attachToTest } from './attach.js';
export { createCollector, type ReporterOptions, type ResultCollector, retractResults } from './collector.js';
export { jestTestId, type RunnerState, withinVitestTask } from './current-test.js';
export { GATE_PENDING, saveGateFindings } from './gate-findings.js';
export { spoolFinding } from './spool.js';
