export * from './backup/index.js';
export { formatTime, isDay } from './days.js';
export * from './experiments/index.js';
export * from './health/index.js';
export * from './ingest/index.js';
export * from './privacy/index.js';
export * from './releases/index.js';
export * from './review/index.js';
export * from './store/index.js';
