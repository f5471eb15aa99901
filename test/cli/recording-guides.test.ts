import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { followGuide } from '../support/guide.js';
import { folderWith, ROOT } from '../support/index.js';

test('the guide to testing a recording works as written', { timeout: 300_000 }, async () => {
  await followGuide('docs/guides/test-a-recording.md', { files: { 'package.json': { type: 'module' } } });
});

test('the guide to finding a bad moment works as written', async () => {
  await followGuide('docs/guides/find-a-bad-moment.md', {
    skip: [/^npx hotato pull\b/], // It needs an account.
  });
});

test('the guide to pinning and replaying works as written', async () => {
  await followGuide('docs/guides/pin-and-replay.md', {
    agent: ({ status }) => ({ stopAfter: status === 0 ? 0.3 : Infinity }),
  });
});

test('the guide to upgrading works as written, on what 0.1 stored', async () => {
  const cwd = folderWith();
  cpSync(join(ROOT, 'test/stored/contracts'), join(cwd, 'contracts'), { recursive: true });
  cpSync(join(ROOT, 'test/stored/contract-verify.json'), join(cwd, 'before.json'));
  await followGuide('docs/guides/upgrade.md', {
    cwd,
    env: { HOTATO_ATTEST_KEY: 'stored-test-key' },
    skip: [/> before\.json$/, /^npm install\b/], // The stored file is what 0.1 printed for the first.
  });
});
