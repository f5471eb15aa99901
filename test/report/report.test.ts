import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import { renderCall, VOICE_RATE } from '@hotato/corpus';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { fixtureFiles, folderWith, hotato, hotatoJson, interruption } from '../support/index.js';
import { peakOf, readPage } from '../support/page.js';
import { screen } from '../support/screen.js';

const deaf = interruption({ stopAfter: null });
const tracksOf = (wav) => withAudio(wav, (stream) => readTracks(stream, [0, 1])).map(({ samples }) => samples);
const CARD = [
  { role: 'agent', text: 'We are open from nine.', start: 0.2, end: 1.9 },
  { role: 'caller', text: 'My card is 4242 4242', start: 2, end: 2.5 },
  { role: 'agent', text: 'Okay.', start: 2.5, end: 2.6 },
  { role: 'caller', text: '4242 4242', start: 2.6, end: 3 },
];

describe('autopsy', () => {
  test('embeds only the audio around a moment, with the caller on the left whatever the file has', async () => {
    const late = renderCall({
      durationSec: 120,
      caller: [
        { clip: 'opening-hours', at: 96 },
        { clip: 'wait-hold-on', at: 102 },
      ],
      agent: [
        { clip: 'agent-reply', at: 1 },
        { clip: 'agent-reply', at: 98.4 },
        { clip: 'agent-hours', at: 100.2 },
      ],
    });
    const folder = folderWith({ 'call.wav': encodeWav(tracksOf(late).reverse(), VOICE_RATE) });
    const { json } = await hotatoJson('autopsy call.wav --caller-channel 1', folder);
    expect(json.report_path).toBe(join('hotato-output', `${json.id}.html`));
    const { text, clips, code } = readPage(folder, json.report_path);
    expect(text).toContain(json.incidents[0].detail);
    expect(code[1]).toContain("loadCall('call.wav', { callerChannel: 1, agentChannel: 0 })");
    expect(clips).toMatchObject([{ start: 100, lengthSec: expect.closeTo(7, 0) }]);
    expect(peakOf(clips[0], 0, 100.2, 101.9)).toBeLessThan(0.01);
    expect(peakOf(clips[0], 0, 102, 103)).toBeGreaterThan(0.05);
    expect(peakOf(clips[0], 1, 100.2, 101.9)).toBeGreaterThan(0.05);
  });

  test('stops embedding audio when the page is full, and says so', async () => {
    const starts = Array.from({ length: 30 }, (_, index) => 8 * index);
    const wav = renderCall({
      durationSec: 245,
      caller: starts.map((at) => ({ clip: 'just-thursday', at })),
      agent: starts.map((at) => ({ clip: 'agent-reply', at: at + 4.5 })),
    });
    const folder = folderWith({ 'call.wav': wav });
    await hotato('autopsy call.wav --html a.html', folder);
    const { text, clips } = readPage(folder, 'a.html');
    expect(clips.reduce((sum, { lengthSec }) => sum + lengthSec, 0)).toSatisfy((total) => total > 110 && total <= 120);
    expect(text).toMatch(/#30 latency-spike .* No audio: a page holds 2 minutes/);
  });

  test('masks personal data that runs over several segments, and mutes it', async () => {
    const folder = folderWith({ 'call.wav': deaf, 'call.json': CARD });
    await hotato('autopsy call.wav --transcript call.json --html a.html', folder);
    const { text, clips } = readPage(folder, 'a.html');
    expect(text).toContain('My card is [redacted]');
    expect(text).not.toContain('4242');
    expect([0, 1].map((channel) => peakOf(clips[0], channel, 2, 3))).toEqual([0, 0]);
    expect(peakOf(clips[0], 0, 3.4, 4.3)).toBeGreaterThan(0.05);
  });
});

describe('--base', () => {
  test('shows what was fixed and by how much, and changes no exit code', async () => {
    const run = 'run --scenarios own/scenarios --audio own/audio';
    const [slow, quick] = [1.5, 0.3].map((stopAfter) => folderWith(fixtureFiles(stopAfter)));
    await hotato(`${run} --results base.json`, slow);
    expect(screen(await hotato(`${run} --base base.json --format md`, slow))).toMatchInlineSnapshot(`
      "## ❌ hotato FAIL: 1 failed (0 new), 0 passed

      **Against the base:** 1 still failing.

      **Evidence:** stored recording (1 check). A stored recording does not change when the agent does.

      **Strength of the evidence:** 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with. From weakest to strongest, the evidence tiers are none, asserted, measured, paired and attested.

      ### Still failing

      |  | Check | Measured | Bound | Change |
      | :-- | :-- | :-- | :-- | :-- |
      | ❌ | <code>cut-in</code> | Time to yield **1.51 s** | ≤ 1.00 s | none |

      ### What happened

      <code>cut-in</code> The agent stopped after 1.51 s, 0.51 s too late (allowed: stop within 1.00 s).

      \`\`\`text
                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   █████████████████████████···································
                          ▲ 2.00 s
      \`\`\`

      ### How to fix

      - <code>cut-in</code><br>Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".
      [exit 1]"
    `);
    cpSync(join(slow, 'base.json'), join(quick, 'base.json'));
    expect(screen(await hotato(`${run} --base base.json --html a.html`, quick))).toMatchInlineSnapshot(`
      "PASS cut-in: The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

      hotato suite own/scenarios: 1 passed, 0 failed

      Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.

      Against the base: 1 fixed.
      [exit 0]"
    `);
    expect(readPage(quick, 'a.html').text).toMatch(
      /Fixed cut-in Fail, time to yield 1\.\d\d s Pass, time to yield 0\.\d\d s.*Change: −1\.\d\d s \(was 1\.\d\d s\)/,
    );
  });

  test('of a scan may be the file that the scan replaces, and names stay text in Markdown', async () => {
    const name = 'calls/[a](b) _x_ @y.wav';
    const folder = folderWith({ 'calls/good.wav': interruption({ replyAt: 5.2 }) });
    await hotato('scan calls', folder);
    writeFileSync(join(folder, name), deaf);
    const html = marked.parse((await hotato('scan calls --base hotato-output/scan.json --format md', folder)).stdout);
    expect(html.replace(/<[^>]+>|\n/g, ' ')).toMatch(/Voice Stability Score +100 % +50 % +−50 %/);
    expect(html).toContain('[a](b) _x_');
    expect(html).not.toMatch(/<a |<em>/);
  });

  test('must be of the right kind, and a page of an earlier pass does not outlive the error', async () => {
    const folder = folderWith({ 'call.wav': interruption() });
    writeFileSync(
      join(folder, 'run.json'),
      (await hotato('run --stereo call.wav --html a.html --format json', folder)).stdout,
    );
    writeFileSync(join(folder, 'error.json'), (await hotato('run --stereo lost.wav --format json', folder)).stdout);
    expect(
      screen(await hotato('run --stereo call.wav --html a.html --base error.json', folder)),
    ).toMatchInlineSnapshot(`
      "[stderr] hotato: error.json holds no verdicts to compare with. Save the base with --results FILE.
      [exit 2]"
    `);
    expect(readPage(folder, 'a.html').text).toContain('stopped with an error');
    expect(screen(await hotato('autopsy call.wav --base run.json', folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: run.json is no autopsy. Name a JSON file that "autopsy" saved.
      [exit 2]"
    `);
  });
});

test('a contract is heard, unless its seal is broken', async () => {
  const folder = folderWith({ 'call.wav': deaf });
  for (const id of ['edited', 'sealed']) await hotato(`pin call.wav#1 --id ${id}`, folder);
  const path = join(folder, 'contracts/edited.hotato/audio/event.wav');
  writeFileSync(path, interruption());
  expect((await hotato('contract verify contracts --html a.html', folder)).status).toBe(1);
  const { clips, code, text } = readPage(folder, 'a.html');
  expect(text).toContain('Failed 2');
  expect(clips).toHaveLength(1);
  expect(code).toEqual([expect.stringContaining('sealed.hotato')]);
});

test('a conversation test shows its assertions, and marks the words that failed one', async () => {
  const assertions = [{ id: 'no-card', kind: 'pii' }];
  const folder = folderWith({
    'call.wav': deaf,
    'call.json': CARD,
    'a.json': { kind: 'hotato.conversation-test', version: 1, id: 'a', assertions: { deterministic: assertions } },
  });
  expect((await hotato('test run a.json --audio call.wav --transcript call.json --html a.html', folder)).status).toBe(
    1,
  );
  const { text, clips } = readPage(folder, 'a.html');
  expect(text).toContain('Found card_luhn in turn 1');
  expect(text).toContain('My card is [redacted] no-card');
  expect(text).not.toContain('4242');
  expect(peakOf(clips[0], 0, 2, 3)).toBe(0);
});

test.each([
  ['run --stereo call.wav --html', 1],
  ['autopsy call.wav --html', 0],
  ['report --stereo call.wav --expect hold --out', 2],
])('%s to a path that cannot be written warns, and exits %i', async (command, code) => {
  const { status, stdout, stderr } = await hotato(`${command} file/a.html`, folderWith({ 'call.wav': deaf, file: '' }));
  expect(stderr).toContain('The report was not written');
  expect(stdout).not.toContain('Listen:');
  expect(status).toBe(code);
});

test.each(['autopsy call.wav --html', 'scan . --html', 'report --stereo call.wav --format md --out'])(
  '%s never replaces the recording',
  async (command) => {
    const folder = folderWith({ 'call.wav': deaf });
    expect((await hotato(`${command} call.wav`, folder)).status).toBe(2);
    expect(readFileSync(join(folder, 'call.wav')).equals(deaf)).toBe(true);
  },
);

test('report scores as run does, or shows results files with no audio', async () => {
  const folder = folderWith({ 'call.wav': deaf });
  const { status, json } = await hotatoJson('report --stereo call.wav --results r.json', folder);
  expect({ status, clips: readPage(folder, json.report_path).clips.length }).toEqual({ status: 1, clips: 1 });
  expect(await hotato('report r.json --out r.html', folder)).toMatchObject({
    status: 1,
    stdout:
      'hotato FAIL: 1 failed, 0 passed\n\nStrength of the evidence: 1 of 4 ("asserted"), since a saved result was not scored again.\n\nListen: r.html\n',
  });
  expect(readPage(folder, 'r.html')).toMatchObject({ clips: [], text: expect.stringContaining('▲ 2.00 s') });
  expect((await hotato('report r.json --format md --out r.md', folder)).stdout).toBe(
    readFileSync(join(folder, 'r.md'), 'utf8'),
  );
});
