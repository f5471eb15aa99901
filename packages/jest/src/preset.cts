const { existsSync }: typeof import('node:fs') = require('node:fs');
const core: typeof import('@hotato/core') = require('@hotato/core');
const gate: typeof import('@hotato/gate') = require('@hotato/gate');

gate.armGate();

// Jest makes no reporter when it finds no tests or its set-up fails, so an earlier run's passes would stay.
const folder = process.cwd();
process.on('exit', (code) => {
  if (code === 0 || process.env[core.REPORTER_ENV.file] || !existsSync(`${folder}/.hotato`)) return;
  const results: typeof import('@hotato/results') = require('@hotato/results');
  results.retractResults(folder);
});

// Node finds a named export only if it is written as a plain name.
const setupFilesAfterEnv = [`${__dirname}/index.js`];
export = { setupFilesAfterEnv };
