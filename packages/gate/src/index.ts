export { armGate } from './arm.js';
export { isGateFlag, readRequest } from './request.js';
export { guardResults, isReporterOn } from './results.js';
export { refuseUnarmedGate } from './unarmed.js';
