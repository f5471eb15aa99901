export { stampOf } from './clock.js';
export { Entry } from './entry.js';
export { decodeOtlp } from './otlp/protobuf.js';
export { toOtlpJson } from './otlp/write.js';
export { type Evidence, type EvidenceSources, readEvidence } from './read.js';
export type { Roles } from './roles.js';
export { toTraceJsonl, toTraceLines, toTranscriptJson } from './write.js';
