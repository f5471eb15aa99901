import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { configWith, tunableAgent } from '../support/config.js';
import { editContract } from '../support/contracts.js';
import { addFiles, example, expectToFitSchema, folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';
import { findTypeErrors } from '../support/type-errors.js';

const TUNE = 'tune --turn 0 --confirmations 1';

function project(settings, agent = tunableAgent) {
  const cwd = folderWith({ 'hotato.config.ts': configWith(`agent: ${agent}, settings: ${settings}`) });
  cpSync(join(ROOT, 'examples/twilio-agent/contracts'), join(cwd, 'contracts'), { recursive: true });
  return cwd;
}

test('it shows the trials, the winner and its room, and the config still serves other commands', async () => {
  const cwd = project('{ ms: { min: 100, max: 1500, step: 100 }, idle: [1, 2] }');
  expect(screen(await hotato(TUNE, cwd))).toMatchInlineSnapshot(`
    "ms    idle  yields   holds
    100   1     1 of 1*  0 of 1   fails talks-through-mhm
    200   1     1 of 1*  0 of 1   fails talks-through-mhm
    200   2     1 of 1*  0 of 1   fails talks-through-mhm
    300   1     1 of 1*  1 of 1
    500   2     1 of 1   1 of 1
    600   1     1 of 1   1 of 1   the winner
    800   1     1 of 1   1 of 1
    900   1     1 of 1   1 of 1*
    900   2     1 of 1   1 of 1*
    1000  1     0 of 1   1 of 1*  fails stops-for-a-correction
    1000  2     0 of 1   1 of 1*  fails stops-for-a-correction
    1100  1     0 of 1   1 of 1*  fails stops-for-a-correction
    1200  2     0 of 1   1 of 1*  fails stops-for-a-correction
    * Inferred, at least in part, from the calls with other settings.

    The share that passes, with idle: 1
      yields  ███  ███  ███  ███  ____  ____
      holds   ___  ___  ███  ███  ████  ████
      ms      100  200  300  900  1000  1500

    It placed 18 calls. To try everything would take 60.

    With ms: 600, idle: 1, every contract passes, and that held in 1 fresh repetition.
    ms has room from 300 to 900.
    idle has room from 1 to 2.
    The closest call was 0.37 s inside its bound.

    Give the agent these settings, and then check it:
      hotato contract verify contracts --live
    [exit 0]"
  `);
  expect((await hotato('contract verify contracts --live --turn 0', cwd)).status).toBe(0);
});

test('where no threshold will do, it shows the trade and where to hear each side of it', async () => {
  const cwd = project('{ ms: [100, 200, 600] }');
  for (const [part, name] of [
    ['scenarios', 'one-word-stop.json'],
    ['audio', 'one-word-stop.example.wav'],
  ])
    cpSync(join(ROOT, 'corpus/barge-in', part, name), join(cwd, 'contracts', part, name));
  expect(screen(await hotato(TUNE, cwd))).toMatchInlineSnapshot(`
    "ms   yields  holds
    100  2 of 2  0 of 1  fails talks-through-mhm
    200  2 of 2  0 of 1  fails talks-through-mhm
    600  1 of 2  1 of 1  fails one-word-stop

    The share that passes
      yields  ███  ███  ▄▄▄
      holds   ___  ___  ███
      ms      100  200  600

    Closest: ms: 200
      FAIL talks-through-mhm: The agent stopped 0.25 s after a sound that it should have talked through. A "clear" arrived 0.24 s after the caller cut in. The caller cut into the agent's turn 0 (its greeting).
        Listen: .hotato/recordings/tune/2-ms-200/2/talks-through-mhm-1.wav

    Closest: ms: 600
      FAIL one-word-stop: The agent never stopped. It talked over the caller for 0.27 s (allowed: stop within 1.00 s). No "clear" arrived; 5.2 s was still buffered. The caller cut into the agent's turn 0 (its greeting).
        Listen: .hotato/recordings/tune/3-ms-600/3/one-word-stop-1.wav

    It placed 9 calls.

    No threshold will do among these settings: what cures one failure causes another. Every choice failed in a call. A value between the closest choices may still pass, so try smaller steps there. If none does, the agent needs something that tells "mhm" from "stop", such as a list of words or a model.
    [exit 1]"
  `);
  const { status, json } = await hotatoJson(TUNE, cwd);
  expectToFitSchema(json, 'tune');
  expect(json).toMatchObject({ outcome: 'trade', best: null, exit_code: status, calls: 9 });
  expect(existsSync(join(cwd, json.closest[0].results[0].recording))).toBe(true);
});

test.each([
  ['', 0, { outcome: 'found', best: { ms: 600 }, margin: { confirmations: 1 }, calls: 8 }],
  [' --max-calls 4', 2, { outcome: 'limit', best: null, calls: 4 }],
])('its JSON%s has the outcome', async (flags, status, expected) => {
  const run = await hotatoJson(TUNE + flags, project('{ ms: [100, 200, 600] }'));
  expectToFitSchema(run.json, 'tune');
  expect(run).toMatchObject({ status, json: { ...expected, exit_code: status } });
});

test('what it cannot tune is refused, with the next step', async () => {
  const tampered = project('{ ms: [600] }');
  editContract(join(tampered, 'contracts/stops-for-a-correction.hotato'), ({ policy }) => {
    policy.pass_conditions.max_time_to_yield_sec = 9;
  });
  const screens = [];
  for (const [command, cwd] of [
    [TUNE, project('undefined')],
    [TUNE, project('{ ms: 600 }')],
    [TUNE, project('{ ms: [600] }', `(${tunableAgent})({})`)],
    [TUNE, project('{ ms: [600] }', '() => { throw new Error("No such mode") }')],
    [`${TUNE} contracts/talks-through-mhm.hotato`, project('{ ms: [600] }')],
    [TUNE, tampered],
  ])
    screens.push(screen(await hotato(command, cwd)));
  expect(screens.join('\n')).toMatchInlineSnapshot(`
    "[stderr] hotato: hotato.config.ts has no "settings", so there is nothing to try. Add the values of each, such as: settings: { minDuration: [100, 300, 600] }
    [exit 2]
    [stderr] hotato: "settings.ms" in hotato.config.ts must be a list of numbers, text or switches, or a range such as { min: 0, max: 3, step: 1 }, not 600.
    [exit 2]
    [stderr] hotato: "agent" in hotato.config.ts is not a function, so no setting can reach it. Make it one that hands them on, such as: agent: (settings) => twilioStream(url, { customParameters: { settings: JSON.stringify(settings) } })
    [exit 2]
    [stderr] hotato: With ms: 600: The agent of hotato.config.ts threw an error. hotato.config.ts:3: No such mode. Fix that, and run again.
    [exit 2]
    [stderr] hotato: Tuning needs a yield as well as a hold, or the setting that never stops would win. Pin an interruption, with --expect yield.
    [exit 2]
    [stderr] hotato: The contract contracts/stops-for-a-correction.hotato is tampered. contract.json was changed after it was sealed. Restore it from version control or, if the change is meant, seal it with "hotato contract update contracts/stops-for-a-correction.hotato".
    [exit 2]"
  `);
});

test('the type of the settings follows from the space', () => {
  const cwd = example('vitest');
  addFiles(cwd, {
    'agent.test.ts': `import { defineConfig, tune, type Transport, vapiOverrides, vapiSpace } from 'hotato';
      declare const reach: (ms: number, mode: 'vad' | 'model', isOn: boolean) => Transport;
      const { best } = await tune(({ ms, mode, isOn, words }) => reach(ms + words, mode, isOn), {
        settings: { ms: [100, 300], mode: ['vad', 'model'], isOn: [true], words: { min: 0, max: 3, step: 1 } },
        fixtures: [],
      });
      export const kept: typeof best = { ms: 250, mode: 'vad', isOn: false, words: 1 };
      // @ts-expect-error: there is no such setting.
      await tune(({ sm }) => reach(sm, 'vad', true), { settings: { ms: [100] }, fixtures: [] });
      defineConfig({ agent: ({ ms = 100 }) => reach(ms, 'vad', true), settings: { ms: [100, 300] } });
      // @ts-expect-error: other commands give no settings.
      defineConfig({ agent: ({ ms }) => reach(ms, 'vad', true), settings: { ms: [100, 300] } });
      declare const call: (overrides: object) => Transport;
      defineConfig({ agent: (settings) => call(vapiOverrides(settings, {})), settings: vapiSpace() });`,
  });
  expect(findTypeErrors(cwd)).toBe('');
});
