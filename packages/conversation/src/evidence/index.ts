export { type Evidence, type EvidenceSources, type Roles, readEvidence, roleOf } from './read.js';
