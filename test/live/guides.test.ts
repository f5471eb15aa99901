import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startAgent } from '../support/example-agent.js';
import { addFiles, INSTALLED, interruption, ROOT } from '../support/index.js';
import { blocksOf, commandsOf } from '../support/markdown.js';
import { findFreePort } from '../support/ports.js';
import { projectWith, shell } from '../support/project.js';

const ADDRESS = 'ws://127.0.0.1:3000';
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

/** A command is either run or listed here, so that no new line of a page goes untested, or out to the network. */
const RUN = /^(npm test$|npx hotato (speech install|demo|init|run|autopsy|scan|pin|contract|fleet)\b)/;
const NOT_RUN = [
  /^npm install\b/, // The packed tarball is in place already.
  /^npx hotato pull\b/, // It needs an account. docs.test.ts checks its flags.
  /^(node examples\/\w+-agent\/server\.js|cd examples\/\w+-agent|npm start)$/, // Those are the agents which this test starts.
  /^npx hotato (explore|tune)\b/, // Each takes minutes in real time, and has tests of its own.
  /^npx hotato serve\b/, // It runs until it is stopped, and has tests of its own.
];

const asTest = (code) =>
  /^import /m.test(code)
    ? code
    : `import 'hotato/vitest'; import { loadCall } from 'hotato'; import { expect, test } from 'vitest';
       test('a fragment', async () => {\n${code}\n});`;

// A command must exit 0, unless its comment says "exits 1": then it meets a broken agent. A text block is part of what
// the command before it printed. Code is run by Vitest.
test.for([
  ['docs/guides/getting-started.md', []],
  ['README.md', [/^npm test$/]], // There it means hotato's own tests.
])('what %s shows works', { timeout: 300_000 }, async ([page, notRun], context) => {
  const { expect } = context;
  const [working, broken] = await Promise.all([startAgent(context), startAgent(context, { SEND_CLEAR: '0' })]);
  const cwd = projectWith(FILES);
  symlinkSync(join(INSTALLED, 'corpus'), join(cwd, 'corpus'), 'junction');
  const calling = ({ url }, text) => {
    expect(text.replaceAll(ADDRESS, '')).not.toMatch(/\b(ws|http)s?:/);
    return text.replaceAll(ADDRESS, new URL(url).origin);
  };
  const conversing = async (text) => {
    const OTLP_PORT = String(await findFreePort());
    return calling(await startAgent(context, { OTLP_PORT }, 'refund-agent'), text.replace('4318', OTLP_PORT));
  };
  const run = async (command, status = 0) => {
    const done = await shell(command, cwd, { CI: '', HOTATO_FLEET_HOME: join(cwd, 'fleet') });
    expect(done.status, `${command}\n${done.output}`).toBe(status);
    return done.output;
  };

  let printed = '';
  const tests = {};
  for (const [at, block] of blocksOf(page).entries()) {
    const { language, text } = block;
    if (language === 'text') expect(printed).toContain(text);
    if (language === 'js' || language === 'ts')
      tests[`shown/${at}.test.${language}`] = asTest(
        text.includes('otlp(') ? await conversing(text) : calling(working, text),
      );
    for (const { command, comment } of language === 'sh' ? commandsOf(block) : []) {
      if ([...NOT_RUN, ...notRun].some((pattern) => pattern.test(command))) continue;
      expect(command).toMatch(RUN);
      const fails = comment.startsWith('exits 1');
      printed = await run(calling(fails ? broken : working, command), fails ? 1 : 0);
    }
  }
  addFiles(cwd, tests);
  expect(await run('npx vitest run shown')).toMatch(new RegExp(`Test Files +${Object.keys(tests).length} passed`));
});
