export { findPages, serveInProcess, serveOnLoopback, TEST_TOKEN } from '../server/testing.js';
export { addCall, makeAutopsy } from './calls.js';
export { describeEachDatabase } from './databases.js';
export { openStoredCall, readAuditLog } from './read-back.js';
