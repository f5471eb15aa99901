export { toOtlpJson } from './otlp/write.js';
export { type Evidence, type EvidenceSources, readEvidence } from './read.js';
export { type Roles, roleOf } from './roles.js';
export { toTraceJsonl, toTranscriptJson } from './write.js';
