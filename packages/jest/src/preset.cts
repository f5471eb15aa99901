const gate: typeof import('@hotato/gate') = require('@hotato/gate');

gate.armGate();

export = { setupFilesAfterEnv: [`${__dirname}/index.js`] };
