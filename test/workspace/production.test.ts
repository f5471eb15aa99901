import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addAgent, change, ingestCalls, labelMoment, listMoments } from '@hotato/workspace';
import { addCall, describeEachDatabase } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { answered, deaf, falseStop, mono, quick, slow } from '../support/calls.js';
import { folderWith, hotato, hotatoJson } from '../support/index.js';
import { screen } from '../support/screen.js';

const CRITICAL = { incidents: [{ kind: 'barge-in' }] };

const addCalls = (store, count, call) =>
  change(store, async (inner) => {
    for (let index = 0; index < count; index++) await addCall(inner, { responseGaps: [0.8], ...call });
  });

describeEachDatabase('the production commands', (database) => {
  const cwd = folderWith();
  const run = (line) => hotato(`fleet ${line}`, cwd, database.env);
  const show = async (line) => screen(await run(line));

  test('trend gives the figures that scan gives for the same calls, on a page that stands alone', async () => {
    const calls = { quick, slow, deaf, falseStop, mono, late: answered(6), prompt: answered(0.7) };
    const folder = folderWith(
      Object.fromEntries(Object.entries(calls).map(([name, wav]) => [`calls/${name}.wav`, wav])),
    );
    const store = await database.open();
    await addAgent(store, { id: 'support' }, 'dana');
    const files = Object.keys(calls).map((name) => ({ input: join(folder, `calls/${name}.wav`), stack: 'generic' }));
    await ingestCalls(store, files, { agent: 'support', actor: 'dana' });

    const scan = (await hotatoJson('scan calls', folder)).json;
    const { overall, report_path } = (await hotatoJson('fleet trend', folder, database.env)).json;
    expect(overall).toMatchObject({
      calls: scan.counts.calls,
      scored: scan.counts.scored,
      critical: scan.stability.calls - scan.stability.healthy,
      ci: { low: expect.closeTo(1 - scan.stability.ci.high, 2), high: expect.closeTo(1 - scan.stability.ci.low, 2) },
      response_gap_sec: scan.response_gap_sec,
      time_to_yield_sec: scan.time_to_yield_sec,
    });
    expect(overall.kinds).toEqual(
      Object.fromEntries(Object.entries(scan.kinds).filter(([, { critical, warning }]) => critical + warning > 0)),
    );
    expect(Math.min(overall.critical, overall.unscored, overall.response_gap_sec.count)).toBeGreaterThan(0);
    const page = readFileSync(join(folder, report_path), 'utf8');
    expect(page).toContain('Calls with a critical incident, by day');
    expect(page).not.toMatch(/href="\//);
    expect((await hotato('fleet trend --out calls/deaf.wav', folder, database.env)).stderr).toContain('already exists');
  });

  test('status and benchmark', async () => {
    const store = await database.open();
    await addCalls(store, 3, CRITICAL);
    await addCalls(store, 5, { agent: 'sales', timesToYield: [0.4] });
    await addCalls(store, 1, { agent: 'sales', refusal: { reason: 'It is silent.' } });
    await addCalls(store, 2, { origin: 'mock', ...CRITICAL });
    expect((await show('status')).replace(store.location, '<store>')).toMatchInlineSnapshot(`
      "The workspace "default" in <store> has 2 agents and 0 contracts.

      Origin  Calls  Unscored  Critical  Deleted  Latest      To review  Labelled  Dismissed
      real    9      1         3         0        2026-03-02  3          0         0
      mock    2      0         2         0        2026-03-02  2          0         0
      [exit 0]"
    `);
    expect(await show('benchmark')).toMatchInlineSnapshot(`
      "Real calls on 2026-03-02 (UTC). 3 of 8 scored had a critical incident: 37.5 % (13.7 to 69.4 %). Another 1 could not be scored.

      Agent    Calls  Unscored  Critical  Share  95 % interval  Gap p50 / p95  Yield p50 / p95
      sales    6      1         0         0 %    0 to 43.4 %    0.80 / 0.80 s  0.40 / 0.40 s
      support  3      0         3         100 %  43.9 to 100 %  0.80 / 0.80 s  –

      Agents get different callers, so this ranks their calls, and not the agents alone. Where two intervals overlap, the order may be chance.
      [exit 0]"
    `);
    expect((await hotatoJson('fleet status', cwd, database.env)).json.origins).toMatchObject({
      real: { calls: 9, unscored: 1, critical: 3, moments: { open: 3 } },
      mock: { calls: 2 },
    });
  });

  test('the canary does not proceed where only the release in use was examined for faults in its words', async () => {
    const store = await database.open();
    const transcript = [{ role: 'agent', speaker: 'agent', text: 'Hello.' }];
    await addCalls(store, 20, { release: 'v1', transcript });
    await addCalls(store, 10, { release: 'v1', transcript, incidents: [{ kind: 'spoken-markup' }] });
    await addCalls(store, 30, { release: 'v2' });
    const { status, stdout } = await run('canary v1 v2');
    expect([status, stdout.split('\n')[0]]).toEqual([
      2,
      'INCONCLUSIVE. Far fewer calls of v2 than of v1 have a transcript, and some critical incidents show only in one. Put each transcript beside its recording, and ingest the calls again.',
    ]);
  });

  test('the canary recommends from real calls alone', async () => {
    const store = await database.open();
    await addCalls(store, 30, { release: 'v1' });
    await addCalls(store, 20, { release: 'v2' });
    await addCalls(store, 10, { release: 'v2', ...CRITICAL });
    await addCalls(store, 30, { release: 'v3', origin: 'live-test' });
    expect(await show('canary v1 v2')).toMatchInlineSnapshot(`
      "ROLL BACK. v2 has critical incidents more often than v1, and the rise may be more than the margin of 5 points.

      support  Calls  Unscored  Critical  Share   95 % interval   Gap p50 / p95  Yield p50 / p95
      v1       30     0         0         0 %     0 to 11.4 %     0.80 / 0.80 s  –
      v2       30     0         10        33.3 %  19.2 to 51.2 %  0.80 / 0.80 s  –

      The share of real calls with a critical incident moved by +33.3 points (95 % interval +15.2 to +51.2).

      This is advice: hotato has routed no traffic, and has rolled nothing back.
      [exit 1]"
    `);
    expect(await show('canary start v2 v1')).toMatchInlineSnapshot(`
      "PROCEED. The calls rule out that v1 is worse than v2 by more than the margin of 5 points.

      support  Calls  Unscored  Critical  Share   95 % interval   Gap p50 / p95  Yield p50 / p95
      v2       30     0         10        33.3 %  19.2 to 51.2 %  0.80 / 0.80 s  –
      v1       30     0         0         0 %     0 to 11.4 %     0.80 / 0.80 s  –

      The share of real calls with a critical incident moved by -33.3 points (95 % interval -51.2 to -15.2).

      This is advice: hotato has routed no traffic, and has rolled nothing back.
      [exit 0]"
    `);
    expect(await show('canary rollback v1 v3')).toMatchInlineSnapshot(`
      "INCONCLUSIVE. v3 has 0 scored real calls, and each release needs at least 30. Wait for more calls.

      support  Calls  Unscored  Critical  Share  95 % interval  Gap p50 / p95  Yield p50 / p95
      v1       30     0         0         0 %    0 to 11.4 %    0.80 / 0.80 s  –
      v3       0      0         0         –      –              –              –

      This is advice: hotato has routed no traffic, and has rolled nothing back.
      [exit 2]"
    `);
    expect((await hotatoJson('fleet canary v1 v2 --since 2026-04-01', cwd, database.env)).json).toMatchObject({
      recommendation: 'inconclusive',
      reason: 'too_few_calls',
      exit_code: 2,
    });

    const file = { input: 'call.wav', stack: 'generic', thresholds: { minTurnSec: 0.9 } };
    await addCalls(store, 1, { release: 'v1', happenedAt: '2026-03-03', file });
    const ask = async (flags) => (await hotatoJson(`fleet canary v2 v1${flags}`, cwd, database.env)).json.reason;
    expect([await ask(''), await ask(' --until 2026-03-02')]).toEqual(['other_thresholds', 'within_margin']);

    await addCalls(store, 1, { release: 'v2', agent: 'sales' });
    const refused = ['v1 next', 'v1 v1', 'start', 'v1 v2 --margin 5', 'v1 v2'];
    expect((await Promise.all(refused.map((args) => show(`canary ${args}`)))).join('\n')).toMatchInlineSnapshot(`
      "[stderr] hotato: The release "next" has no calls. The latest that have are v1, v2, v3.
      [exit 2]
      [stderr] hotato: Both releases are "v1". Name the one in use, and then the new one.
      [exit 2]
      [stderr] hotato: Name two releases: the one in use, and then the new one. The canary compares their calls, and never routes traffic or rolls back.
      [exit 2]
      [stderr] hotato: --margin cannot be "5". It must be a share from 0.001 to 0.5, such as 0.05 for five points. Add --help to see the usage.
      [exit 2]
      [stderr] hotato: These releases have real calls of several agents: sales, support. Choose one with --agent.
      [exit 2]"
    `);
    expect((await run('canary v1 v2 --agent support --until 2026-03-02')).status).toBe(1);
  });

  test('export holds every call once, and nothing personal unless it is asked to', async () => {
    const store = await database.open();
    const transcript = [{ speaker: 'caller', role: 'caller', text: 'This is Ada Quill' }];
    const file = { input: '/home/someone/+15550100.wav', stack: 'generic' };
    await addCall(store, { transcript, file, incidents: [{ detail: 'The caller said "Ada Quill".' }] });
    await addCalls(store, 201, { agent: 'sales' });
    await addCall(await database.open({ workspace: 'other' }));
    const [moment] = (await listMoments(store)).moments;
    await labelMoment(store, moment.id, { decision: 'yield', reviewer: 'Robin', note: 'Lives in Elm Street' });

    const { stdout } = await run('export --format json');
    expect(new Set(JSON.parse(stdout).calls.map(({ call_id }) => call_id)).size).toBe(202);
    expect(JSON.parse(stdout).calls).toHaveLength(202);
    expect(stdout).toContain('"decision":"yield"');
    const personal = /Ada Quill|15550100|Robin|Elm Street|someone|hotato-store/g;
    expect(stdout.match(personal)).toBeNull();

    const line = `export --agent support --include-personal --out ${database.engine}.json`;
    expect((await run(line)).status).toBe(0);
    const saved = readFileSync(join(cwd, `${database.engine}.json`), 'utf8');
    expect(JSON.parse(saved).calls).toHaveLength(1);
    expect(new Set(saved.match(personal))).toEqual(new Set(['Ada Quill', '15550100', 'Robin', 'Elm Street']));
    expect((await run(line)).stderr).toContain('--force');
    expect(JSON.parse((await run('export --origin mock')).stdout).calls).toEqual([]);
  });
});
