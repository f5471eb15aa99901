export { wasTaken } from './handoff.js';
export { readOutcome, type TracedOutcome } from './outcome.js';
