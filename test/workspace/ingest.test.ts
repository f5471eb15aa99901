import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import { performAutopsy } from '@hotato/triage';
import { audioFolder, audioPath, change, findCallRow, listMomentsOfCall, rediscover } from '@hotato/workspace';
import { describeEachDatabase, openStoredCall } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { removeWords } from '../../packages/workspace/src/privacy/redact.js';
import { answered, deaf, mono, quick, slow } from '../support/calls.js';
import { fleetIn } from '../support/fleet.js';
import { addFiles, ROOT } from '../support/index.js';

const [CALLER, AGENT] = withAudio(slow, (stream) => readTracks(stream, [0, 1], 0, Infinity)).map(
  ({ samples, sampleRate }) => encodeWav([samples], sampleRate),
);
const TRANSCRIPT = [{ role: 'caller', text: 'What are your opening hours', start: 1, end: 2.5 }];
const TOOL_CALL = { type: 'tool_call', name: 'look_up_hours', start_sec: 3, end_sec: 7 };
const TRACE = [{ _meta: true, schema: 'hotato.voice_trace.v1' }, TOOL_CALL];
const RECORD = {
  ...{ kind: 'hotato.call', version: 1, platform: 'vapi', id: 'c1', started_at: '2026-01-31T23:30:00-02:00' },
  ...{ original_order: { caller_channel: 0, known_from: 'platform' }, transcript: TRANSCRIPT, trace: TRACE },
};

describeEachDatabase('fleet ingest', (database) => {
  test('stores each call once, names what it cannot read, and goes on', async () => {
    const { cwd, show, json } = fleetIn(database, {
      'calls/copy.wav': deaf,
      'calls/deaf.wav': deaf,
      'calls/empty.wav': '',
      'calls/mix.wav': mono,
      'calls/more/quick.wav': quick,
    });
    expect(await show('ingest --agent support calls absent')).toMatchInlineSnapshot(`
      "Added the agent "support" to the workspace "default".

      Stored 3 calls, with 2 moments to review (1 critical). 1 was there already.

      No verdict
        calls/mix.wav: It is a mono mix, which shows only silences.

      Not stored
        absent does not exist. Check the path; a relative one starts from <project>.
        Cannot read calls/empty.wav: it is empty. Record or download it again.

      Next, listen to them and label them: hotato serve
      [exit 2]"
    `);
    rmSync(join(cwd, 'calls/empty.wav'));
    expect(await show('ingest --agent support calls')).toMatchInlineSnapshot(`
      "Stored no new calls. 4 were there already.

      Next, listen to them and label them: hotato serve
      [exit 0]"
    `);
    expect(await json('ingest --agent support calls/deaf.wav')).toMatchObject({
      call_id: expect.stringMatching(/^call-[\da-f]{16}$/),
      recording_id: expect.stringMatching(/^[\da-f]{64}$/),
      deduped: true,
      exit_code: 0,
    });
  });

  test('keeps what scan finds, and all that is beside a call, after the files are gone', async () => {
    const files = {
      'calls/a.mp3': readFileSync(join(ROOT, 'test/audio/call.mp3')),
      'calls/b.agent.wav': AGENT,
      'calls/b.caller.wav': CALLER,
      'calls/c.wav': answered(6),
      'calls/c.call.json': RECORD,
      'calls/d.wav': answered(7),
      'calls/d.transcript.json': TRANSCRIPT,
      'calls/d.trace.jsonl': TRACE.map((line) => JSON.stringify(line)).join('\n'),
    };
    const { cwd, json } = fleetIn(database, files);
    const { calls, exit_code } = await json(
      `ingest --agent support --release v2 --origin live-test ${Object.keys(files).join(' ')}`,
    );
    const pair = performAutopsy({
      input: { caller: join(cwd, 'calls/b.caller.wav'), agent: join(cwd, 'calls/b.agent.wav') },
      stack: 'generic',
    });
    rmSync(join(cwd, 'calls'), { recursive: true });

    const store = await database.open();
    const rows = await Promise.all(calls.map(({ call_id }) => findCallRow(store, call_id)));
    expect([
      exit_code,
      ...rows.map(({ name, day, stack, release, origin }) => [name, day, stack, release, origin].join(', ')),
    ]).toEqual([
      0,
      'a.mp3, 2026-03-02, generic, v2, live-test',
      'b.caller.wav + b.agent.wav, 2026-03-02, generic, v2, live-test',
      'c.wav, 2026-02-01, vapi, v2, live-test',
      'd.wav, 2026-03-02, generic, v2, live-test',
    ]);
    expect(pair.incidents).not.toEqual([]);
    expect((await listMomentsOfCall(store, rows[1].id)).map(({ incident }) => incident)).toEqual(pair.incidents);
    expect(rows[1]).toMatchObject({ isScored: 1, timesToYield: JSON.stringify(pair.timesToYield) });
    for (const { id } of rows.slice(2))
      expect(await openStoredCall(store, id)).toMatchObject({
        transcript: TRANSCRIPT,
        trace: { spans: [{ name: TOOL_CALL.name }] },
      });
    expect(await json('discover --agent support')).toMatchObject({
      examined_again: 4,
      candidate_count: 3,
      exit_code: 0,
    });
  });

  test('takes what is written beside a call after it was stored, unless the call was redacted', async () => {
    const { cwd, fleet, show, json } = fleetIn(database, { 'call.wav': answered(6) });
    const [{ candidate_id, call_id }] = (await json('run --agent support --recordings .')).candidates;
    await fleet(`label ${candidate_id} --decision bad_input`);
    const markup = { role: 'agent', text: 'We open at **nine**', start: 9, end: 11 };
    addFiles(cwd, { 'call.transcript.json': [...TRANSCRIPT, markup] });
    expect(await show('ingest --agent support .')).toMatchInlineSnapshot(`
      "Stored no new calls. 1 was there already. Updated 1 stored call from the files beside it.

      Next, listen to them and label them: hotato serve
      [exit 0]"
    `);
    const { incidents } = performAutopsy({ input: join(cwd, 'call.wav'), stack: 'generic' });
    expect(incidents).toHaveLength(2);
    expect((await json('review --status all')).map(({ kind, status }) => [kind, status])).toEqual([
      [incidents[0].kind, 'dismissed'],
      [incidents[1].kind, 'open'],
    ]);

    rmSync(join(cwd, 'call.transcript.json'));
    addFiles(cwd, { 'call.call.json': { ...RECORD, transcript: null } });
    expect(await json('ingest --agent support .')).toMatchObject({ status: 'known', updated: true });
    const store = await database.open();
    expect(await openStoredCall(store, call_id)).toMatchObject({
      transcript: [...TRANSCRIPT, markup],
      trace: { spans: [{ name: TOOL_CALL.name }] },
    });
    expect(await json('review --day 2026-02-01 --status all')).toHaveLength(2);
    expect(await store.db.selectFrom('callDays').select(['day', 'calls']).execute()).toEqual([
      { day: '2026-02-01', calls: 1 },
    ]);
    addFiles(cwd, { 'call.call.json': { ...RECORD, transcript: null } });
    expect(await json('ingest --agent support .')).toMatchObject({ updated: false });

    // As a redaction leaves it that was killed before it reached the audio.
    await change(store, (inner) => removeWords(inner, call_id, { start: 1, end: 2.5 }, 'dana'));
    expect(await rediscover(store, [call_id], { actor: 'dana' })).toMatchObject([{ status: 'altered' }]);
    addFiles(cwd, { 'call.call.json': RECORD });
    expect(await json('ingest --agent support .')).toMatchObject({ updated: false });
    expect(JSON.stringify((await openStoredCall(store, call_id)).transcript)).not.toContain('opening hours');
  });

  test('waits for the other side of a call, so as not to store it twice', async () => {
    const { cwd, show, json } = fleetIn(database, { 'b.caller.wav': CALLER });
    expect(await show('ingest --agent support .')).toMatchInlineSnapshot(`
      "Added the agent "support" to the workspace "default".

      Stored no new calls.

      Not stored
        b.caller.wav: It is one side of a call. Ingest it once X.caller and X.agent are both there, in the same format. If it is a mix of both parties, rename it.
      [exit 2]"
    `);
    addFiles(cwd, { 'b.agent.wav': AGENT });
    expect(await json('ingest --agent support .')).toMatchObject({ status: 'stored', scorable: true });
  });

  test('starts no workspace for a misspelt one', async () => {
    const { fleet, show } = fleetIn(database, { 'call.wav': deaf });
    await fleet('init -w support');
    expect(
      (await show('ingest --agent line call.wav -w suport')).replace(/ in .*?\. Did/, '. Did'),
    ).toMatchInlineSnapshot(`
      "[stderr] hotato: There is no workspace "suport". Did you mean "support"? To start one, run: hotato fleet init -w suport
      [exit 2]"
    `);
    expect(await fleet('agent add --agent-id line -w billing')).toMatchObject({ status: 0 });
  });

  test('sees a file that was replaced, even by one of the same size and date', async () => {
    const { cwd, json } = fleetIn(database, { 'call.wav': quick });
    const first = await json('ingest --agent support call.wav');
    const { mtime } = statSync(join(cwd, 'call.wav'));
    addFiles(cwd, { 'call.wav': deaf });
    utimesSync(join(cwd, 'call.wav'), mtime, mtime);
    expect(deaf.length).toBe(quick.length);
    expect(await json('ingest --agent support call.wav')).toMatchObject({
      deduped: false,
      call_id: expect.not.stringMatching(first.call_id),
    });
  });

  test('moves a stored call only when asked to, with its labels', async () => {
    const { fleet, show, json } = fleetIn(database, { 'call.wav': deaf });
    const [{ candidate_id }] = (await json('run --agent support --recordings call.wav')).candidates;
    await fleet(`label ${candidate_id} --decision yield`);
    expect(await show('ingest --agent support --release v1 --threshold minStopSec=2 call.wav')).toMatchInlineSnapshot(`
      "Stored no new calls. 1 was there already.

      1 call stays under the agent "support", no release and the origin real. To move what is stored already, add --reassign.

      The channels or thresholds were not applied to 1 stored call. To examine those again, give the same flags to "hotato fleet discover --agent AGENT".
      [exit 0]"
    `);
    expect(await show('ingest --agent suport call.wav')).toMatchInlineSnapshot(`
      "[stderr] hotato: The workspace "default" has no agent "suport". Did you mean "support"? If not, add it with: hotato fleet agent add --agent-id suport
      [exit 2]"
    `);
    expect(await json('ingest --agent billing --release v1 --reassign call.wav')).toMatchObject({ status: 'moved' });
    expect(await json('review --status labelled --agent billing --release v1')).toMatchObject([{ candidate_id }]);
    expect(await json('review --status all --agent support')).toEqual([]);
  });

  test("puts back audio that was lost, but does not take another folder for the team's", async () => {
    const { fleet, show, json } = fleetIn(database, { 'call.wav': deaf });
    const { recording_id } = await json('ingest --agent support call.wav');
    const store = await database.open();
    rmSync(audioPath(store, recording_id));
    expect(await show('discover --agent support')).toContain('The audio of call-<hash> is not in <home>.');
    await fleet('ingest --agent support call.wav');
    expect(readFileSync(audioPath(store, recording_id)).equals(deaf)).toBe(true);
    rmSync(audioFolder(store), { recursive: true });
    expect(await show('ingest --agent support call.wav')).toMatchInlineSnapshot(`
      "[stderr] hotato: The workspace "default" has calls, but their audio is not in <home>/audio/default. Name the folder that the team shares with --home. If the audio is lost, make that folder, and ingest the recordings again.
      [exit 2]"
    `);
  });

  test('makes no store for bad input', async () => {
    const { fleet } = fleetIn(database, { 'call.wav': deaf });
    for (const rest of [
      '--agent support absent',
      '--agent a/b call.wav',
      '--agent support call.wav --threshold slow=1',
      '--agent support --release= call.wav',
    ])
      expect(await fleet(`ingest ${rest}`)).toMatchObject({ status: 2, stdout: '' });
    expect(existsSync(database.settings.home)).toBe(false);
  });
});
