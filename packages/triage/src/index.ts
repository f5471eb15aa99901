export { type Autopsy, autopsyOf, type CallFile, isScored, openCall, pathsOf, sourceOf } from './autopsy.js';
export { callsUnder, findCalls } from './find-calls.js';
export { recordScan } from './history.js';
export { type Located, locate, savedPathOf, toSavedInput } from './saved.js';
export { type Scan, scanCalls } from './scan.js';
export { readTotals, type Totals, totalsOfAutopsy, totalsOfScan } from './totals.js';
export { assessTrust, type PartyHealth, type Trust } from './trust.js';
