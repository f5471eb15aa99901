export type { Check, Evidence, Measurement } from './check.js';
