export { CONSENTS, type Consent } from '../store/tables/privacy.js';
export {
  type Deletion,
  type DeletionFilter,
  type DeletionOrder,
  type DeletionPlan,
  deleteCalls,
  findMissingAudio,
  planDeletion,
  planDeletionById,
} from './delete.js';
export { finishRemovals, hasUnfinishedRemovals, type Remains } from './finish.js';
export { redactCall } from './redact.js';
export { listRedactions } from './redactions.js';
export {
  type CallTerms,
  type KeepPeriod,
  listHeldCalls,
  listKeepPeriods,
  planRetention,
  readCallTerms,
  setCallTerms,
  setKeepPeriod,
} from './retention.js';
