import { expect, test } from 'vitest';
import { addCall, describeEachDatabase } from '../testing/index.js';
import { readAuditLog } from '../testing/read-back.js';
import { findMoment, labelMoment, listMoments, noteMoment, ReviewConflict, readHistory, undoLabel } from './index.js';

describeEachDatabase('labelling', (database) => {
  async function start(incident = {}) {
    const store = await database.open();
    await addCall(store, { incidents: [incident] });
    const [{ id }] = (await listMoments(store)).moments;
    return { store, id, label: (reviewer, decision, rest) => labelMoment(store, id, { reviewer, decision, ...rest }) };
  }

  test('offers what can be pinned, or else to confirm the fault, and takes nothing else', async () => {
    const { store, label } = await start({ kind: 'latency-spike', severity: 'warning' });
    await addCall(store, { incidents: [{ kind: 'barge-in' }, { kind: 'dropout', severity: 'warning' }] });
    expect((await listMoments(store)).moments.map(({ kind, choices }) => `${kind}: ${choices.join(' ')}`)).toEqual([
      'barge-in: yield hold not_a_useful_event bad_input',
      'latency-spike: respond not_a_useful_event bad_input',
      'dropout: confirmed not_a_useful_event bad_input',
    ]);
    await expect(label('dana', 'yield')).rejects.toThrow('does not fit this latency-spike. Use one of: respond,');
  });

  test('gives one of two reviewers the moment, and tells the other who has it', async () => {
    const { store, id } = await start();
    const stores = [store, await database.open()];
    const tries = [
      { reviewer: 'dana', decision: 'yield' },
      { reviewer: 'lee', decision: 'bad_input' },
    ];
    const results = await Promise.allSettled(
      tries.map((each, index) => labelMoment(stores[index], id, { ...each, version: 0 })),
    );
    const winner = tries[results.findIndex(({ status }) => status === 'fulfilled')];
    const { reason } = results.find(({ status }) => status === 'rejected');
    expect(reason).toBeInstanceOf(ReviewConflict);
    expect(reason.moment).toMatchObject(winner);
    expect(await readHistory(store, id)).toMatchObject([winner]);
  });

  test("replaces another's label only for someone who has seen it, or who overrules it", async () => {
    const { label } = await start();
    await label('dana', 'yield');
    await expect(label('lee', 'hold')).rejects.toThrow(
      /^dana has labelled m-\S+ yield\. To replace that, add --overrule\.$/,
    );
    expect(await label('lee', 'yield')).toMatchObject({ reviewer: 'dana', version: 1 });
    expect(await label('lee', 'hold', { version: 1 })).toMatchObject({ reviewer: 'lee', decision: 'hold' });
    expect(await label('lee', 'bad_input')).toMatchObject({ status: 'dismissed' });
    expect(await label('dana', null, { overrule: true })).toMatchObject({ status: 'open', reviewer: null });
  });

  test("undoes a reviewer's own labels, back to the one before", async () => {
    const { store, id, label } = await start();
    const first = await label('dana', 'yield');
    await label('lee', 'not_a_useful_event', { overrule: true });
    await expect(undoLabel(store, id, { reviewer: 'dana' })).rejects.toThrow('Only lee can undo that.');
    expect(await undoLabel(store, id, { reviewer: 'lee' })).toEqual({ ...first, version: 3 });
    await expect(undoLabel(store, id, { reviewer: 'dana', version: 1 })).rejects.toThrow(ReviewConflict);
    expect(await undoLabel(store, id, { reviewer: 'dana' })).toMatchObject({
      status: 'open',
      decision: null,
      decidedAt: null,
    });
    await expect(undoLabel(store, id, { reviewer: 'dana' })).rejects.toThrow('nothing to undo');
    expect((await readAuditLog(store, { subject: id })).map(({ actor, action }) => `${actor} ${action}`)).toEqual([
      'dana moment.undo',
      'lee moment.undo',
      'lee moment.label',
      'dana moment.label',
    ]);
  });

  test('keeps every note, leaves the moment open, and puts no word of one in the audit log', async () => {
    const { store, id } = await start();
    await noteMoment(store, id, { reviewer: 'dana', note: ' She says "Zoë"\r\nhere.\0' });
    await noteMoment(store, id, { reviewer: 'lee', note: 'Agreed.' });
    expect(await findMoment(store, id)).toMatchObject({ status: 'open', version: 0, note: 'Agreed.' });
    expect((await readHistory(store, id)).map(({ note }) => note)).toEqual(['She says "Zoë"\nhere.', 'Agreed.']);
    expect(JSON.stringify(await readAuditLog(store))).not.toMatch(/Zoë|Agreed/);
    await expect(noteMoment(store, id, { reviewer: 'lee', note: 'x'.repeat(4001) })).rejects.toThrow(
      '1 to 4000 characters',
    );
    await expect(noteMoment(store, id, { reviewer: ' ', note: 'Who?' })).rejects.toThrow('The name of a reviewer');
  });
});
