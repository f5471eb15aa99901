export { judgeRubrics } from './judge-rubrics.js';
export type { JudgeFunction, JudgeOptions, JudgeRequest } from './options.js';
export { type RubricResult, rubricExitCode, unjudged } from './result.js';
export { type Rubric, readRubrics } from './rubric.js';
