import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import { renderCall, VOICE_RATE } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { launchBrowser, openFile } from '../support/browser.js';
import {
  addFiles,
  BIN,
  folderWith,
  hotato,
  hotatoJson,
  INSTALLED,
  interruption,
  JEST,
  node,
  ROOT,
  settingsOf,
} from '../support/index.js';
import { readPage } from '../support/page.js';
import { PROGRAMS } from '../support/programs.js';
import { screen } from '../support/screen.js';

const deaf = interruption({ stopAfter: null });

/** A project as the README's install leaves it: hotato is in it and not on the PATH, and no runner is set up for it. */
function install(runner, files) {
  const manifest = { name: 'project', devDependencies: { hotato: '*', [runner]: '*' } };
  const folder = folderWith({ 'package.json': manifest, 'vitest.config.mjs': 'export default {};', ...files });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(INSTALLED, join(folder, 'node_modules/hotato'), 'junction');
  symlinkSync(BIN, join(folder, 'node_modules/.bin/hotato'));
  chmodSync(BIN, 0o755);
  return folder;
}

/** Each file's first line of failure, or "passed". */
function runTests(command, folder, sources) {
  addFiles(folder, Object.fromEntries(sources.map((source, index) => [`${index}.test.js`, source])));
  const { testResults } = JSON.parse(node(command, folder).stdout);
  return testResults
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ message, assertionResults: [only] }) => (only ? (only.failureMessages[0] ?? only.status) : message));
}

async function copyAll(path) {
  const browser = await launchBrowser();
  try {
    const { page } = await openFile(browser, path, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.$$eval('details', (folded) => folded.map((details) => details.setAttribute('open', '')));
    const copied = [];
    for (const button of await page.locator('.card .copy').all()) {
      await button.click();
      await button.getByText('Copied').waitFor();
      copied.push(await page.evaluate(() => navigator.clipboard.readText()));
    }
    return copied;
  } finally {
    await browser.close();
  }
}

test.runIf(PROGRAMS.chromium)('what Copy gives runs as it is, and each test fails as its incident does', async () => {
  const question = [{ clip: 'long-story', at: 1 }];
  const [caller, agent] = withAudio(deaf, (stream) => readTracks(stream, [0, 1]));
  const folder = install('vitest', {
    'calls/a.caller.wav': encodeWav([caller.samples], VOICE_RATE),
    'calls/a.agent.wav': encodeWav([agent.samples], VOICE_RATE),
    "calls/it's mhm.wav": interruption({ clip: 'mhm', replyAt: 5 }),
    'calls/early.wav': renderCall({ durationSec: 9, caller: question, agent: [{ clip: 'agent-hours', at: 2.5 }] }),
    'calls/slow.wav': renderCall({ durationSec: 14, caller: question, agent: [{ clip: 'agent-reply', at: 9 }] }),
  });
  await hotato(['scan', 'calls', '--out', 'my out'], folder);
  const copied = await copyAll(join(folder, 'my out/scan.html'));

  const options = settingsOf(folder, { npm_config_offline: 'true', npm_config_update_notifier: 'false' });
  expect(copied[0]).toMatch(/^npx hotato pin 'apx-\w+#1' --at 00:02\.\d\d --from 'my out'$/);
  expect(spawnSync(copied[0], { ...options, shell: true })).toMatchObject({ status: 0, stderr: '' });

  const vitest = [
    join(ROOT, 'node_modules/vitest/vitest.mjs'),
    'run',
    '--reporter=json',
    '--no-isolate',
    '--maxWorkers=1',
  ];
  const outcomes = runTests(
    vitest,
    folder,
    copied.filter((code) => !code.startsWith('npx')),
  );
  expect(outcomes).toHaveLength(5);
  expect(outcomes).toEqual(
    expect.arrayContaining([
      expect.stringContaining('never stopped'),
      expect.stringContaining("expected 'fail' to be 'pass'"),
      expect.stringContaining('should have talked through'),
      'passed',
      expect.stringMatching(/took .* to answer/),
    ]),
  );
});

test('in a Jest project, the tests of a label, a contract, a conversation and the words run as they are', async () => {
  const folder = install('jest', {
    'call.wav': deaf,
    'words.json': [{ role: 'agent', text: 'We are open, {{customer_name}}, from nine.', start: 0.2, end: 1.9 }],
    'a.json': {
      kind: 'hotato.conversation-test',
      version: 1,
      id: 'a',
      assertions: { deterministic: [{ id: 'no-card', kind: 'pii' }] },
    },
  });
  await hotato('pin call.wav#1', folder);
  const commands = [
    'run --stereo call.wav',
    'contract verify contracts',
    'test run a.json --transcript words.json',
    'autopsy call.wav --transcript words.json',
  ];
  const sources = [];
  for (const command of commands) {
    await hotato(`${command} --html a.html`, folder);
    sources.push(readPage(folder, 'a.html').code.at(-1));
  }
  expect(runTests([...JEST, '--json', '-i'], folder, sources)).toEqual([
    expect.stringContaining('never stopped'),
    expect.stringContaining('never stopped'),
    'passed',
    expect.stringContaining('spoken-markup at'),
  ]);
});

test.each([
  ['npm/10.8.2', 'npx hotato pin'],
  ['pnpm/9.1.0', 'pnpm exec hotato pin'],
  ['yarn/1.22.22', 'yarn exec hotato -- pin'],
  ['', 'hotato pin'],
])('started by "%s", the page and the terminal both say %s', async (npm_config_user_agent, start) => {
  const folder = folderWith({ 'call.wav': deaf });
  const { stdout } = await hotato('autopsy call.wav --html a.html', folder, { npm_config_user_agent });
  expect(stdout).toContain(`Pin it: ${start} 'apx-`);
  expect(readPage(folder, 'a.html').code[0]).toMatch(new RegExp(`^${start} 'apx-`));
});

describe('after a second autopsy with other thresholds', () => {
  const wav = renderCall({
    durationSec: 22,
    caller: [
      { clip: 'wait-hold-on', at: 3 },
      { clip: 'just-thursday', at: 13 },
    ],
    agent: [
      { clip: 'agent-hours', at: 0.2 },
      { clip: 'agent-reply', at: 17.5 },
    ],
  });
  // With it, the interruption is taken for a backchannel, and the slow answer becomes the first incident.
  const again = 'autopsy call.wav --threshold minTurnSec=4';

  test('each id pins the moment that its own page showed', async () => {
    const folder = folderWith({ 'call.wav': wav });
    const { json: first } = await hotatoJson('autopsy call.wav', folder);
    const { json: second } = await hotatoJson(again, folder);
    expect([first, second].map(({ incidents }) => incidents[0].kind_key)).toEqual(['barge-in', 'latency-spike']);
    for (const { incidents, report_path } of [first, second]) {
      expect(readPage(folder, report_path).code[0]).toContain(incidents[0].id);
      expect((await hotato(`pin ${incidents[0].id}`, folder)).stdout).toContain(incidents[0].detail);
    }
    expect((await hotatoJson('autopsy call.wav', folder)).json.id).toBe(first.id);
    expect((await hotatoJson(again.replace('autopsy', 'scan'), folder)).json.worst[0].id).toBe(`${second.id}#1`);
  });

  test('the first command is refused if its autopsy was cleared away in between', async () => {
    const folder = folderWith({ 'call.wav': wav });
    await hotato('autopsy call.wav --html a.html', folder);
    rmSync(join(folder, 'hotato-output'), { recursive: true });
    await hotato(again, folder);
    const [command] = readPage(folder, 'a.html').code;
    expect(screen(await hotato(command.replace(/^hotato |'/g, ''), folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: apx-bc21a6d9d733#1 is now the latency-spike at 14.20 s, and not the moment at 3.00 s. If the call was examined again, copy the command from its new report. To pin any other moment, use "hotato contract create --stereo FILE --onset SECONDS --expect LABEL --id ID --out contracts".
      [exit 2]"
    `);
  });
});
