const gate: typeof import('@hotato/gate') = require('@hotato/gate');

gate.armGate();
gate.guardResults();

// Node finds a named export only if it is written as a plain name.
const setupFilesAfterEnv = [`${__dirname}/index.js`];
/**
 * Registers the matchers in every test file, and runs the suite gate when it is asked for.
 * @example export default { preset: 'hotato' };
 */
export = { setupFilesAfterEnv };
