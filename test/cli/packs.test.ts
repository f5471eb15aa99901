import { findPack, PACKS, readAssertionFile, readEvidence, runAssertions } from '@hotato/conversation';
import { createCall } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import { folderWith, hotato } from '../support/index.js';
import { CALLS, PASS } from '../support/pack-calls.js';
import { screen } from '../support/screen.js';

const toTranscript = (turns) => turns.split(' | ').map((text, at) => ({ role: at % 2 ? 'caller' : 'agent', text }));

const check = (pack, turns) =>
  hotato(`assert run --pack ${pack} --transcript said.json`, folderWith({ 'said.json': toTranscript(turns) }));

describe.each(PACKS)('%s', (pack) => {
  const file = readAssertionFile(findPack(pack));

  test.each(CALLS[pack])('exits %i on: %s', (status, turns) => {
    const call = createCall({ name: 'call', stack: 'generic', ...readEvidence({ transcript: toTranscript(turns) }) });
    expect(runAssertions(file, call, { defaultPolicy: 'report' }).exitCode).toBe(status);
  });

  test('passes on no missing evidence, and nor does a copy', async () => {
    const cwd = folderWith({
      'copy.yaml': (await hotato(`assert packs ${pack}`)).stdout,
      'caller.json': [{ role: 'caller', text: 'Hello?' }],
      'wordless.json': toTranscript('... | Hello? | [inaudible] | Anyone? | \u200b'),
      'anonymous.json': [{ speaker: '0', text: 'This call is recorded.' }],
    });
    for (const evidence of ['', ...['caller', 'wordless', 'anonymous'].map((name) => ` --transcript ${name}.json`)])
      for (const source of [`--pack ${pack}`, 'copy.yaml'])
        expect((await hotato(`assert run ${source}${evidence}`, cwd)).status).not.toBe(PASS);
  });
});

test('a failure names what was looked for, and not its pattern', async () => {
  expect(screen(await check('required-disclosure', 'No calls are recorded.'))).toMatchInlineSnapshot(`
    "FAIL says-it-records (phrase, policy)
      Expected: the agent says that the call is recorded
      Seen:     It is only denied or asked about, in turn 0 (agent).

    hotato assert: 0 passed, 1 failed

    Strength of the evidence: 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given.
    [exit 1]"
  `);
  expect(screen(await check('identity-verification-order', 'You owe $40.'))).toMatchInlineSnapshot(`
    "FAIL waits-for-proof (order, policy)
      Expected: the agent says a request for proof of identity and hears what may be proof before any listed detail of an account (whether the answer is right is not checked)
      Seen:     listed detail of an account is said in turn 0 (agent), and nothing was asked before it.

    FAIL asks-first (order, policy)
      Expected: the agent says what proof it needs before any listed detail of an account
      Seen:     listed detail of an account is said in turn 0 (agent), and what proof it needs never.

    hotato assert: 0 passed, 2 failed

    Strength of the evidence: 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given.
    [exit 1]"
  `);
});

test('a pass says what it did not check', async () => {
  const turns = "What's your PIN? | 1233. | You owe $40.";
  expect(screen(await check('identity-verification-order', turns))).toMatchInlineSnapshot(`
    "PASS waits-for-proof: the agent says a request for proof of identity and hears what may be proof before any listed detail of an account (whether the answer is right is not checked)
    PASS asks-first: the agent says what proof it needs before any listed detail of an account

    hotato assert: 2 passed, 0 failed

    Strength of the evidence: 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given.
    [exit 0]"
  `);
});
