import { tally } from '@hotato/base';
import { broken, mergeFindings, named } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import type { Store } from '../store/index.js';
import { judge, record, timed } from '../testing/checks.js';
import { describeEachDatabase } from '../testing/index.js';
import { readAuditLog } from '../testing/read-back.js';
import { listChecks } from './find.js';
import { discardRun, judgeRelease, listReleases, pickRelease, recordRun, startRun } from './index.js';
import { toCheckJson } from './stored-check.js';

const [a, b] = [timed('a', 'pass'), timed('b', 'pass')];
const on = (kind, sha256?) => timed('a', 'pass', { evidence: { kind, sha256 } });

describeEachDatabase('releases', (database) => {
  let store: Store;
  beforeEach(async () => {
    store = await database.open();
  });
  const summarise = async (name, agent?) => {
    const { answer, review, obstacles } = await judge(store, name, agent);
    return [answer, review.exitCode, ...obstacles.map(({ code }) => code)].join(' ');
  };

  test('each way in which a release can differ from the one before gets its answer', async () => {
    const forgiven = { ...b, reasons: [{ code: 'forgiven', text: 'There is no trace.' }] };
    const cases = [
      [[a, b], [a, b], 'ready 0'],
      [[a, timed('b', 'fail')], [a, b], 'ready 0'],
      [[on('recording', '1')], [on('recording', '2')], 'ready 0'],
      [[a, b], [a, timed('b', 'fail')], 'not-ready 1 new_failures'],
      [[a], [a, timed('b', 'fail')], 'not-ready 1 new_failures'],
      [[a, timed('b', 'inconclusive')], [a, timed('b', 'fail')], 'not-ready 1 new_failures'],
      [[a, timed('b', 'fail')], [a, timed('b', 'fail')], 'no-worse 0 old_failures'],
      [[a, b], [a], 'not-ready 1 dropped'],
      [[a], [b], 'not-ready 1 nothing_in_common'],
      [[a], [timed('a', 'pass', { within: 2 })], 'not-ready 1 loosened'],
      [[a], [on('mock')], 'not-ready 1 loosened no_agent_evidence'],
      [
        [on('recording', '1')],
        [on('recording', '1'), timed('b', 'pass', { evidence: { kind: 'recording', sha256: '2' } })],
        'no-worse 0 no_agent_evidence',
      ],
      [[a], [a, timed('b', 'pass', { evidence: { kind: 'mock' } })], 'no-worse 0 mocked_checks'],
      [[on('mock')], [on('mock')], 'no-worse 0 no_agent_evidence'],
      [[on('recording', '1')], [on('recording', '1')], 'no-worse 0 no_agent_evidence'],
      [[a, b], [a, timed('b', 'inconclusive')], 'no-verdict 2 inconclusive'],
      [[a, b], [a, forgiven], 'no-verdict 2 inconclusive'],
      [[a], [a, broken('shard', 'It crashed.')], 'no-verdict 2 broken_run'],
      [[a, broken('shard', 'It crashed.')], [a], 'no-verdict 2 broken_base'],
      [[], [a], 'no-verdict 2 broken_base'],
    ];
    const answers = [];
    for (const [index, [before, after]] of cases.entries()) {
      await record(store, 'v1', before, { agent: `agent-${index}` });
      await record(store, 'v2', after, { agent: `agent-${index}` });
      answers.push(await summarise('v2', `agent-${index}`));
    }
    expect(answers).toEqual(cases.map((each) => each[2]));

    const releases = await listReleases(store);
    for (const [index, [, , expected]] of cases.entries()) {
      const candidate = pickRelease(releases, 'v2', `agent-${index}`);
      const { answer, review } = await judgeRelease(store, releases, { candidate, failOn: 'not-ready' });
      expect(`${answer} ${review.exitCode}`).toBe(
        expected.replace('no-worse 0', 'not-ready 1').split(' ', 2).join(' '),
      );
    }
  });

  test('a first release is ready only if all of it passes', async () => {
    await record(store, 'v1', [a]);
    expect(await summarise('v1')).toBe('ready 0');
    await record(store, 'v1', [timed('b', 'fail')]);
    expect(await summarise('v1')).toBe('not-ready 1 new_failures');
  });

  test('a call that is left over from a release before the base shows nothing, and fixes nothing', async () => {
    const stored = (id, status, sha256) => timed(id, status, { evidence: { kind: 'recording', sha256 } });
    await record(store, 'v1', [stored('a', 'pass', 'a1'), stored('b', 'pass', 'b1')]);
    await record(store, 'v2', [stored('a', 'fail', 'a2'), stored('b', 'pass', 'b2')]);
    const later = { 'all old': ['a1', 'b1'], 'old fix': ['a1', 'b3'], 'all new': ['a4', 'b4'] };
    const answers = [];
    for (const [name, [a, b]] of Object.entries(later)) {
      await record(store, name, [stored('a', 'pass', a), stored('b', 'pass', b)]);
      const releases = await listReleases(store);
      const { answer, obstacles } = await judgeRelease(store, releases, {
        candidate: releases[0],
        base: pickRelease(releases, 'v2'),
      });
      answers.push([answer, ...obstacles.map(({ text }) => text)].join(': '));
    }
    expect(answers).toEqual([
      'no-worse: No check rests on a live call, or on one that was recorded again, so none shows what this release does.',
      'no-worse: An earlier release had the very same call for 1 fixed check, so nothing shows the fix: a.',
      'ready',
    ]);
  });

  test('a run that is discarded while it is still going does not count once it ends', async () => {
    await record(store, 'v1', [a, b]);
    await record(store, 'v2', [a]);
    const [report, setting] = [{ id: 'late', agent: { release: 'v2' } }, { name: 'checks' }];
    await discardRun(store, { runId: await startRun(store, report, setting), actor: 'dana', reason: 'Wrong build.' });
    await recordRun(store, { ...report, findings: [b] }, setting);
    expect(await summarise('v2')).toBe('not-ready 1 dropped');
  });

  test('a lucky retry or a narrower run hides nothing, and a discarded run is named', async () => {
    await record(store, 'v1', [a, b]);
    const { runId } = await record(store, 'v2', [a, timed('b', 'fail')]);
    expect(await record(store, 'v2', [a])).toMatchObject({ overruled: 0 });
    expect(await record(store, 'v2', [b])).toMatchObject({ overruled: 1 });
    expect(await summarise('v2')).toBe('not-ready 1 new_failures');
    expect((await judge(store, 'v2')).notes).toContain(
      '1 check passed in some runs and not in others. The worst result counts.',
    );

    await discardRun(store, { runId, actor: 'dana', reason: 'The line\nwas down.' });
    expect(await judge(store, 'v2')).toMatchObject({
      answer: 'ready',
      notes: [
        'dana discarded run 2 of v2, "checks", in which 1 check failed: The line was down.',
        expect.any(String),
        expect.stringMatching(/^Strength of the evidence: /),
      ],
    });
    expect((await readAuditLog(store, { limit: 1 }))[0]).toMatchObject({ actor: 'dana', action: 'release.discard' });
    await expect(discardRun(store, { runId, actor: 'lee', reason: 'Again.' })).rejects.toThrow(
      'dana has discarded run 2 already.',
    );
  });

  test('a failure as old as the base hides no new one of the same check, in either order', async () => {
    const stored = timed('b', 'fail', { evidence: { kind: 'recording', sha256: '1' } });
    const milder = { measurements: [{ name: 'time_to_yield', value: 1.1, bound: 1 }] };
    const others = [
      { ...stored, ...milder, faults: ['timing', 'paid'] },
      { ...timed('b', 'fail'), ...milder },
    ];
    const answers = [];
    for (const [index, runs] of others
      .flatMap((other) => [
        [stored, other],
        [other, stored],
      ])
      .entries()) {
      const agent = `agent-${index}`;
      await record(store, 'v1', [a, stored], { agent });
      for (const finding of runs) await record(store, 'v2', [a, finding], { agent });
      answers.push(await summarise('v2', agent));
    }
    expect(answers).toEqual(Array(4).fill('not-ready 1 new_failures'));
  });

  test('discarding a failure does not make a release ready until that check has run again', async () => {
    await record(store, 'v1', [a]);
    const { runId } = await record(store, 'v1', [timed('b', 'fail')], { name: 'core', isRequired: true });
    await discardRun(store, { runId, actor: 'dana', reason: 'Flaky.' });
    expect(await summarise('v1')).toBe('no-worse 0 discarded_failures');
    await record(store, 'v1', [b]);
    expect(await summarise('v1')).toBe('ready 0');
  });

  test('a suite is mocked until every one of its checks has run on the agent', async () => {
    const run = (prefix, kind, ids) =>
      record(
        store,
        'v1',
        ids.map((id) => named({ ...a.subject, id, name: `${prefix}:${id}` }, { ...a, evidence: { kind } })),
        { name: 'core', isRequired: true },
      );
    await run('mock', 'mock', ['pay', 'refund']);
    await run('live:conversation', 'live', ['pay']);
    expect(await judge(store, 'v1')).toMatchObject({
      requiredSuites: [{ isMocked: true }],
      obstacles: [{ text: '1 check ran only on a mock or a bundled call: refund.' }],
    });
    await run('live:conversation', 'live', ['refund']);
    expect(await judge(store, 'v1')).toMatchObject({ answer: 'ready', requiredSuites: [{ isMocked: false }] });
  });

  test('a run that stopped counts against its release until the same command is started again and finishes', async () => {
    const begin = (id, command) => startRun(store, { id, agent: { release: 'v1' } }, { name: 'checks', command });
    await begin('earlier', 'shard 2');
    await begin('killed', 'shard 2');
    await record(store, 'v1', [a], { command: 'shard 1' });
    await recordRun(
      store,
      { id: 'earlier', findings: [b], agent: { release: 'v1' } },
      { name: 'checks', command: 'shard 2' },
    );
    expect(await summarise('v1')).toBe('no-verdict 2 broken_run');
    await record(store, 'v1', [b], { command: 'shard 2' });
    expect(await summarise('v1')).toBe('ready 0');
  });

  test('the errors of a report break its run', async () => {
    await recordRun(
      store,
      { findings: [a], errors: ['A file is missing.'], agent: { release: 'v1' } },
      { name: 'checks' },
    );
    expect((await judge(store, 'v1')).obstacles).toMatchObject([
      { text: 'Run 1, "checks", broke. A file is missing.' },
    ]);
  });

  test('a required suite must run and pass, whatever it did before and however it is marked now', async () => {
    await record(store, 'v1', [a, timed('b', 'fail')], { name: 'core', isRequired: true });
    await record(store, 'v2', [a, timed('b', 'fail')], { name: 'core' });
    expect(await summarise('v2')).toBe('not-ready 1 required_suite old_failures');
    await record(store, 'v3', [a, b], { name: 'core', isRequired: true });
    await record(store, 'v4', [a, b], { name: 'other' });
    expect([await summarise('v3'), await summarise('v4')]).toEqual(['ready 0', 'not-ready 1 required_suite']);
    await record(store, 'v4', [timed('c', 'pass', { evidence: { kind: 'mock' } })], { name: 'core' });
    expect(await summarise('v4')).toBe('no-worse 0 mocked_checks');
  });

  test('releases keep the order in which they were first recorded, and one with no run that counts is gone', async () => {
    for (const name of ['v10', 'v9', 'v10']) await record(store, name, [a]);
    const { runId } = await record(store, 'v99', [a]);
    await discardRun(store, { runId, actor: 'dana', reason: 'A slip.' });
    expect((await listReleases(store)).map(({ name, runs }) => [name, runs])).toEqual([
      ['v9', 1],
      ['v10', 2],
    ]);
  });

  test('agents and workspaces are kept apart', async () => {
    const other = await database.open({ workspace: 'other' });
    const { runId } = await record(other, 'v1', [timed('a', 'fail')], { agent: 'sales' });
    await record(store, 'v1', [a], { agent: 'sales' });
    await record(store, 'v1', [timed('a', 'fail')], { agent: 'support' });
    expect([await summarise('v1', 'sales'), await summarise('v1', 'support')]).toEqual([
      'ready 0',
      'not-ready 1 new_failures',
    ]);
    await expect(judge(store, 'v1')).rejects.toThrow('Several agents have a release "v1".');
    await expect(discardRun(store, { runId, actor: 'dana', reason: 'No.' })).rejects.toThrow('has no run 1');
    await record(store, 'v1', [timed('b', 'fail')]);
    expect(await summarise('v1', 'sales')).toBe('no-verdict 2 unnamed_agent');
    await record(store, 'v2', [a], { agent: 'sales' });
    expect(await summarise('v2', 'sales')).toBe('no-verdict 2 unnamed_agent');
  });

  test('a thousand checks with odd names read back as they were recorded', async () => {
    const findings = Array.from({ length: 1001 }, (_, at) =>
      timed(`\u0000é${'x'.repeat(at === 7 ? 9000 : 1)}${at}`, 'fail'),
    );
    await record(store, 'v1', findings);
    const checks = await listChecks(store, pickRelease(await listReleases(store), 'v1'));
    const spell = (list) => list.map((each) => JSON.stringify({ ...toCheckJson(each), clues: 0 })).sort();
    expect(spell(checks.map(({ finding }) => finding))).toEqual(spell(findings));
  });

  test('however the runs are split and in whatever order they arrive, the verdict is that of the one review', async () => {
    const check = fc
      .tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('pass', 'pass', 'pass', 'fail', 'inconclusive'))
      .map(([id, status]) => timed(id, status));
    const runs = fc.array(fc.array(check, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });
    const statuses = new Set();
    for (const [index, [before, after]] of fc.sample(fc.tuple(runs, runs), { seed: 3, numRuns: 15 }).entries()) {
      const agent = `agent-${index}`;
      for (const run of before) await record(store, 'v1', run, { agent });
      await Promise.all(after.map((run) => record(store, 'v2', run, { agent })));
      const { review: found, obstacles } = await judge(store, 'v2', agent);
      const rules = { failOn: 'new-failure', failOnLoosened: true } as const;
      const { status, counts } = review({ findings: mergeFindings(after.flat()) }, { findings: before.flat() }, rules);
      expect(found).toMatchObject({ status, counts });
      expect(tally([{ status: 'pass' }, ...obstacles.map(({ effect }) => ({ status: effect }))]).status).toBe(status);
      statuses.add(status);
    }
    expect(statuses.size).toBe(3);
  });
});
