import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { startAgent } from '../support/example-agent.js';
import { followGuide } from '../support/guide.js';
import { interruption } from '../support/index.js';
import { blocksOf } from '../support/markdown.js';
import { findFreePort } from '../support/ports.js';

const DEV_DEPENDENCIES = { vitest: '4', hotato: '*' };

/** Times, and so the timelines, differ a little from call to call. */
const withoutMeasures = (text) => text.replace(/\d+\.\d+ s/g, 'N s').replace(/^ +(\d+s |caller |agent |▲).*\n?/gm, '');

test('what the getting-started guide shows works', { timeout: 300_000 }, async (context) => {
  const page = 'docs/guides/getting-started.md';
  const [broken, PORT] = [await startAgent(context, { SEND_CLEAR: '0' }), String(await findFreePort())];
  const scripts = { start: `node "${join(broken.cwd, 'server.js')}"` };
  const { runs } = await followGuide(page, {
    files: { 'package.json': { type: 'module', scripts, devDependencies: DEV_DEPENDENCIES } },
    skip: [/^npm install\b/],
    env: { PORT },
    prepare: ({ text }) => (text.includes('defineConfig') ? text.replaceAll('3000', PORT) : text),
    agent: () => broken,
    mask: withoutMeasures,
    inProcess: false,
  });
  const [step] = parse(blocksOf(page).find(({ language }) => language === 'yaml').text);
  expect(step.run).toBe(`${runs.at(-1).command} --step-summary "$GITHUB_STEP_SUMMARY"`);
});

test('what the README shows works', { timeout: 300_000 }, async (context) => {
  const OTLP_PORT = String(await findFreePort());
  await followGuide('README.md', {
    files: {
      'package.json': { type: 'module', devDependencies: DEV_DEPENDENCIES },
      'call.wav': interruption({ stopAfter: null }),
    },
    skip: [
      /^npm install\b/, // The packed tarball is in place already.
      /^npm (test|run example)$/, // Those are for a clone.
    ],
    prepare: ({ text }) => text.replace('4318', OTLP_PORT),
    agent: ({ text }) =>
      text.includes('otlp(')
        ? startAgent(context, { OTLP_PORT }, 'refund-agent')
        : startAgent(context, { SEND_CLEAR: '0' }),
    mask: withoutMeasures,
    inProcess: false,
  });
});
