import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { PLATFORMS, STACKS } from '@hotato/core';
import { expect, test } from 'vitest';
import { deaf, falseStop, holds, mono, quick, slow } from '../support/calls.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson, YIELD_LABEL } from '../support/index.js';
import { screen } from '../support/screen.js';

const HOLD = { id: 'mhm', category: 'should_not_yield', caller_onset_sec: 2, expected: { yield: false } };
const cwd = folderWith({
  'labels/cut-in.json': YIELD_LABEL,
  'labels/mhm.json': HOLD,
  'labels/again.json': { ...YIELD_LABEL, id: 'again' },
  'a/cut-in.wav': quick,
  'a/mhm.stereo.wav': falseStop,
  'a/agian.wav': quick,
  'b/cut-in.example.wav': slow,
  'b/mhm.wav': holds,
  'b/again.wav': deaf,
  'part/cut-in.wav': quick,
  'mixed/cut-in.wav': mono,
  'twice/cut-in.wav': quick,
  'twice/cut-in.stereo.wav': deaf,
  'bundled/hard-interruption.wav': quick,
});
const measure = (folder, stack = 'vapi') => `benchmark --stack ${stack} --scenarios labels --recordings ${folder}`;

test('it scores the scenarios that have a recording, lists the rest, and gates only when asked', async () => {
  const run = await hotato(measure('a'), cwd);
  expect(screen(run).split('\n\n').slice(-5).join('\n\n')).toMatchInlineSnapshot(`
    "hotato suite benchmark: 1 passed, 1 failed

    Recorded on vapi: 2 of 3 scenarios.

    These have no recording, and were not measured:
      again

    These recordings have no scenario's name:
      agian.wav

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 0]"
  `);
  const gate = (folder) => hotato(`${measure(folder)} --fail-on-regression`, cwd);
  expect([(await gate('b')).status, (await gate('part')).status]).toEqual([1, 0]);
  expect(await gate('a')).toMatchObject({ status: 2, stderr: expect.stringContaining('agian.wav has no scenario') });
  expect((await gate('twice --suffix .stereo.wav')).status).toBe(1);
});

test("its JSON is run's, and names neither the machine nor a place on it", async () => {
  const whole = `benchmark --stack retell --scenarios ${join(cwd, 'labels')} --recordings ${join(cwd, 'b')} --out whole.json`;
  const { json } = await hotatoJson(whole, cwd);
  expectToFitSchema(json, 'benchmark');
  expect(json.scenarios).toEqual({ total: 3, captured: 3, not_captured: [], unmatched_recordings: [] });
  const saved = readFileSync(join(cwd, 'whole.json'), 'utf8');
  expect(JSON.parse(saved)).toEqual(json);
  for (const secret of [cwd, `"${hostname()}"`]) expect(saved).not.toContain(secret);

  addFiles(cwd, { 'run/cut-in.example.wav': slow, 'run/mhm.example.wav': holds, 'run/again.example.wav': deaf });
  const { events } = (await hotatoJson('run --scenarios labels --audio run --stack retell', cwd)).json;
  expect(json.events.map(({ verdict }) => verdict)).toEqual(events.map(({ verdict }) => verdict));
});

test('it takes every stack, and the bundled scenarios by default', async () => {
  for (const stack of new Set([...STACKS, ...PLATFORMS]))
    expect((await hotatoJson(`benchmark --stack ${stack} --recordings bundled`, cwd)).json).toMatchObject({
      provenance: { stack, scenario_source: 'bundled' },
      scenarios: { captured: 1, not_captured: expect.arrayContaining(['backchannel']) },
    });
});

test('measuring nothing is no pass, and leaves no earlier result behind', async () => {
  await hotato(`${measure('a')} --out stale.json`, cwd);
  expect(screen(await hotato(`${measure('labels')} --out stale.json`, cwd))).toMatchInlineSnapshot(`
    "[stderr] hotato: labels has no recording of any scenario, so nothing was measured. Name each for its scenario, as in again.wav. The scenarios are: again, cut-in, mhm.
    [exit 2]"
  `);
  expect((await hotato('benchmark compare stale.json stale.json', cwd)).status).toBe(2);
  expect((await hotato(measure('mixed'), cwd)).status).toBe(2);
  expect((await hotato(measure('twice'), cwd)).stderr).toContain('two recordings of cut-in');
});

test('compare sets the shared scenarios side by side, takes no difference across other terms, and never gates', async () => {
  await hotato(`${measure('a')} --out vapi.json`, cwd);
  await hotato(`${measure('b', 'retell')} --out retell.json`, cwd);
  const lenient = { ...YIELD_LABEL, expected: { yield: true, max_time_to_yield_sec: 2 } };
  addFiles(cwd, { 'loose/cut-in.json': lenient, 'loose/mhm.json': HOLD, 'c/cut-in.wav': slow, 'c/mhm.wav': falseStop });
  await hotato('benchmark --stack twilio --scenarios loose --recordings c --out @c|.json', cwd);
  const command = 'benchmark compare vapi.json retell.json @c|.json';
  const run = await hotato(`${command} --out table.md`, cwd);
  expect(screen(run).replaceAll('\u200b', '·')).toMatchInlineSnapshot(`
    "# Benchmark comparison

    The runs share 2 scenarios. Differences are from vapi.json. Each figure is of one recording, and ranks no platform.

    ## Yield

    | Scenario | Should | vapi.json | retell.json | @·c&#x7c;.json |
    | --- | --- | --- | --- | --- |
    | cut-in | yield | stopped, PASS | stopped, FAIL | stopped, PASS (not compared) |
    | mhm | hold | stopped, FAIL | talked on, PASS | stopped, FAIL |

    ## Talk-over

    | Scenario | Should | vapi.json | retell.json | @·c&#x7c;.json |
    | --- | --- | --- | --- | --- |
    | cut-in | yield | 0.44 s | 1.51 s (+1.07 s) | 1.51 s (not compared) |
    | mhm | hold | 0.28 s | 0.28 s (+0.00 s) | 0.28 s (+0.00 s) |

    ## Time to yield

    | Scenario | Should | vapi.json | retell.json | @·c&#x7c;.json |
    | --- | --- | --- | --- | --- |
    | cut-in | yield | 0.44 s | 1.51 s (+1.07 s) | 1.51 s (not compared) |
    | mhm | hold | 0.44 s | never | 0.44 s (+0.00 s) |

    ## Notes

    - In @·c&#x7c;.json, cut-in: It was judged on other terms than in the first run. The bound on time to yield rose from 1.00 s to 2.00 s.
    - In @·c&#x7c;.json, mhm: It is the same recording as in the first run.

    ## Not in every run

    These are left out: again.
    [exit 0]"
  `);
  expect(readFileSync(join(cwd, 'table.md'), 'utf8')).toBe(run.stdout);
  const { json } = await hotatoJson(command, cwd);
  expectToFitSchema(json, 'benchmark-compare');
  expect(json.scenarios[0].results[2]).toMatchObject({ comparable: false, seconds_to_yield_delta_sec: null });
});

test.each([
  ['own.json', 'two or more'],
  ['own.json bundled.json', 'No scenario is in all'],
  ['own.json own.json --out own.json', 'is also an input'],
  ['own.json labels/mhm.json', 'is no saved run'],
])('compare %s is refused', async (args, message) => {
  await hotato(`${measure('a')} --out own.json`, cwd);
  await hotato('benchmark --stack vapi --recordings bundled --out bundled.json', cwd);
  expect(await hotato(`benchmark compare ${args}`, cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('runs of one name are told apart by their folders, and no more of their paths', async () => {
  for (const folder of ['a', 'b']) await hotato(`${measure(folder)} --out runs/${folder}/run.json`, cwd);
  const { json } = await hotatoJson(`benchmark compare runs/a/run.json ${join(cwd, 'runs/b/run.json')}`, cwd);
  expect(json.runs).toEqual(['a/run.json', 'b/run.json']);
});
