export { findPages, serveInProcess, serveOnLoopback, TEST_TOKEN } from '../server/testing.js';
export { addCall, type MadeUpCall, makeAutopsy, makeIncident } from './calls.js';
export { describeEachDatabase, type TestDatabase } from './databases.js';
export { openStoredCall, readAuditLog } from './read-back.js';
