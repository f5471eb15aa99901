// With no LiveKit installed. The tests that need it are in packages/livekit/test.
import { expect, test } from 'vitest';
import { folderWith, node } from '../support/index.js';

test.each([
  ['use.cjs', 'require'],
  ['use.mjs', 'await import'],
])('%s is told what to install', (name, load) => {
  const source = `const { callAgent, pause } = ${load}('hotato');
    const { livekitSession } = ${load}('hotato/livekit');
    callAgent(livekitSession(() => ({})), { script: [pause(1)] }).catch(({ code, message }) => console.log(code, message));`;
  const { stdout } = node([name], folderWith({ 'package.json': {}, [name]: source }));
  expect(stdout).toMatch(/^backend_unavailable .*Run: npm install @livekit\/agents@latest @livekit\/rtc-node\n$/);
});

test('a session in place of a function is refused at once', () => {
  const source = `require('hotato/livekit').livekitSession({ session: {}, agent: {} });`;
  const { stderr } = node(['use.cjs'], folderWith({ 'package.json': {}, 'use.cjs': source }));
  expect(stderr).toContain('a function that returns a new { session, agent }');
});
