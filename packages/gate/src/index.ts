export { armGate } from './arm.js';
export { isGateFlag } from './request.js';
export { isReporterOn } from './results.js';
export { DEFAULT_SUITE, foldersOf, runSuite } from './suite.js';
export { refuseUnarmedGate } from './unarmed.js';
