export { cloneAgent } from './clone/clone.js';
export { type Applied, checkBattery, describeClone, describeFunnel } from './clone/describe.js';
export { toCloneOrder } from './clone/order.js';
export {
  describeCause,
  describeDecision,
  OBSTACLES,
  toEvidenceJson,
} from './diagnosis/describe.js';
export { type Diagnosis, diagnose } from './diagnosis/diagnose.js';
export { type AttributedFailure, type Declined, type Explanation, explain, suggestPlan } from './diagnosis/explain.js';
export type { Failure, Layer, Symptom } from './diagnosis/failure.js';
export { isFunnelPatch, isTuneResult, readApplied, readPatch, readPlan, readTune, saveDocument } from './documents.js';
export { inspectHosted } from './inspect/hosted.js';
export { type Inspection, isHosted, isInSource, nameAgentFlag } from './inspect/inspection.js';
export { type Summary, summariseInspection } from './inspect/summarise.js';
export { type LoopState, listLoopMoments, readLoopState, writeLoopState } from './loop.js';
export { makePatch } from './patch/patch.js';
export { inferStack } from './plan/from-tune.js';
export { type Grounds, makePlan } from './plan/plan.js';
export type { PolicyOutcome } from './policy/apply.js';
export { countEarlierFailures, DEFAULT_MIN_FAILURES, type GatedChange, gateChange } from './policy/gate.js';
export { selectJudged } from './policy/pairs.js';
export { type Policy, readPolicy } from './policy/policy.js';
export { describeDryRun } from './trial/dry-run.js';
export { type ChangeTrial, FUNNEL_PATCH, refuseTrial, runTrial } from './trial/trial.js';
