export { armGate, guardResults, isReporterOn } from './arm.js';
export { isGateFlag, readRequest } from './request.js';
export { refuseUnarmedGate } from './unarmed.js';
