import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { followGuide } from '../support/guide.js';
import { BIN, example } from '../support/index.js';
import { findFreePort } from '../support/ports.js';

test('the guide takes a failing contract through tune and a change to a green gate', { timeout: 400_000 }, async () => {
  const cwd = example('twilio-agent');
  mkdirSync(join(cwd, 'node_modules/.bin'));
  symlinkSync(BIN, join(cwd, 'node_modules/.bin/hotato'));
  const { runs } = await followGuide('docs/guides/tune.md', {
    cwd,
    env: { PORT: String(await findFreePort()) },
    inProcess: false,
    // These are quoted from the example, as test/cli/guides-live.test.ts checks.
    skip: [/^export default/, /^settings = /],
    // Times differ a little from call to call.
    mask: (text) => text.replace(/\d\.\d\d s/g, 'N s'),
  });
  expect(runs.map(({ status }) => status)).toEqual([1, 0, 0]);
});
