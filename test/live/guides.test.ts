import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { startAgent } from '../support/example-agent.js';
import { followGuide } from '../support/guide.js';
import { INSTALLED, interruption, ROOT } from '../support/index.js';
import { blocksOf } from '../support/markdown.js';
import { findFreePort } from '../support/ports.js';
import { projectWith } from '../support/project.js';

const fromExample = (path) => readFileSync(join(ROOT, 'examples/conversation', path));

/** What the pages take the reader to have. */
const FILES = {
  'package.json': {
    type: 'module',
    scripts: { test: 'vitest run' },
    devDependencies: { vitest: '4', hotato: '0.1.0' },
  },
  'call.wav': interruption({ stopAfter: null }),
  'call.json': fromExample('calls/transcript.json'),
  'call.jsonl': fromExample('calls/honest/trace.jsonl'),
  'orders.json': fromExample('calls/honest/state.json'),
  'refund.test.yaml': fromExample('refund.test.yaml'),
};

/** Times, and so the timelines, differ a little from call to call. */
const withoutMeasures = (text) => text.replace(/\d+\.\d\d s/g, 'N s').replace(/^ +(\d+s |caller |agent |▲).*\n/gm, '');

test('what the getting-started guide shows works', { timeout: 300_000 }, async (context) => {
  const page = 'docs/guides/getting-started.md';
  const [broken, PORT] = [await startAgent(context, { SEND_CLEAR: '0' }), String(await findFreePort())];
  const scripts = { start: `node "${join(broken.cwd, 'server.js')}"` };
  const { runs } = await followGuide(page, {
    files: { 'package.json': { type: 'module', scripts, devDependencies: FILES['package.json'].devDependencies } },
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
  const cwd = projectWith(FILES);
  symlinkSync(join(INSTALLED, 'corpus'), join(cwd, 'corpus'), 'junction');
  const OTLP_PORT = String(await findFreePort());
  await followGuide('README.md', {
    cwd,
    skip: [
      /^npm install\b/, // The packed tarball is in place already.
      /^npm test$/, // There it means hotato's own tests.
      /^(cd examples\/\w+-agent|npm start)$/, // That is the agent which this test starts.
      /^npx hotato (explore|tune)\b/, // Each takes minutes in real time, and has tests of its own.
      /^npx hotato serve\b/, // It runs until it is stopped, and has tests of its own.
    ],
    prepare: ({ text }) => text.replace('4318', OTLP_PORT),
    agent: ({ text, status }) =>
      text.includes('otlp(')
        ? startAgent(context, { OTLP_PORT }, 'refund-agent')
        : startAgent(context, status === 0 ? {} : { SEND_CLEAR: '0' }),
    inProcess: false,
  });
});
