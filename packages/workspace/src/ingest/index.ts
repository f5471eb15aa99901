export { type Agent, addAgent, adoptAgent, listAgents, requireAgent } from './agents.js';
export { listCallIds, rediscover } from './discover.js';
export { examineFile } from './examine.js';
export { ingestCalls } from './ingest.js';
export type { Ingested } from './ingest-file.js';
export { isAssignedOtherwise } from './reassign.js';
export { storeCall } from './save-call.js';
export { findCallRow } from './stored-call.js';
