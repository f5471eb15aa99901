export { approveExperiment, createExperiment, readExperiment, type StoredTrial } from './experiment.js';
export { toExperimentJson, toProposedJson, toStoredTrialJson } from './json.js';
export { proposeSettings } from './propose.js';
export { runExperiment } from './run.js';
export { renderExperiment, renderProposed, renderTried } from './text.js';
