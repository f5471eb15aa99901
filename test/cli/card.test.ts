import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLOURS } from '../../packages/report/src/share/card.js';
import { drawName, measureText, shorten } from '../../packages/report/src/share/text.js';
import { agentLike, answered, deaf, falseStop, holds, mono, quick, slow } from '../support/calls.js';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';

const NAME = 'jane-doe';
const phrase = (id, regex) => ({ id, kind: 'phrase', regex });
const cwd = folderWith({
  [`${NAME}.wav`]: slow,
  [`funnel/${NAME}.wav`]: deaf,
  'funnel/mhm.wav': falseStop,
  [`before/${NAME}.wav`]: deaf,
  [`after/${NAME}.wav`]: quick,
  [`again/${NAME}.wav`]: deaf,
  'late.wav': answered(6),
  'mix.wav': mono,
  'swapped.wav': agentLike,
  'said.json': [{ role: 'agent', text: 'Goodbye, Mrs Quibble' }],
  'checks.json': { version: 1, assertions: [phrase('parts', 'Goodbye'), phrase(NAME, 'Hello, Mrs Quibble')] },
  'figures.json': { candidates: [{ t_sec: 61, durations: { overlap_sec: 2.4 }, source: `${NAME}.wav` }] },
});
contractWith({ parent: cwd, id: NAME, stopAfter: null });
await hotato('plan funnel', cwd);
await hotato('verify --before before --after after --out verify.json', cwd);
addFiles(cwd, {
  'failed.json': (await hotato('assert run --assertions checks.json --transcript said.json --format json', cwd)).stdout,
});
const readSaved = (name) => JSON.parse(readFileSync(join(cwd, name), 'utf8'));

/** What a reader sees, less the axis and the flags. It throws unless the card is XML. */
function readWords(svg) {
  const collect = (node) => (node.name === 'text' ? [node] : (node.children ?? []).flatMap(collect));
  const texts = collect(parseXml(svg)).filter(({ attributes }) => !/tick|flag/.test(attributes.class ?? ''));
  return texts.map(({ children }) => children.map(({ text }) => text).join(' '));
}

const INPUTS = [
  `${NAME}.wav#1`,
  'figures.json#1',
  'hotato-fixplan.json',
  'verify.json',
  `${NAME}.hotato`,
  'failed.json',
];

test('each card says what was measured, and what that rests on', async () => {
  const said = [];
  for (const input of [...INPUTS, 'funnel/mhm.wav#1', 'late.wav#1'])
    said.push(readWords((await hotato(`card ${input}`, cwd)).stdout).join(' | '));
  expect(said.join('\n')).toMatchInlineSnapshot(`
    "hotato A moment of a call | barge-in | The agent took 1.51 s to stop | By default, an agent should stop within 1.00 s when the caller cuts in. | caller | agent | Measured in one recording. Nobody has said yet what the agent should have done.
    hotato A moment of a call | overlap | Caller and agent spoke at once for 2.40 s | It begins at 01:01.00 of the call. Nobody has said yet whether it was a fault. | caller | agent | From saved figures, and not from the audio: the speech around the moment is not drawn.
    hotato Fix plan | Do not tune | One threshold is pulled both ways | Turning it to cure either failure is likely to make the other worse. | 1 false stop | It stopped, and should have talked on. | needs it less sensitive | 1 missed interruption | It talked on, and should have stopped. | needs it more sensitive | the threshold | From one saved run, in which the agent failed both ways. No other setting was tried.
    hotato Before and after | Improved | 1 of 1 failing check now passes | Nothing got worse in the 1 check compared. That is too few to show a trend. | Before | 0 of 1 pass | After | 1 of 1 pass | Stops when interrupted | 1 of 1 | Talks on through “mhm” | not checked | Talk-over, median | 2.33 s → 0.44 s | From a saved comparison. The gain came with the change, which need not be its cause.
    hotato Contract | Fail | The agent talked over the caller for 2.33 s | The agent must stop within 1.00 s when the caller cuts in. | caller | agent | Measured again in the stored recording, which shows the agent as it was then. Its seal holds.
    hotato Conversation test | Fail | The call failed 1 of 2 checks | It passed 1 other. | What was said | Fail | What was said | Pass | From the saved result of one call. What was said in it is left out.
    hotato A moment of a call | false-stop | The agent broke off for a sound of 0.28 s | That is a fault if the sound was “mhm”, and right if it was “stop”. | caller | agent | Measured in one recording. Nobody has said yet what the agent should have done.
    hotato A moment of a call | dead-air | The caller waited 6.00 s for an answer | By default, an agent should answer within 2.00 s, with at most 0.50 s of talk-over. | caller | agent | Measured in one recording. Nobody has said yet what the agent should have done."
  `);
});

test.each(INPUTS)('the card of %s stands alone, is the same each time, and names nothing unasked', async (input) => {
  const { json } = await hotatoJson(`card ${input} --out card.svg`, cwd);
  expectToFitSchema(json, 'card');
  expect(readFileSync(join(cwd, 'card.svg'), 'utf8')).toBe(json.svg);
  expect((await hotato(`card ${join(cwd, input)}`, cwd)).stdout).toBe(json.svg);
  expect(parseXml(json.svg).root.attributes).toMatchObject({ width: '1200', height: '630' });
  expect(json.svg).not.toMatch(/href|url\(|@import|<script|<image|jane|Quibble|project-/);
  const named = (await hotato(`card ${input} --include-identifiers`, cwd)).stdout;
  expect(readWords(named).join()).toContain(NAME);
  expect(named).not.toContain('Quibble');
});

test("a moment has both parties' speech, and a saved one has the same card", async () => {
  const { stdout } = await hotato(`card ${NAME}.wav#1`, cwd);
  for (const role of ['caller', 'agent'])
    expect(stdout).toMatch(new RegExp(`<g class="${role}">\\n.*\\n<g class="speech ">.*<path d="M\\d`));
  const { id } = (await hotatoJson(`autopsy ${NAME}.wav`, cwd)).json;
  await hotato(`investigate ${NAME}.wav --state state.json`, cwd);
  for (const what of [id, 'state.json']) expect((await hotato(`card ${what}#1`, cwd)).stdout).toBe(stdout);
});

test('any name stays text, and fits', () => {
  const anyText = fc.string({
    unit: fc.oneof(fc.constantFrom(...'<&"]>W\uffff\ud800\0'), fc.string({ unit: 'binary' })),
  });
  const font = { size: 18 };
  fc.assert(
    fc.property(anyText, (name) => {
      const drawn = drawName(name, { ...font, x: 0, y: 0, width: 200 }).pieces.join('');
      expect(readWords(drawn)).toEqual([shorten(name, font, 200)]);
      expect(measureText(shorten(name, font, 200), font)).toBeLessThanOrEqual(200);
    }),
    { seed: 1 },
  );
});

test("its colours are the reports'", () => {
  const [light] = readFileSync(join(ROOT, 'packages/report/src/html/browser/colours.css'), 'utf8').split('@media');
  for (const [name, colour] of Object.entries(COLOURS)) expect(light).toContain(`--${name}: ${colour};`);
});

test.each([
  ['a regression', ({ per_fixture: rows }) => rows.push({ ...rows[0], result: 'regressed' }), '1 check got worse'],
  ['a dropped check', ({ unpaired }) => unpaired.only_before.push('hold'), 'It drops 1 check'],
  ['a policy that failed', (saved) => Object.assign(saved, { policy: { passed: false } }), 'its policy'],
  ['too few calls for --min-n', (saved) => Object.assign(saved, { exit_code: 2 }), 'no verdict'],
  ['a new check that fails', (saved) => Object.assign(saved, { exit_code: 1 }), 'would not show'],
  ['the same audio twice', ({ per_fixture: [row] }) => Object.assign(row.after, row.before), 'a new call'],
  ['a word for a number', ({ per_fixture: [row] }) => Object.assign(row.after, { talk_over_sec: 'x' }), 'edited.json:'],
])('a comparison with %s gets no card', async (_, edit, message) => {
  const saved = readSaved('verify.json');
  edit(saved);
  addFiles(cwd, { 'edited.json': saved });
  expect(await hotato('card edited.json', cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('a comparison that fixed only a part says so, and a trial has a card only if it improved', async () => {
  addFiles(cwd, { 'old/a.wav': deaf, 'new/a.wav': quick, 'old/b.wav': falseStop, 'new/b.wav': holds });
  addFiles(cwd, { 'old/c.wav': answered(4), 'new/c.wav': answered(3) });
  await hotato('verify --before old --after new --out partial.json', cwd);
  expect(readWords((await hotato('card partial.json', cwd)).stdout).slice(1, 4)).toMatchInlineSnapshot(`
    [
      "Partly fixed",
      "2 of 3 failing checks now pass",
      "1 still fails. Nothing got worse in the 3 checks compared.",
    ]
  `);
  for (const [verdict, status] of Object.entries({ improved: 0, inconclusive: 2 })) {
    addFiles(cwd, { 'trial.json': { kind: 'fix-trial', verdict, verify: readSaved('verify.json') } });
    expect((await hotato('card trial.json', cwd)).status).toBe(status);
  }
});

test('what cannot be shown truthfully is refused, and nothing is written', async () => {
  editContract(contractWith({ parent: cwd, id: 'edited', stopAfter: 1.5 }), ({ policy }) => {
    policy.pass_conditions.max_time_to_yield_sec = 5;
  });
  await hotato('verify --before after --after before --out worse.json', cwd);
  await hotato('verify --before before --after again --out same.json', cwd);
  await hotato('plan before --out step.json', cwd);
  addFiles(cwd, { 'passed.json': { schema: 'assert.v1', results: [{ id: 'a', kind: 'phrase', status: 'PASS' }] } });
  const refusals = [];
  for (const input of 'edited.hotato worse.json same.json step.json passed.json mix.wav#1 swapped.wav#1 said.json'.split(
    ' ',
  )) {
    const { status, stderr } = await hotato(`card ${input} --out refused.svg`, cwd);
    refusals.push(`${status} ${stderr}`);
  }
  expect(refusals.join('')).toMatchInlineSnapshot(`
    "2 hotato: edited.hotato cannot be trusted, so it gets no card. contract.json was changed after it was sealed. Restore it from version control or, if the change is meant, seal it with "hotato contract update edited.hotato".
    2 hotato: worse.json gets no card. 1 check got worse. Only a comparison that improved has one: see "hotato verify --help".
    2 hotato: same.json gets no card. It fixed nothing. Only a comparison that improved has one: see "hotato verify --help".
    2 hotato: step.json gets no card. A plan has one only if it shows both a missed interruption and a false stop. Make the change, and name the JSON of "verify".
    2 hotato: passed.json gets no card. Only a test that failed has one. To show a gain, name the JSON of "verify".
    2 hotato: mix.wav#1 gets no card. A mono mix does not show who speaks. Export one party on each channel.
    2 hotato: The channels of swapped.wav look swapped. Listen, run "hotato investigate FILE" with --confirm-channels or the right --caller-channel, and name a moment of that.
    2 hotato: said.json is nothing that has a card. Name a moment such as call.wav#1, a contract, a plan, or the JSON of "verify", "fix trial", "test run" or "assert run".
    "
  `);
  expect(existsSync(join(cwd, 'refused.svg'))).toBe(false);
});

test('--out replaces only a card', async () => {
  addFiles(cwd, { 'logo.svg': '<svg/>' });
  for (const out of ['logo.svg', 'card.png'])
    expect((await hotato(`card verify.json --out ${out}`, cwd)).status).toBe(2);
  expect(readFileSync(join(cwd, 'logo.svg'), 'utf8')).toBe('<svg/>');
});
