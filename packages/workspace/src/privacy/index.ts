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
export { hasUnfinishedRemovals, type Remains } from './finish.js';
export { redactCall } from './redact.js';
export {
  type CallTerms,
  type KeepPeriod,
  listHeldCalls,
  listKeepPeriods,
  planRetention,
  setCallTerms,
  setKeepPeriod,
} from './retention.js';
