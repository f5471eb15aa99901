export { HEADER, toErrorJson } from './json/document.js';
export { toEnvelope } from './json/envelope.js';
export { toEventJson } from './json/event.js';
export { renderFrameDump } from './json/frames.js';
export { toRubricJson } from './json/rubric.js';
export { counted, indent, oneLine, paragraphs } from './text/plain.js';
export { renderRubricResults } from './text/rubric.js';
export { renderRun } from './text/run.js';
export { explainRefusal, explainResponses, explainScore, listWarnings } from './text/score.js';
