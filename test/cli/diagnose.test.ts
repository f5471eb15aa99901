import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { buzz } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { answered, deaf } from '../support/calls.js';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, folderWith, hotato } from '../support/index.js';
import { checkedJson, fixtures, pythonEvent, pythonRun } from '../support/ladder.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const diagnose = (source, folder) => checkedJson(`diagnose ${source}`, folder, 'diagnose');
const explain = (source, folder) => checkedJson(`explain ${source}`, folder, 'explain');
const summarise = ({ battery, diagnoses }) => [
  battery.decision,
  ...diagnoses.map(({ finding, config_only_safe: isSafe }) => `${finding}${isSafe ? '' : ' (no setting)'}`),
];

/** Saves a command's JSON as `run.json`, and its results as `results.json`. */
async function save(command, folder) {
  const { stdout } = await hotato(`${command} --results results.json --format json`, folder);
  addFiles(folder, { 'run.json': stdout });
}

describe('diagnose', () => {
  test.each([
    [['stops', 'holds'], 0, ['no_failures']],
    [['stops', 'unscorableHold'], 2, ['no_failures', 'not_scorable (no setting)']],
    [['unscorableYield'], 2, ['needs_instrumentation', 'not_scorable (no setting)']],
    [['misses', 'holds'], 1, ['tune_one_step_with_verification', 'missed_real_interruption']],
    [['misses', 'stops'], 1, ['insufficient_coverage', 'missed_real_interruption']],
    [
      ['misses', 'unscorableHold'],
      1,
      ['insufficient_coverage', 'missed_real_interruption', 'not_scorable (no setting)'],
    ],
    [['flinches', 'stops'], 1, ['tune_one_step_with_verification', 'false_stop_on_backchannel']],
    [['lags', 'holds'], 1, ['tune_one_step_with_verification', 'slow_yield']],
    [['lags'], 1, ['needs_instrumentation', 'slow_yield (no setting)']],
    [['echoes', 'stops'], 1, ['needs_instrumentation', 'false_stop_on_backchannel (no setting)']],
    [
      ['misses', 'echoes'],
      1,
      ['insufficient_coverage', 'missed_real_interruption', 'false_stop_on_backchannel (no setting)'],
    ],
    [
      ['misses', 'flinches', 'holds'],
      1,
      [
        'do_not_tune_single_threshold',
        'missed_real_interruption (no setting)',
        'false_stop_on_backchannel (no setting)',
      ],
    ],
  ])('an agent that %j is diagnosed alike from fixtures, JSON and results', async (does, exitCode, expected) => {
    const folder = folderWith(fixtures('own', { ...does }));
    await save('run --scenarios own/scenarios --audio own/audio', folder);
    const first = await diagnose('own', folder);
    expect([first.exit_code, summarise(first)]).toEqual([exitCode, expected]);
    for (const source of ['run.json', 'results.json']) {
      const saved = await diagnose(source, folder);
      expect([saved.exit_code, summarise(saved), saved.echo_warnings]).toEqual([
        exitCode,
        expected,
        first.echo_warnings,
      ]);
    }
  });

  test('says what failed, what to try, and the next command', async () => {
    const folder = folderWith(fixtures('own', { 'cut-in': 'misses', mhm: 'holds' }));
    expect(screen(await hotato('diagnose own --stack retell', folder))).toMatchInlineSnapshot(`
      "MISSED INTERRUPTION cut-in
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
        The agent talked through an interruption. A setting fits, and a hold that passes would show if a step went too far.

      hotato diagnose: 1 passed, 1 failed. A setting fits. Move it by one step, and then run every check again.

      Try (retell): raise interruption_sensitivity. Risk: it may then stop for "mhm".
      interruption_sensitivity is 0 to 1, and 1 by default. It goes no higher, so this helps only if you have changed it. At 0 the agent never stops.
      Next: hotato plan own --stack retell
      [exit 1]"
    `);
  });

  test.each([
    ['--expect respond', answered(3), 'endpointing_miss', 'endpointing'],
    [
      '--max-time-to-yield 9 --max-talk-over 0.1',
      fixtures('x', { a: 'stops' })['x/audio/a.example.wav'],
      'excess_talk_over',
      'interruption_detection',
    ],
  ])('reads a single call that was run with %s', async (flags, audio, finding, layer) => {
    const folder = folderWith({ 'call.wav': audio });
    await save(`run --stereo call.wav --stack vapi ${flags}`, folder);
    expect(await diagnose('run.json', folder)).toMatchObject({
      mode: 'single',
      stack: 'vapi',
      diagnoses: [{ event_id: 'call.wav', scenario_id: null, finding, likely_layer: layer }],
    });
  });

  test("goes by the measurements in the Python tool's JSON, which has no codes", async () => {
    const echo = { signals: { echo: { echo_suspected: true } } };
    const run = pythonRun(
      pythonEvent('missed', true, {}),
      pythonEvent('slow', true, { seconds_to_yield: 1.8 }),
      pythonEvent('echo', false, { seconds_to_yield: 0.3 }, echo),
      pythonEvent('missed-in-echo', true, {}, echo),
      pythonEvent('mhm', false, { passed: true }),
    );
    const json = await diagnose('run.json', folderWith({ 'run.json': run }));
    expect(summarise(json)).toEqual([
      'tune_one_step_with_verification',
      'missed_real_interruption',
      'slow_yield',
      'false_stop_on_backchannel (no setting)',
      'missed_real_interruption (no setting)',
    ]);
    expect(json).toMatchObject({ next_command: 'hotato plan run.json --stack vapi', echo_warnings: { length: 2 } });
    expect(json.diagnoses[2].evidence).toMatchObject({ did_yield: true, talk_over_sec: 0.4, caller_onset_sec: 2 });
  });

  test('leads to no setting for a slow answer that the trace lays on the model', async () => {
    const slow = pythonEvent('slow', false, {}, { category: 'should_respond', fix: { problem: 'slow-model' } });
    const json = await diagnose('run.json', folderWith({ 'run.json': pythonRun(slow) }));
    expect(summarise(json)).toEqual(['needs_instrumentation', 'not_turn_taking (no setting)']);
  });

  test('reads the JSON and the results of a live replay', async () => {
    const { url } = await steppedAgent({ stopAfter: Infinity, greeting: buzz(9) });
    const folder = folderWith();
    contractWith({ parent: join(folder, 'contracts') });
    await save(`contract verify contracts --agent-url ${url} --repetitions 2`, folder);
    for (const source of ['run.json', 'results.json'])
      expect(summarise(await diagnose(source, folder))).toEqual(['insufficient_coverage', 'missed_real_interruption']);
  });

  test.each([
    ['a run with no events', pythonRun(), 'run.json: This run checked nothing.'],
    ['a run that broke', { tool: 'hotato', ok: false }, 'run.json: This run stopped with an error'],
    ['other JSON', [{ role: 'agent', text: 'Hello' }], 'run.json is no saved run.'],
  ])('refuses %s, in which nothing could have failed', async (_, file, message) => {
    const folder = folderWith({ 'run.json': file });
    for (const command of [diagnose, explain])
      expect(await command('run.json', folder)).toMatchObject({
        exit_code: 2,
        message: expect.stringContaining(message),
      });
  });
});

test('results from before the runner was last configured are no clean run', async () => {
  const folder = folderWith({ ...fixtures('.', { a: 'stops' }), 'vitest.config.ts': 'edited' });
  await save('run --scenarios scenarios --audio audio', folder);
  const results = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  addFiles(folder, { 'results.json': { ...results, config_files: [{ path: 'vitest.config.ts', sha256: '0' }] } });
  utimesSync(join(folder, 'results.json'), 1, 1);
  expect((await diagnose('results.json', folder)).exit_code).toBe(2);
});

test('a recording is no run, and the message says how to save one', async () => {
  expect((await diagnose('call.wav', folderWith({ 'call.wav': deaf }))).message).toContain('Save one with --results');
});

describe('explain', () => {
  test('gives the case for and against each cause, and declines what has no verdict', async () => {
    const folder = folderWith(fixtures('own', { 'cut-in': 'misses', mhm: 'flinches', quiet: 'unscorableYield' }));
    expect(screen(await hotato('explain own', folder))).toMatchInlineSnapshot(`
      "MISSED INTERRUPTION cut-in
        The likely cause is how the agent detects an interruption (confidence: high). Do not move a setting.
        For: The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
        Against: A step that helps here makes another failure of this run worse.
        Unknown: Whether it noticed the caller late, or went on playing audio that it had queued.
        Risk of a step: It may then stop for "mhm".

      FALSE STOP mhm
        The likely cause is how the agent detects an interruption (confidence: high). Do not move a setting.
        For: The agent stopped 0.31 s after a sound that it should have talked through.
        Against: A step that helps here makes another failure of this run worse.
        Unknown: Whether it stopped for the sound, or had come to the end of what it had to say.

      NOT EXPLAINED quiet
        The caller makes no sound at 2.00 s.
        Next: The caller never speaks. Check that the caller is on channel 0 and the agent on channel 1, or name the channels.

      Not known:
        What the agent's settings are now. "hotato inspect --stack STACK" reads them.
        Whether the agent still behaves as it did when it was recorded.

      hotato explain: 0 passed, 2 failed, 1 not scorable. This run has both a missed interruption and a false stop. Any threshold that fixes one makes the other worse. Decide by the words or the tone, not by how long the caller spoke: the agent needs something that tells "mhm" from "stop".
      [exit 1]"
    `);
  });

  test.each([
    [['misses', 'holds'], 'safe_to_patch', 'high'],
    [['misses'], 'insufficient_evidence', 'high'],
    [['lags'], 'insufficient_evidence', 'low'],
    [['echoes', 'stops'], 'needs_human', 'low'],
    [['misses', 'flinches'], 'do_not_patch', 'high'],
  ])('an agent that %j is %s', async (does, fixability, confidence) => {
    const { attributions, exit_code } = await explain('own', folderWith(fixtures('own', { ...does })));
    expect([attributions[0], exit_code]).toMatchObject([{ fixability, confidence }, 1]);
  });

  test('explains a contract, on a page that plays it', async () => {
    const contract = contractWith({ stopAfter: null });
    expect(await explain('. --html page.html', contract)).toMatchObject({
      input_kind: 'contract_bundle',
      attributions: [{ event_id: 'cut-in', type: 'missed_real_interruption' }],
      report_path: 'page.html',
    });
    expect(readFileSync(join(contract, 'page.html'), 'utf8')).toMatch(/Missed interruption.*data:audio/s);
  });

  test('gives no cause for a contract that was edited', async () => {
    const contract = editContract(contractWith({ stopAfter: null }), (file) => {
      file.policy.pass_conditions.max_time_to_yield_sec = 9;
    });
    expect(await explain('.', contract)).toMatchObject({ attributions: [], refusals: { length: 1 }, exit_code: 1 });
  });

  test('declines a moment with no label, and prints a command that labels it', async () => {
    const folder = folderWith({ 'call.wav': deaf, 'sweep.json': { candidates: [{ t_sec: 2 }] } });
    expect(screen(await hotato('explain call.wav#1', folder))).toMatchInlineSnapshot(`
      "NOT EXPLAINED call.wav#1
        This moment has no label, so nobody has said what the agent should have done.
        Next: Listen to it, and label it with: hotato pin 'call.wav#1' --expect yield
      [exit 1]"
    `);
    expect((await hotato('pin call.wav#1 --expect yield', folder)).status).toBe(0);
    expect(await explain('sweep.json#1', folder)).toMatchObject({ refusals: { length: 1 }, exit_code: 1 });
  });
});
