export { isExpectation, pinLabelled, toContractId, writeContract } from './contracts.js';
export { countMoments, type FilterChoices, listFilterChoices } from './counts.js';
export { checkFilter, hasCalls, type MomentFilter } from './filter.js';
export { findLastLabelled, readHistory } from './history.js';
export { toCandidateJson, toReviewEventJson } from './json.js';
export { labelMoment, noteMoment, ReviewConflict, undoLabel, undoNote } from './label.js';
export { findMoment, type ReviewMoment, requireMoment } from './moment.js';
export { listWithdrawn, pinAllLabelled } from './pin-all.js';
export { listMoments, listMomentsOfCall, listWorstOfCalls, MOST_MOMENTS, toCursor } from './queue.js';
