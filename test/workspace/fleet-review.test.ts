import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { findEnd, renderCall } from '@hotato/corpus';
import { redactCall, requireMoment, writeContract } from '@hotato/workspace';
import { describeEachDatabase } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { answered, deaf, falseStop, mono } from '../support/calls.js';
import { fleetIn } from '../support/fleet.js';
import { hotato } from '../support/index.js';

const QUESTION = { clip: 'opening-hours', at: 3 };
const ANSWER = { clip: 'agent-hours', at: findEnd(QUESTION) + 0.8 };
/** The caller is ignored in the agent's second turn, so a replay needs the question to get there. */
const secondTurn = renderCall({
  durationSec: 15,
  caller: [QUESTION, { clip: 'wait-hold-on', at: ANSWER.at + 2 }],
  agent: [{ clip: 'agent-reply', at: 0.2 }, ANSWER],
});

describeEachDatabase('reviewing from the command line', (database) => {
  async function start(files) {
    const project = fleetIn(database, files);
    const { candidates } = await project.json('run --agent support --release v1 --recordings .');
    return { ...project, ids: candidates.map(({ candidate_id }) => candidate_id) };
  }

  test('lists the worst moments across calls, and takes labels, notes and undoing', async () => {
    const { fleet, show, json, ids } = await start({ 'deaf.wav': deaf, 'late.wav': answered(7), 'mix.wav': mono });
    expect(await show('review --limit 2')).toMatchInlineSnapshot(`
      "3 moments to review, 0 labelled and 0 dismissed.

      m-<hash>-1  CRITICAL barge-in at 2.00 s
        deaf.wav, support, v1, 2026-03-02
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
        Decisions: yield, hold, not_a_useful_event, bad_input

      m-<hash>-1  CRITICAL dead-air at 2.92 s
        late.wav, support, v1, 2026-03-02
        The agent took 7.00 s to answer (allowed: 2.00 s).
        Decisions: respond, not_a_useful_event, bad_input

      Listen before you label: hotato serve
      Or label one here: hotato fleet label m-<hash>-1 --decision yield

      For more, add --after <cursor>
      [exit 0]"
    `);
    const [first] = await json('review --limit 1');
    expect(first).toMatchObject({
      candidate_id: ids[0],
      kind: 'barge-in',
      severity: 'critical',
      onset_sec: expect.closeTo(2, 1),
    });
    expect(await json(`review --after ${first.cursor}`)).toMatchObject(
      ids.slice(1).map((id) => ({ candidate_id: id })),
    );

    expect(await show(`label ${ids[0]} --decision yield --reviewer dana`)).toMatchInlineSnapshot(`
      "m-<hash>-1 is labelled yield, by dana.

      Next, make it a contract: hotato fleet contract create --from-candidate m-<hash>-1
      [exit 0]"
    `);
    expect(await show(`label ${ids[0]} --decision bad_input --reviewer lee`)).toMatchInlineSnapshot(`
      "[stderr] hotato: dana has labelled m-<hash>-1 yield. To replace that, add --overrule.
      [exit 2]"
    `);
    await fleet(`label ${ids[0]} --decision bad_input --reviewer lee --overrule`);
    await fleet(['note', ids[0], 'It is a real one.\n\x1b[2J', '--reviewer', 'dana']);
    await fleet('undo --reviewer lee');
    expect(await show(`history ${ids[0]}`)).toMatchInlineSnapshot(`
      "m-<hash>-1  CRITICAL barge-in at 2.00 s
        deaf.wav, support, v1, 2026-03-02
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
        Labelled yield by dana.
        Note: It is a real one. [2J

      History
        <time>  dana  label yield
        <time>  lee   label bad_input (undone)
        <time>  dana  note                      It is a real one. [2J
        <time>  lee   undo bad_input
      [exit 0]"
    `);
  });

  test('does not bring a dismissed moment back, whatever it is examined with', async () => {
    const { fleet, json, ids } = await start({ 'deaf.wav': deaf, 'late.wav': answered(7) });
    await fleet(`label ${ids[0]} --decision not_a_useful_event`);
    for (const line of [
      'ingest .',
      'discover .',
      'discover --threshold wordGapSec=0.05 --threshold speechBelowPeakDb=15',
    ]) {
      expect(await fleet(`${line} --agent support`)).toMatchObject({ status: 0 });
      expect(await json('review')).toMatchObject([{ candidate_id: ids[1] }]);
    }
  });

  test('makes the very contract that pin makes, with its lead-in', async () => {
    const { cwd, fleet, json, ids } = await start({ 'call.wav': secondTurn });
    await hotato('pin call.wav#1 --id cut-in --out pinned', cwd);
    const made = await json(`contract create --from-candidate ${ids[0]} --decision yield --reviewer dana --id cut-in`);
    const read = (folder, part) => readFileSync(join(cwd, folder, 'cut-in.hotato', part));
    for (const part of ['audio/event.wav', 'audio/lead-in.wav'])
      expect(read('contracts', part).equals(read('pinned', part))).toBe(true);
    const { policy, event, label } = JSON.parse(read('pinned', 'contract.json'));
    expect(made.contract).toMatchObject({ policy, event, label, identity: { reviewer: 'dana' } });
    expect(await hotato('contract verify contracts', cwd)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('never stopped'),
    });

    await fleet('contract create --labelled');
    expect(readdirSync(join(cwd, 'contracts'))).toEqual(['cut-in.hotato']);
  });

  test('pins every labelled moment, and tells of a contract whose label has changed', async () => {
    const { cwd, fleet, show, json } = await start({
      'deaf.wav': deaf,
      'late.wav': answered(7),
      'mhm.wav': falseStop,
      'mix.wav': mono,
    });
    expect(await show('contract create --labelled')).toMatchInlineSnapshot(`
      "[stderr] hotato: No such moment is labelled yield, hold or respond. To label some, run: hotato serve
      [exit 2]"
    `);
    const ids = Object.fromEntries(
      (await json('review')).map(({ call_name, candidate_id }) => [call_name.slice(0, -4), candidate_id]),
    );
    for (const [name, decision] of Object.entries({ deaf: 'yield', late: 'respond', mhm: 'hold', mix: 'confirmed' }))
      expect(await fleet(`label ${ids[name]} --decision ${decision}`)).toMatchObject({ status: 0 });
    expect(await show('contract create --labelled')).toMatchInlineSnapshot(`
      "Wrote 3 contracts
        contracts/barge-in-<hash>-1.hotato
        contracts/dead-air-<hash>-1.hotato
        contracts/false-stop-<hash>-1.hotato

      A contract holds a caller's voice, and its lead-in their earlier turns. Listen before you share it.

      Next, commit them, and replay them against your agent: hotato contract verify contracts --agent-url ws://127.0.0.1:3000/media
      [exit 0]"
    `);
    expect((await hotato('contract verify contracts', cwd)).stdout).toContain('3 failed');

    await fleet(`label ${ids.mhm} --decision yield`);
    expect(await show(`undo ${ids.late}`)).toMatchInlineSnapshot(`
      "m-<hash>-1 is back in the queue.

      The contract <project>/contracts/dead-air-<hash>-1.hotato still holds the earlier label. If it should no longer gate a release, delete that folder.
      [exit 0]"
    `);
    expect(await show('contract create --labelled')).toMatchInlineSnapshot(`
      "Wrote no contracts.

      1 contract was there already.

      Not pinned
        m-<hash>-1: Its contract expects a hold, but it is now labelled yield. Add --force to replace the contract.

      No longer labelled. Delete each that should not gate a release
        contracts/dead-air-<hash>-1.hotato
      [exit 2]"
    `);
    const { contracts } = await json('contract create --labelled --force');
    expect(contracts.map(({ status }) => status)).toEqual(['kept', 'written']);
    expect(await json(`history ${ids.mhm}`)).toMatchObject({ candidate: { contract_is_stale: false } });
  });

  test('follows a contract of any name, and only while it is that of the moment', async () => {
    const { cwd, fleet, json, ids } = await start({ 'deaf.wav': deaf, 'mhm.wav': falseStop });
    await fleet(`contract create --from-candidate ${ids[0]} --decision yield --id cut-in --out gate`);
    const { stdout } = await fleet(`label ${ids[0]} --decision hold`);
    const printed = /run: hotato fleet (.*)/.exec(stdout)[1];
    expect(await json(printed)).toMatchObject({ contract: { id: 'cut-in', label: { expected_behavior: 'hold' } } });
    expect(readdirSync(cwd)).not.toContain('contracts');

    renameSync(join(cwd, 'gate'), join(cwd, 'moved'));
    const pinAll = async () =>
      (await json('contract create --labelled --out moved')).contracts.map(({ status }) => status);
    expect(await pinAll()).toEqual(['kept']);
    await fleet(`contract create --from-candidate ${ids[1]} --decision hold --id cut-in --out moved --force`);
    expect(await pinAll()).toEqual(['written', 'kept']);
  });

  test('adopts a contract that was downloaded, and warns of one from a redacted call', async () => {
    const { cwd, fleet, show, json, ids } = await start({ 'call.wav': secondTurn });
    const { call_id } = await json(`label ${ids[0]} --decision yield`);
    const store = await database.open();
    await writeContract(store, await requireMoment(store, ids[0]), { out: join(cwd, 'contracts') });
    expect(await json('contract create --labelled')).toMatchObject({ contracts: [{ status: 'kept' }] });
    expect(await show(`label ${ids[0]} --decision hold`)).toContain('still holds the earlier label');

    await redactCall(store, call_id, { start: 3, end: 3.5 }, 'dana');
    expect(await fleet('contract create --labelled --force')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('.hotato: Its call has been redacted'),
    });
  });

  test('writes no contract that other thresholds would let pass', async () => {
    const { fleet, show, ids } = await start({ 'mhm.wav': falseStop });
    await fleet(`label ${ids[0]} --decision hold`);
    await fleet('discover --agent support --threshold minStopSec=9');
    expect(await show('contract create --labelled')).toMatchInlineSnapshot(`
      "Wrote no contracts.

      Not pinned
        m-<hash>-1 is labelled as a fault, but its call has since been examined with thresholds that find none there, so its contract would pass. Give "fleet discover" the earlier thresholds, or dismiss the moment.
      [exit 2]"
    `);
  });

  test('prints commands that run where hotato is installed in the project', async () => {
    const { show, ids } = await start({ 'deaf.wav': deaf, 'node_modules/.bin/hotato': '' });
    const screens = [];
    for (const line of ['ingest --agent support deaf.wav', 'review', `label ${ids[0]} --decision yield`, 'undo m-1'])
      screens.push(await show(line));
    expect(screens.join('\n').match(/(npx )?hotato (fleet|serve)/g)).toEqual(
      ['serve', 'serve', 'fleet', 'fleet', 'fleet'].map((command) => `npx hotato ${command}`),
    );
  });

  test('says what is wrong, and never passes a slip for an empty queue', async () => {
    const { fleet, show } = fleetIn(database, {});
    expect(await fleet('review')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('There is no workspace'),
    });
    await fleet('agent add --agent-id support --stack vapi');
    const lines = [
      'review',
      'review --agent suport',
      'review --release v1',
      'review --day 2026-02-30',
      'review --since 2026-03-02 --until 2026-03-01',
      'label m-1 --decision yield',
      'undo --reviewer dana',
      'discover --agent support',
      'contract create',
      'contract create --labelled --decision yield',
      'contract create --from-candidate m-1 --agent support',
      'init --home a --registry b',
    ];
    const screens = [];
    for (const line of lines) screens.push(`${line}: ${(await show(line)).replace('\n', ' ')}`);
    expect(screens.join('\n')).toMatchInlineSnapshot(`
      "review: The workspace "default" has no such calls yet, so there is nothing to review. Add some with "hotato fleet ingest --agent AGENT FOLDER". [exit 0]
      review --agent suport: [stderr] hotato: The workspace "default" has no agent "suport". Did you mean "support"? [exit 2]
      review --release v1: [stderr] hotato: The workspace "default" has no calls of the release "v1". It has none yet. [exit 2]
      review --day 2026-02-30: [stderr] hotato: --day cannot be "2026-02-30". It must be a day, such as 2025-03-31. Add --help to see the usage. [exit 2]
      review --since 2026-03-02 --until 2026-03-01: [stderr] hotato: No day is both since 2026-03-02 and until 2026-03-01. Swap the two. [exit 2]
      label m-1 --decision yield: [stderr] hotato: The workspace "default" has no moment of that id. To list them, run: hotato fleet review [exit 2]
      undo --reviewer dana: [stderr] hotato: dana has no label to undo. If you labelled under another name, give it with --reviewer. [exit 2]
      discover --agent support: [stderr] hotato: The agent "support" has no stored calls. Name recordings, or folders of them. [exit 2]
      contract create: [stderr] hotato: Give either --from-candidate ID for one moment, or --labelled for all. [exit 2]
      contract create --labelled --decision yield: [stderr] hotato: --decision is for one moment. Use --from-candidate, or leave it out. [exit 2]
      contract create --from-candidate m-1 --agent support: [stderr] hotato: --agent is for choosing among many moments. Use --labelled, or leave it out. [exit 2]
      init --home a --registry b: [stderr] hotato: --home and --registry are two names for one flag. Give only one. [exit 2]"
    `);
  });
});
