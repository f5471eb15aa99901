#!/usr/bin/env node
// Runs `hotato jest` from the hotato that the project has installed.
const { createRequire } = require('node:module');
const { dirname, join } = require('node:path');

let manifest;
try {
  manifest = createRequire(join(process.cwd(), 'package.json')).resolve('hotato/package.json');
} catch {
  console.error('@hotato/jest-cli needs hotato. Install it in this project, or remove @hotato/jest-cli.');
  process.exit(2);
}
process.argv.splice(2, 0, 'jest');
require(join(dirname(manifest), require(manifest).bin.hotato));
