export { wasTaken } from './handoff.js';
export { type Outcome, readOutcome } from './outcome.js';
