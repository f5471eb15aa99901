import { test } from 'vitest';
import { followGuide } from '../support/guide.js';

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
