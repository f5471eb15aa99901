import { RECORDED_KINDS, SEVERITIES, worstIncidentFirst } from '@hotato/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORIGINS } from '../store/index.js';
import { addCall, describeEachDatabase } from '../testing/index.js';
import {
  checkFilter,
  countMoments,
  findMoment,
  labelMoment,
  listFilterChoices,
  listMoments,
  listWorstOfCalls,
} from './index.js';

const FIELDS = {
  agent: fc.constantFrom('billing', 'Support', 'support'),
  release: fc.constantFrom('v1', 'v2', undefined),
  origin: fc.constantFrom(...ORIGINS),
  day: fc.constantFrom('2026-03-01', '2026-03-02', '2026-03-03'),
  kind: fc.constantFrom(...RECORDED_KINDS.slice(0, 5), 'distorted', 'dropout'),
  severity: fc.constantFrom(...SEVERITIES),
};
const { agent, release, origin, day, kind, severity } = FIELDS;
// Few values, so that many moments tie.
const INCIDENT = fc.record({
  kind,
  severity,
  at: fc.constantFrom(1, 2.1, 30),
  sizeSec: fc.constantFrom(0.1, 2.4, 17.11),
});
/** Enough that some filters match many moments and some few, which are found in different ways. */
const CALLS = fc.sample(fc.record({ agent, release, origin, day, incidents: fc.array(INCIDENT, { maxLength: 6 }) }), {
  seed: 1,
  numRuns: 90,
});
const FILTER = fc.record(
  { ...FIELDS, since: day, until: day, status: fc.constantFrom('labelled', 'dismissed', 'all') },
  { requiredKeys: [] },
);

async function listAll(store, filter, limit) {
  const all = [];
  for (let page = { moments: [], next: undefined }; page.next !== null; all.push(...page.moments))
    page = await listMoments(store, filter, { after: page.next, limit });
  return all;
}

const fits = (moment, { since = '', until = '9', status: _, ...exact }) =>
  moment.day >= since &&
  moment.day <= until &&
  Object.entries(exact).every(([key, value]) => value === undefined || moment[key] === value);

describeEachDatabase('the queue', (database) => {
  test("gives every moment once, in core's order, and counts the same under any filter", async () => {
    const store = await database.open();
    const calls = [];
    for (const call of CALLS) calls.push(await addCall(store, { ...call, happenedAt: `${call.day}T23:59:59Z` }));
    for (const [index, { id, choices }] of (await listAll(store, {}, 1000)).entries())
      if (index % 4 === 0) await labelMoment(store, id, { decision: choices.at(index % 8 ? 0 : -1), reviewer: 'dana' });
    await store.db.deleteFrom('calls').where('id', '=', calls[3].id).execute();

    const all = await listAll(store, { status: 'all' }, 7);
    expect(new Set(all.map(({ id }) => id)).size).toBe(
      CALLS.toSpliced(3, 1).flatMap(({ incidents }) => incidents).length,
    );
    expect(all.slice(1).filter(({ incident }, index) => worstIncidentFirst(all[index].incident, incident) > 0)).toEqual(
      [],
    );

    const someOf = (filter, index) =>
      Object.fromEntries(Object.entries(filter).filter((_, at) => (at + index) % 3 === 0));
    for (const filter of fc.sample(FILTER, { seed: 2, numRuns: 30 }).map(someOf)) {
      const idsOf = (status) =>
        all.filter((each) => fits(each, filter) && [each.status, 'all'].includes(status)).map(({ id }) => id);
      expect((await listAll(store, filter, 20)).map(({ id }) => id)).toEqual(idsOf(filter.status ?? 'open'));
      const [open, labelled, dismissed] = ['open', 'labelled', 'dismissed'].map((status) => idsOf(status).length);
      expect(await countMoments(store, filter)).toEqual({ open, labelled, dismissed });
    }

    const { id: callId } = calls.reduce((most, call) => (call.warning > most.warning ? call : most));
    const ofCall = all.filter((each) => each.callId === callId && each.status === 'open');
    expect(ofCall.length).toBeGreaterThan(1);
    expect(await listAll(store, { callId }, 1)).toEqual(ofCall);

    const open = all.filter(({ status }) => status === 'open');
    expect(
      await listWorstOfCalls(
        store,
        calls.map(({ id }) => id),
        3,
      ),
    ).toEqual({ moments: open.slice(0, 3), total: open.length });
  });

  test('puts an ignored interruption before a long wait, and a mono mix last', async () => {
    const store = await database.open();
    await addCall(store, { mode: 'mono', incidents: [{ kind: 'dead-air', sizeSec: 60, failed: undefined }] });
    await addCall(store, {
      incidents: [
        { kind: 'dead-air', sizeSec: 30 },
        { kind: 'dropout', severity: 'warning' },
      ],
    });
    await addCall(store, { incidents: [{ kind: 'barge-in', sizeSec: 2.4 }] });
    expect((await listMoments(store)).moments.map(({ incident }) => incident.sizeSec)).toEqual([2.4, 30, 1, 60]);
  });

  test('skips nothing when the moments of the page before have been labelled', async () => {
    const store = await database.open();
    await addCall(store, { incidents: [4, 3, 2, 1].map((sizeSec) => ({ sizeSec })) });
    const { moments, next } = await listMoments(store, {}, { limit: 2 });
    for (const { id } of moments) await labelMoment(store, id, { decision: 'yield', reviewer: 'dana' });
    expect(await listMoments(store, {}, { after: next, limit: 2 })).toMatchObject({
      moments: [{ endSec: 4 }, { endSec: 3 }],
      next: null,
    });
    await expect(listMoments(store, {}, { after: 'page-2' })).rejects.toThrow('That is no place in the queue.');
  });

  test('shows and changes nothing of another workspace, even for the same recording', async () => {
    const [ours, theirs] = [await database.open(), await database.open({ workspace: 'theirs' })];
    const shared = { hashes: ['ab'.repeat(32)], incidents: [{}] };
    await addCall(ours, shared);
    await addCall(theirs, shared);
    await addCall(theirs, { agent: 'sales', release: 'v9', incidents: [{ kind: 'dropout' }] });
    const [same, secret] = (await listMoments(theirs)).moments.sort((one, other) => one.kind.localeCompare(other.kind));
    await labelMoment(theirs, same.id, { decision: 'hold', reviewer: 'lee', note: 'Ours alone.' });

    expect((await listMoments(ours, { status: 'all' })).moments).toMatchObject([
      { id: same.id, status: 'open', note: null },
    ]);
    expect(await countMoments(ours)).toEqual({ open: 1, labelled: 0, dismissed: 0 });
    expect(await listFilterChoices(ours)).toEqual({
      agents: ['support'],
      releases: [],
      kinds: ['barge-in'],
      origins: ['real'],
    });
    expect(await findMoment(ours, secret.id)).toBeUndefined();
    await expect(labelMoment(ours, secret.id, { decision: 'confirmed', reviewer: 'dana' })).rejects.toThrow(
      'has no moment',
    );
    await expect(checkFilter(ours, { agent: 'sales' })).rejects.toThrow('has no agent "sales". Use one of: support.');
    await expect(checkFilter(ours, { release: 'v9' })).rejects.toThrow(
      'has no calls of the release "v9". It has none yet.',
    );
  });
});
