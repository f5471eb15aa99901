import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { example, folderWith, interruption, JEST, node, ROOT } from '../support/index.js';
import { readPage } from '../support/page.js';

const CALLS = {
  'calls/refund.wav': interruption({ stopAfter: null }),
  'other/refund.wav': interruption({ stopAfter: 1.5 }),
};
const PAGE = join('.hotato', 'failures', 'refund-2.00s.html');
const vitest = (folder) => node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'], folder);

/** Prints the message of each assertion that throws. */
function assert(assertions, { files, env } = {}) {
  const script = `const { expect } = require('expect'); const { loadCall } = require('hotato');
    expect.extend(require('hotato/matchers'));
    const [call, other] = ['calls', 'other'].map((folder) => loadCall(folder + '/refund.wav'));
    const messages = [${assertions.map((each) => `() => ${each}`)}].map((run) => { try { run(); } catch (error) { return error.message; } });
    console.log(JSON.stringify({ messages, isLoaded: Object.keys(require.cache).some((path) => /lib.report.html/.test(path)) }));`;
  const folder = folderWith({ 'package.json': {}, 'a.js': script, ...CALLS, ...files });
  const { messages, isLoaded } = JSON.parse(node(['a.js'], folder, env).stdout);
  return { folder, isLoaded, messages, pages: messages.map((message) => /\nListen: (.+)$/.exec(message)?.[1]) };
}

test('a matcher that passes neither loads nor writes a page', () => {
  const { folder, ...found } = assert(['expect(call).toHoldThrough(2)', 'expect(call).not.toYield()']);
  expect(found).toMatchObject({ isLoaded: false, messages: [null, null] });
  expect(existsSync(join(folder, '.hotato'))).toBe(false);
});

test('each failure names its own page, even where the names would be the same', () => {
  const { folder, pages, isLoaded } = assert([
    'expect(call).toYield()',
    'expect(other).toYield()',
    'expect(call).toYield()',
    'expect(call).not.toHoldThrough(2)',
    'expect(call).toHaveNoIncidents()',
    'expect(call).toYield({ at: 99 })',
    'expect(loadCall("calls/refund.wav", { transcript: [{ role: "agent", text: "Hi" }] })).toHaveSaid("4471")',
  ]);
  expect(isLoaded).toBe(true);
  expect([pages[0], pages[2]]).toEqual([PAGE, PAGE]);
  const sayings = [
    'never stopped',
    'too late',
    'never stopped',
    'Asserted with .not',
    '#1 barge-in',
    'past the end',
    'It is never said',
  ];
  expect(pages.map((path) => readPage(folder, path))).toMatchObject(
    sayings.map((words) => ({ text: expect.stringContaining(words), clips: [{}] })),
  );
});

test('a page that cannot be written, or a recording that is gone, leaves the failure as it was', () => {
  const [blocked] = assert(['expect(call).toYield()'], { files: { '.hotato': '' } }).messages;
  expect(blocked).toMatch(/never stopped.*\nThe report was not written\. /s);
  const { folder, pages } = assert(["require('fs').rmSync('calls/refund.wav')", 'expect(call).toYield()']);
  expect(readPage(folder, pages[1]).text).toMatch(/never stopped.*No audio\. /);
});

test('HOTATO_FAILURES moves the pages, or turns them off', () => {
  const pageWith = (HOTATO_FAILURES) => assert(['expect(call).toYield()'], { env: { HOTATO_FAILURES } }).pages[0];
  expect(['pages', 'off'].map(pageWith)).toEqual([join('pages', 'refund-2.00s.html'), undefined]);
});

test('Jest names the page', () => {
  const source = `test('cuts in', () => expect(require('hotato').loadCall('calls/refund.wav')).toYield());`;
  const folder = example('jest', { ...CALLS, 'agent.test.js': source });
  expect(node([...JEST], folder).stderr).toContain(`Listen: ${PAGE}`);
  expect(readPage(folder, PAGE)).toMatchObject({ text: expect.stringContaining('cuts in'), clips: [{}] });
});

const inVitest = (source, options = '') =>
  example('vitest', {
    ...CALLS,
    blocked: '',
    'vitest.config.ts': `export default { test: { setupFiles: ['hotato/vitest'], globals: true, ${options} } };`,
    'agent.test.ts': `import { loadCall } from 'hotato'; const call = loadCall('calls/refund.wav'); ${source}`,
  });

test('Vitest attaches the page to the test', () => {
  const print = 'onTestCaseResult: (test) => console.log(JSON.stringify(test.annotations()))';
  const folder = inVitest(`test('a', () => expect(call).toYield());`, `reporters: [{ ${print} }]`);
  const [{ message, attachment }] = JSON.parse(vitest(folder).stdout);
  expect(message).toBe(`Listen: ${PAGE}`);
  expect(attachment.contentType).toBe('text/html');
  expect(readPage(attachment.path).source).toBe(readPage(folder, PAGE).source);
});

test('an attachment that Vitest cannot take fails no test', () => {
  const failing = 'expect(() => expect(call).toYield()).toThrow("never stopped")';
  const source = `afterEach(() => { ${failing} }); test('a', () => { ${failing} });`;
  expect(vitest(inVitest(source, `attachmentsDir: 'blocked/here'`)).status).toBe(0);
});
