import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { diarize, loadCall, scoreCall } from '@hotato/api';
import { encodeWav } from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import { fromWaits } from '@hotato/findings';
import * as matchers from '@hotato/matchers';
import { describe, expect, test } from 'vitest';
import { quick } from '../support/calls.js';
import { folderWith, hotato, hotatoJson } from '../support/index.js';
import { startPlatform } from '../support/platform.js';
import { KEY } from '../support/platform-replies.js';
import { screen } from '../support/screen.js';

/** Each with the silence before it. The caller thinks for 6 s and pauses for 3 s, and the agent takes 3.5 s once. */
const SCRIPT = [
  ['agent', 'agent-reply', 0.5],
  ['caller', 'opening-hours', 6],
  ['agent', 'agent-reply', 0.8],
  ['caller', 'correction', 1.2],
  ['caller', 'opening-hours', 3],
  ['agent', 'agent-reply', 3.5],
];
const samples = new Float32Array(40 * VOICE_RATE);
let endSec = 0;
const LINES = SCRIPT.map(([role, clip, gapSec]) => {
  const start = Number((endSec + gapSec).toFixed(2));
  samples.set(voice(clip), Math.round(start * VOICE_RATE));
  endSec = start + voice(clip).length / VOICE_RATE;
  return { role, text: 'what was said here', start, end: Number(endSec.toFixed(2)) };
});
const track = samples.subarray(0, Math.round((endSec + 1) * VOICE_RATE));
const mix = encodeWav([track], VOICE_RATE);

const TURNS = LINES.map(({ role, start, end }) => ({ speaker: role === 'agent' ? 'B' : 'A', start, end }));
const toRttm = (turns, file = 'mix') =>
  turns
    .map(
      ({ speaker, start, end }) =>
        `SPEAKER ${file} 1 ${start} ${(end - start).toFixed(2)} <NA> <NA> ${speaker} <NA> <NA>\n`,
    )
    .join('');
const retime = (change) => TURNS.map((turn) => ({ ...turn, start: change(turn.start), end: change(turn.end) }));
const stamp = (time) => new Date(time * 1000).toISOString().slice(11, 23);
const RTTM = toRttm(TURNS);
const ODD_NAME = "-a $(touch x); 'b'.wav";

/** In the caller's own pause before the slow answer, they say one short word that no turn has. */
const withWord = track.slice();
withWord.set(voice('correction').subarray(0, 0.35 * VOICE_RATE), Math.round((LINES[5].start - 1.2) * VOICE_RATE));

const folder = folderWith({
  'word.wav': encodeWav([withWord], VOICE_RATE),
  'late.txt': LINES.map(({ role }, at) => `[00:${10 + 3 * at}] ${role}: ${'word '.repeat(30)}\n`).join(''),
  'helper.cjs': "require('net').connect(process.argv[2], '127.0.0.1', () => process.send('up'));",
  'starts.cjs': `const [, , port, then] = process.argv;
    require('child_process').fork('helper.cjs', [port]).on('message', () => {
      if (then === 'floods') require('./floods.cjs');
      else process.stdout.write(${JSON.stringify(RTTM)}, () => process.exit());
    });`,
  'mix.wav': mix,
  [ODD_NAME]: mix,
  'twice.wav': encodeWav([track, track], VOICE_RATE),
  'stereo.wav': quick,
  'said.json': LINES,
  'said.vtt': `WEBVTT\n\n${LINES.map(({ role, start, end }) => `${stamp(start)} --> ${stamp(end)}\n<v ${role}>Words\n\n`).join('')}`,
  'noise.json': [...LINES, { role: 'agent', text: '[noise]', start: LINES[4].end - 0.2, end: LINES[4].end + 0.4 }],
  'untimed.txt': 'Agent: Hello\nCaller: Hi\n',
  'turns.rttm': RTTM,
  'windows.rttm': Buffer.from(
    `\ufeff;; a comment\r\n${RTTM.replaceAll('\n', '\r\n').replaceAll(' ', '\t')}`,
    'utf16le',
  ),
  'several.rttm':
    toRttm(
      retime((time) => time / 2),
      'other',
    ) + RTTM,
  'late.rttm': toRttm(retime((time) => time + 11)),
  'loose.rttm': toRttm(TURNS.map((turn) => ({ ...turn, start: turn.start + 0.3, end: turn.end + 0.45 })).reverse()),
  'mhm.rttm': RTTM + toRttm([{ speaker: 'A', start: LINES[2].start + 0.7, end: LINES[2].start + 1 }]),
  'third.rttm': toRttm(TURNS.with(5, { ...TURNS[5], speaker: 'C' })),
  'strangers.rttm': toRttm(TURNS, 'one') + toRttm(TURNS, 'two'),
  'milliseconds.rttm': toRttm(retime((time) => Math.round(time * 1000))),
  'another.rttm': toRttm(retime((time) => time * 0.7)),
  'alone.rttm': toRttm([TURNS[0], { speaker: 'A', start: 9, end: 9.2 }]),
  'broken.rttm': `${RTTM}SPEAKER mix 1 soon 2 <NA> <NA> A\n`,
  'print.cjs': `if (require('fs').existsSync(process.argv[2])) console.log('[info] loaded\\n' + ${JSON.stringify(RTTM)});`,
  'function.mjs': `export default async () => { console.log('loaded'); return ${JSON.stringify(TURNS)}; };`,
  'throws.mjs': `export default () => { throw new Error('hf_abcDEF123456 is no valid token'); };`,
  'hangs.cjs': 'setInterval(() => {}, 1000);',
  'floods.cjs': "console.log('x'.repeat(17 * 2 ** 20));",
  'calls/named.wav': mix,
  'calls/named.transcript.json': LINES,
  'pulled.wav': mix,
  'pulled.call.json': {
    kind: 'hotato.call',
    version: 1,
    platform: 'bland',
    id: 'c',
    started_at: null,
    original_order: null,
    transcript: LINES,
    trace: null,
  },
  'diarised/mix.wav': mix,
  'diarised/mix.rttm': RTTM,
});
const inFolder = (name) => join(folder, name);
const NAMES = '--caller-speaker A --agent-speaker B';
const listBlamed = ({ incidents }) =>
  incidents.map(({ party, measurements }) => [party, Number(measurements.silence_sec.toFixed(1))]);
const ONLY_THE_SLOW_ANSWER = [['agent', 3.5]];

describe('autopsy', () => {
  test("gives the slow answer to the agent, and the caller's pauses to the caller", async () => {
    const run = await hotato('autopsy mix.wav --transcript said.json --fail-on warning --out first', folder);
    expect(run.status).toBe(2);
    expect(screen(run)).toMatchInlineSnapshot(`
      "mix.wav (apx-1d7c65b879fb, 25.52 s): 0 critical, 1 warning

      This is a mono mix, so its figures are indicative, and it gets no verdict. One voice hides the other, so interruptions and talk-over cannot be seen. For those, record each party on its own channel.

      Who speaks is taken from the transcript, and the times from the audio. The two agree with high confidence (100 %).
      Indicative response gap: p50 2.15 s, p95 3.37 s (2 measured).
      1 long silence was the agent's: 3.50 s at 19.77 s.
      2 long silences were the caller's own, and no fault of the agent's: 6.00 s at 1.75 s, 3.00 s at 14.85 s.

      #1 WARNING latency-spike at 19.77 s (mono, indicative, confidence 100 %)
        The agent seems to have taken 3.50 s to answer the caller.

      A mono mix gets no verdict, so --fail-on cannot pass.

      Saved in first/apx-1d7c65b879fb.json
      Listen: first/apx-1d7c65b879fb.html
      [exit 2]"
    `);
    const page = readFileSync(inFolder(/first\S+html/.exec(run.stdout)[0]), 'utf8');
    expect(page).toContain('Indicative');
    expect(page).not.toContain('the agent is at fault');
  });

  test('with no turns, blames nobody', async () => {
    expect(screen(await hotato('autopsy mix.wav --transcript untimed.txt --out bare', folder))).toMatchInlineSnapshot(`
      "mix.wav (apx-1d7c65b879fb, 25.52 s): 0 critical, 3 warnings

      This is a mono mix: it shows silences only, and gets no verdict. To learn whose they are, add a timed --transcript, --rttm or --diarize. For the rest, record each party on its own channel.

      #1 WARNING silence at 1.75 s (mono, indicative, confidence 60 %)
        Nobody spoke for 6.00 s. Nothing shows whose turn it was, so it may be the caller's own pause.

      #2 WARNING silence at 19.77 s (mono, indicative, confidence 60 %)
        Nobody spoke for 3.50 s. Nothing shows whose turn it was, so it may be the caller's own pause.

      #3 WARNING silence at 14.85 s (mono, indicative, confidence 60 %)
        Nobody spoke for 3.00 s. Nothing shows whose turn it was, so it may be the caller's own pause.

      Warning: The transcript has no times, so it cannot say whose silence is whose. Export it with them.

      Saved in bare/apx-1d7c65b879fb.json
      Listen: bare/apx-1d7c65b879fb.html
      [exit 0]"
    `);
  });

  test.each([
    'mix.wav --transcript said.vtt',
    'mix.wav --transcript noise.json',
    'twice.wav --transcript said.json',
    'calls/named.wav',
    'pulled.wav',
    'diarised/mix.wav --agent-speaker B',
    'mix.wav --rttm turns.rttm --roles A=caller,B=agent',
    ...['windows', 'several', 'late', 'loose', 'mhm'].map((name) => `--mono mix.wav --rttm ${name}.rttm ${NAMES}`),
    `mix.wav --diarize --diarizer function.mjs ${NAMES}`,
  ])('%s finds the same', async (args) => {
    const { json } = await hotatoJson(`autopsy ${args}`, folder);
    expect(listBlamed(json)).toEqual(ONLY_THE_SLOW_ANSWER);
    expect(json).toMatchObject({ scorable: false, indicative_only: true, response_gaps_sec: [] });
    expect(json.incidents[0]).toMatchObject({ label: null, indicative_only: true });
  });

  test('does not blame the agent for a pause before a word that the turns lack', async () => {
    const { json } = await hotatoJson('autopsy word.wav --transcript said.json', folder);
    expect(listBlamed(json)).toEqual([[null, 2.3]]);
  });

  test('says what to give in place of a log whose times do not fit', async () => {
    const { json } = await hotatoJson('autopsy mix.wav --transcript late.txt', folder);
    expect(json.warnings).toMatchInlineSnapshot(`
      [
        "The turns do not fit the audio: 0 % of them have their times where speech starts or stops, and no one shift of up to 60 s clearly mends that. Each line has only one time, which in a log is often when it was written. Give a transcript of this recording with each line's start and end, or a diariser's turns.",
      ]
    `);
  });

  test("gives a third speaker's silence to nobody", async () => {
    const { json } = await hotatoJson(`autopsy mix.wav --rttm third.rttm ${NAMES}`, folder);
    expect(listBlamed(json)).toEqual([[null, 3.5]]);
    expect(json.warnings).toMatchInlineSnapshot(`
      [
        ""C" is neither the caller nor the agent, so the silences around that speaker are given to nobody.",
      ]
    `);
  });
});

test('an assertion on a mix has the tier that run gives it, unless other evidence is missing too', async () => {
  const wait = { id: 'wait', kind: 'latency', field: 'signals.latency.response_gap_sec', max: 60 };
  const cwd = folderWith({
    'mix.wav': mix,
    'said.json': LINES,
    'wait.json': { version: 1, assertions: [wait] },
    'both.json': { version: 1, assertions: [wait, { id: 'tool', kind: 'latency', tool: 'pay', max_ms: 9 }] },
  });
  const check = async (file) => (await hotato(`assert run ${file} --audio mix.wav --transcript said.json`, cwd)).stdout;
  expect(await check('wait.json')).toContain('Strength of the evidence: 1 of 4 ("asserted"), since a mono mix');
  expect(await check('both.json')).toContain('Strength of the evidence: 0 of 4 ("none")');
});

describe('run', () => {
  test('shows the figures, and exits 2 however generous the bound', async () => {
    const args = `run --mono mix.wav --rttm late.rttm ${NAMES} --max-response-gap 60 --no-fail`;
    expect(screen(await hotato(args, folder))).toMatchInlineSnapshot(`
      "NOT SCORABLE mix.wav
        Not scorable: A mono mix gives only indicative figures, since who spoke is another tool's word. The longest response gap is 3.50 s, at 19.77 s.
        Next: For a verdict, record each party on its own channel: turn on your platform's stereo or dual-channel recording, or let hotato call the agent.

        Who speaks is taken from the RTTM file ("B" is the agent, "A" is the caller), and the times from the audio. The two agree with high confidence (100 %).
        Indicative response gap: p50 2.15 s, p95 3.37 s (2 measured).
        1 long silence was the agent's: 3.50 s at 19.77 s.
        2 long silences were the caller's own, and no fault of the agent's: 6.00 s at 1.75 s, 3.00 s at 14.85 s.

        Warning: The turns are 11.00 s behind the audio, and were moved to fit it.

      Strength of the evidence: 1 of 4 ("asserted"), since a mono mix does not show who spoke.
      [exit 2]"
    `);
    const { status, json } = await hotatoJson(args, folder);
    expect([status, json.summary.passed, json.indicative_only]).toEqual([2, 0, true]);
    expect(json.diarization).toMatchInlineSnapshot(`
      {
        "backend": "rttm",
        "confidence_tier": "high",
        "offset_sec": -11,
        "response_gaps": [
          {
            "gap_sec": 0.8,
            "t_sec": 9.67,
          },
          {
            "gap_sec": 3.5,
            "t_sec": 19.77,
          },
        ],
        "separation_confidence": 1,
        "silences": [
          {
            "party": "caller",
            "silence_sec": 6,
            "t_sec": 1.75,
          },
          {
            "party": "caller",
            "silence_sec": 3,
            "t_sec": 14.85,
          },
          {
            "party": "agent",
            "silence_sec": 3.5,
            "t_sec": 19.77,
          },
        ],
        "speaker_map": {
          "A": "caller",
          "B": "agent",
        },
      }
    `);
  });

  test('gives a command the path as data', async () => {
    const args = ['run', `--mono=${ODD_NAME}`, '--diarize', '--diarizer', `"${process.execPath}" print.cjs`];
    const { stdout } = await hotato([...args, ...NAMES.split(' '), '--format', 'json'], folder);
    expect(JSON.parse(stdout).diarization).toMatchObject({ backend: 'command', confidence_tier: 'high' });
  });
});

test.for([
  ['ends', 0],
  ['floods', 2],
])('a diariser that %s leaves nothing running', async ([then, status], { onTestFinished }) => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const helperEnded = once(server, 'connection').then(([socket]) => once(socket.resume(), 'close'));
  const diarizer = `"${process.execPath}" starts.cjs ${server.address().port} ${then}`;
  const args = ['autopsy', 'mix.wav', '--diarize', '--diarizer', diarizer, '--diarizer-timeout', '60'];
  expect((await hotato([...args, ...NAMES.split(' ')], folder)).status).toBe(status);
  await helperEnded;
});

test('what cannot be used is refused, with the cause', async () => {
  const node = (script) => ['--diarize', '--diarizer', `"${process.execPath}" ${script}`];
  const cases = [
    '',
    '--onset 2',
    '--rttm turns.rttm',
    '--rttm turns.rttm --agent-speaker Z',
    '--rttm turns.rttm --caller-speaker A --agent-speaker A',
    ...['strangers', 'milliseconds', 'another', 'alone', 'broken'].map((name) => `--rttm ${name}.rttm ${NAMES}`),
    '--diarizer sortformer',
    '--diarize --diarizer no-such-program',
    '--diarize --diarizer throws.mjs',
  ].map((args) => args.split(' ').filter(Boolean));
  const commands = [
    ...[...cases, [...node('hangs.cjs'), '--diarizer-timeout', '0.1'], node('floods.cjs')].map((args) => [
      ...['run', '--mono', 'mix.wav'],
      ...args,
    ]),
    'run --mono stereo.wav',
    'autopsy stereo.wav --rttm turns.rttm',
    'contract create --mono mix.wav --diarize --onset 9 --expect respond --id slow --out contracts',
  ];
  const runs = [];
  for (const command of commands) runs.push(await hotato(command, folder));
  expect(runs.map(({ status }) => status)).toEqual(commands.map(() => 2));
  expect(runs.map(({ stderr }) => stderr).join('')).toMatchInlineSnapshot(`
    "hotato: Nothing says who speaks when in mix.wav. For indicative response gaps, add a --transcript with speakers and times, --rttm FILE or --diarize. For a verdict, record each party on its own channel: turn on your platform's stereo or dual-channel recording, or let hotato call the agent.
    hotato: --onset asks what the agent did when the caller cut in. In a mono mix, one voice hides the other while both speak, so it cannot show when the agent stopped, held or talked over the caller. For a verdict, record each party on its own channel: turn on your platform's stereo or dual-channel recording, or let hotato call the agent.
    hotato: Nothing says which speaker is the agent: "B" first speaks at 0.50 s, and for 3.75 s in all; "A" first speaks at 7.75 s, and for 5.77 s in all. Listen at those times, and name them with --agent-speaker and --caller-speaker, or with "roles" in code.
    hotato: "roles" names "Z", who never speaks. The speakers are "B", "A".
    hotato: --caller-speaker and --agent-speaker name one speaker. Give each its own.
    hotato: strangers.rttm has the turns of 2 recordings ("one", "two"), and none is named "mix". Keep only this one's lines.
    hotato: The turns run to 24520, and the audio ends at 25.52 s, so their times seem to be milliseconds. Give them in seconds.
    hotato: The turns do not fit the audio: 16.7 % of them have their times where speech starts or stops, and no one shift of up to 60 s clearly mends that. Check that they belong to this recording, and that their times are seconds from its start.
    hotato: The turns do not have two speakers with 0.30 s each: "B" first speaks at 0.50 s, and for 1.25 s in all; "A" first speaks at 9.00 s, and for 0.20 s in all. Check that both parties are in the recording, and tell the diariser that there are two speakers.
    hotato: broken.rttm:7: this is not a turn in RTTM. Write the file's name with no spaces, then the channel, the start and the length in seconds, and the speaker, as in: SPEAKER call 1 0.50 2.25 <NA> <NA> agent <NA> <NA>
    hotato: --diarizer is for a diariser. Add --diarize, or leave it out.
    hotato: The diariser could not be started (ENOENT). Check the first word of --diarizer: no shell reads it.
    hotato: The diariser ended with exit code 1 on mix.wav. It said: Error: … is no valid token
    hotato: The diariser took over 0.1 s on mix.wav. Raise --diarizer-timeout.
    hotato: The diariser printed over 16 MB. Make it print only the turns.
    hotato: stereo.wav has two channels that differ. Name it with --stereo.
    hotato: --rttm is for a mono mix, and stereo.wav has each party on its own channel. Name a mix, or leave it out.
    hotato: A contract gates releases, and a mono mix gives only indicative figures, with a diariser too. So it cannot be pinned. For a verdict, record each party on its own channel: turn on your platform's stereo or dual-channel recording, or let hotato call the agent.
    "
  `);
});

test.each(['pyannote', 'sortformer', 'pyannoteai'])('--diarizer %s names a script that ships', async (name) => {
  const { status, stderr } = await hotato(`trust --mono mix.wav --diarize --diarizer ${name}`, folder);
  expect(status).toBe(2);
  expect(readFileSync(/python3 \\?"(.+?\.py)/.exec(stderr)[1], 'utf8')).toContain('SPEAKER call');
});

test('trust says how well the turns fit, and that the call is not scorable', async () => {
  const { status, json } = await hotatoJson(`trust --mono mix.wav --rttm turns.rttm ${NAMES}`, folder);
  expect(status).toBe(2);
  expect(json).toMatchObject({ scorable: false, indicative_only: true, diarization: { confidence_tier: 'high' } });
});

test('a scan keeps indicative gaps out of its own figures', async () => {
  const { json } = await hotatoJson('scan diarised --agent-speaker B --out scanned', folder);
  expect(json).toMatchObject({ stability: null, response_gap_sec: { count: 0 }, calls: [{ indicative_only: true }] });
  expect(listBlamed({ incidents: json.worst_moments })).toEqual(ONLY_THE_SLOW_ANSWER);
});

test("a scan says why it cannot pass, and hands the speakers' names on to the workspace", async () => {
  const { status, stdout } = await hotato('scan diarised --caller-speaker A --fail-on critical --out gated', folder);
  expect(status).toBe(2);
  expect(stdout).toContain('A mono mix gets no verdict, so --fail-on cannot pass.');
  expect(/fleet ingest.*/.exec(readFileSync(inFolder('gated/scan.html'), 'utf8'))[0]).toContain('--caller-speaker A');
});

test('sweep asks the diariser about each call that it pulls', async (context) => {
  const { url } = await startPlatform(context, 'vapi', [{ audio: mix, isMono: true, turns: undefined }]);
  const sweep = `sweep --stack vapi --allow-mono --base-url ${url} --diarize --diarizer function.mjs ${NAMES}`;
  const { stdout } = await hotato(`${sweep} --out swept --format json`, folder, { VAPI_API_KEY: KEY });
  expect(listBlamed({ incidents: JSON.parse(stdout).worst_moments })).toEqual(ONLY_THE_SLOW_ANSWER);
});

test('the workspace takes names that come late, and keeps the turns when it examines a call again', async () => {
  const fleet = async (args) => (await hotatoJson(`fleet ${args} --home home`, folder)).json;
  const listParties = async () => (await fleet('review')).map(({ party }) => party);
  await fleet('ingest diarised --agent a --caller-speaker A');
  expect(await listParties()).toEqual([null, null, null]);
  await fleet('ingest diarised --agent a --agent-speaker B');
  expect(await listParties()).toEqual(['agent']);
  await fleet('ingest diarised --agent a');
  await fleet('discover --agent a');
  expect(await listParties()).toEqual(['agent']);
});

describe('in a test', () => {
  expect.extend(matchers);
  const roles = { A: 'caller', B: 'agent' };
  const call = loadCall(inFolder('mix.wav'), { turns: inFolder('turns.rttm'), roles });

  test.each([
    ['toRespondWithin', 60],
    ['toRespondWithin', 0.1],
    ['toYield', undefined],
    ['toHoldThrough', undefined],
    ['toHaveNoIncidents', undefined],
  ])('%s(%s) never passes, with .not or without', (matcher, argument) => {
    expect(() => expect(call)[matcher](argument)).toThrow(/Not scorable: .*mono mix/);
    expect(() => expect(call).not[matcher](argument)).toThrow(/Not scorable: .*mono mix/);
  });

  test('overlap says why it gets no verdict', () => {
    expect(scoreCall(call, { expect: 'yield' }).reason).toMatchInlineSnapshot(
      `"In a mono mix, one voice hides the other while both speak, so it cannot show when the agent stopped, held or talked over the caller."`,
    );
  });

  test('a finding says that its evidence is indicative', () => {
    const bound = { withinSec: 60, percentile: 100 };
    expect(fromWaits(call, scoreCall(call, { expect: 'respond' }), bound)).toMatchObject({
      status: 'inconclusive',
      evidence: { isIndicative: true },
    });
  });

  test('a function, a list and a transcript give the same gaps', async () => {
    const findGaps = (each) => scoreCall(each, { expect: 'respond' }).attribution.responseGaps;
    expect(findGaps(call)).toHaveLength(2);
    expect(findGaps(await diarize(inFolder('mix.wav'), { diarizer: async () => TURNS, roles }))).toEqual(
      findGaps(call),
    );
    expect(findGaps(loadCall(mix, { turns: TURNS, roles }))).toEqual(findGaps(call));
    expect(findGaps(loadCall(inFolder('pulled.wav')))).toEqual(findGaps(call));
    expect(findGaps(loadCall(mix, { transcript: LINES }))).toEqual(findGaps(call));
  });

  test('a mix with nothing else, and turns for two channels, are refused', () => {
    expect(() => loadCall(mix)).toThrow('has one channel');
    expect(() => loadCall(quick, { turns: TURNS })).toThrow('both parties in one channel');
  });
});
