import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectToFitSchema, folderWith } from '../../../../test/support/index.js';
import { readEvidence, toTranscriptJson } from './index.js';

const saved = (content) => join(folderWith({ call: content }), 'call');
const read = (transcript, roles) => readEvidence({ transcript, roles }).transcript;
const rows = (transcript, roles) =>
  read(transcript, roles).map(({ speaker, role, text, start, end }) => [role ?? `?${speaker}`, text, start, end]);
const said = (transcript, roles) => rows(transcript, roles).map(([who, text]) => `${who}: ${text}`);

const SEGMENTS = [
  { role: 'agent', text: 'Café Olé, hello.', start: 0, end: 1.5 },
  { role: 'caller', text: 'A refund, please.', start: 2, end: 3 },
];
const ROWS = SEGMENTS.map(Object.values);
const PRETTY = JSON.stringify(SEGMENTS, null, 2);
const LINES = SEGMENTS.map((segment) => JSON.stringify(segment));

describe('our own format', () => {
  test.each([
    ['a list', PRETTY],
    ['under segments', { segments: SEGMENTS }],
    ['under transcript.segments', { transcript: { text: 'all of it', segments: SEGMENTS } }],
    ['JSON Lines with empty lines', `\n${LINES.join('\n\n')}\n\n`],
    ['JSON Lines with bare carriage returns', LINES.join('\r')],
    ['two files joined, each with a byte order mark', LINES.map((line) => `\ufeff${line}\r\n`).join('')],
    ['a byte order mark and CRLF', `\ufeff${PRETTY.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${PRETTY}`, 'utf16le')],
    ['times in quotes', PRETTY.replace(/: ([\d.]+)/g, ': "$1"')],
    ['out of order', SEGMENTS.toReversed()],
  ])('reads %s', (_, content) => {
    expect(rows(saved(content))).toEqual(ROWS);
  });

  test('a path, a file URL and the data itself read the same', () => {
    const url = pathToFileURL(saved(SEGMENTS));
    for (const source of [url, url.href, SEGMENTS, read(SEGMENTS)]) expect(rows(source)).toEqual(ROWS);
  });

  test('a segment with no time stays behind the one it followed, and none is joined', () => {
    const segments = [{ text: 'c', start: 5 }, { text: 'd' }, { text: 'a', start: 1 }, { text: 'b', start: 1 }];
    expect(read(segments).map(({ text }) => text)).toEqual(['a', 'b', 'c', 'd']);
  });

  test.each([
    [PRETTY.replace('"text": "A', '"blob": "A'), /call:8: entry \[1\] has no words/],
    [PRETTY.replace('1.5', '"1,5"'), /call:6: entry \[0\].end must be a number/],
    [`${LINES[0]}\n\n{"role": "agent", "text": ["refund"]}`, /call:3: entry \[1\].text must be text/],
    [`${LINES[0]}\n${LINES[1].slice(0, -9)}`, /call:2: this is not valid JSON/],
    [['A refund, please.'], /call:2: entry \[0\] must be an object/],
    [{ orders: [] }, /is not a transcript that hotato can read. Give one of: WebVTT/],
    ['All about a refund.', /is not a transcript/],
    [Buffer.from(PRETTY, 'latin1'), /call:4: .*Save it as UTF-8/],
    ['', /empty/],
    [`\`\`\`json\n${PRETTY}\n\`\`\``, /Markdown fence/],
    [`${'['.repeat(500)}${']'.repeat(500)}`, /nested more than 100/],
  ])('a faulty file is refused with its place, and is not quoted (%#)', (content, message) => {
    expect(() => read(saved(content))).toThrow(message);
    expect(() => read(saved(content))).not.toThrow(/refund/);
  });

  test('text or a web address in place of a path is refused', () => {
    expect(() => read(LINES[0])).toThrow(/^The transcript is a file's text/);
    expect(() => read(new URL('https://example.com/call.json'))).toThrow('not the URL of a local file');
  });

  test('a list of more than a million entries is refused', () => {
    expect(() => read(new Array(1_000_001))).toThrow('limit of a million entries');
  });

  test('what is written reads back the same, with no roles map', () => {
    const speaker = fc.constantFrom('0', 'Ann', 'user', 'Agent', 'other');
    const segment = fc.record({ speaker, text: fc.lorem(), start: fc.nat(9) }, { requiredKeys: ['speaker', 'text'] });
    const property = fc.property(
      fc.array(segment, { minLength: 1 }),
      fc.constantFrom('agent', 'caller', 'other'),
      (list, role) => {
        const transcript = read(list, { [list[0].speaker]: role });
        expect(read(toTranscriptJson(transcript))).toEqual(transcript);
      },
    );
    fc.assert(property, { seed: 1 });
    expectToFitSchema(toTranscriptJson(read(SEGMENTS)), 'transcript');
  });
});

describe('roles', () => {
  const speakers = (...names) => names.map((role) => ({ role, text: 'hi' }));
  const rolesOf = (list, roles) => read(list, roles).map(({ role }) => role);

  test('usual names map in any case, and any other speaker has no role', () => {
    const list = speakers('Assistant:', ' BOT ', 'ｃustomer', 'speaker_1', 'constructor', 0, undefined);
    expect(rolesOf(list)).toEqual(['agent', 'agent', 'caller', null, null, null, null]);
  });

  test('a map names anonymous speakers, and overrules usual names', () => {
    expect(rolesOf(speakers(0, 'A', 'user', 2), { 0: 'agent', a: 'caller', user: 'other' })).toEqual([
      'agent',
      'caller',
      'other',
      null,
    ]);
  });

  test('a map with a wrong speaker or a wrong role is refused', () => {
    expect(() => read(speakers('A', 'B'), { 0: 'agent' })).toThrow('"0", who never speaks. The speakers are "A", "B".');
    expect(() => read(speakers('A'), { A: 'agnet' })).toThrow('must be one of caller, agent, other');
    expect(() => readEvidence({ trace: [], roles: { A: 'agent' } })).toThrow('Give a transcript');
  });
});

describe('chat messages', () => {
  test('instructions, thinking and tool output are not speech, and every part of the rest is', () => {
    const messages = [
      { role: 'system', content: 'Never guarantee.' },
      { role: 'Developer', content: 'Be brief.' },
      { role: 'user', content: [{ type: 'input_audio', transcript: 'Hello' }, { type: 'image_url' }] },
      { role: 'assistant', content: [{ type: 'thinking', thinking: 'Hm' }, { type: 'text', text: 'One' }, 'two'] },
      { role: 'tool', name: 'find', content: 'found' },
      { role: 'assistant', content: null, refusal: 'No' },
      { role: 'assistant', content: null, audio: { transcript: 'Bye' } },
    ];
    expect(said({ messages })).toEqual(['caller: Hello', 'agent: One two', 'agent: No', 'agent: Bye']);
  });

  test('tags that steer a voice are not speech, and other brackets are', () => {
    const content =
      '<expr type="expression" label="sorry"/> It is <expr type="spell">A7</expr>,<break time="1s"/>so 1 < 2 <b>';
    expect(said([{ role: 'assistant', content }])).toEqual(['agent: It is A7, so 1 < 2 <b>']);
  });

  test('audio that was not transcribed is refused', () => {
    expect(() => read([{ role: 'assistant', content: [{ type: 'audio', transcript: null }] }])).toThrow(
      'turn transcription on',
    );
  });

  test('dates count from the earliest', () => {
    const messages = [
      { role: 'user', content: 'b', timestamp: '2026-01-05T11:00:02.500+01:00' },
      { role: 'assistant', content: 'a', timestamp: '2026-01-05T10:00:00' },
    ];
    expect(read(messages).map(({ text, start }) => [text, start])).toEqual([
      ['a', 0],
      ['b', 2.5],
    ]);
  });
});

describe('recognisers', () => {
  const word = (text, start, more) => ({
    word: text.toLowerCase(),
    punctuated_word: text,
    start,
    end: start + 0.5,
    ...more,
  });
  const channel = (...words) => ({ alternatives: [{ transcript: 'unused', words }] });

  test("Deepgram's words break at a sentence, a pause and a new speaker", () => {
    const words = [
      ['Hi.', 0, 0],
      ['Your', 0.5, 0],
      ['name', 1, 0],
      ['please', 3, 0],
      ['Ann', 3.5, 1],
    ];
    const results = { channels: [channel(...words.map(([text, start, speaker]) => word(text, start, { speaker })))] };
    expect(rows({ results }, { 0: 'agent' })).toEqual([
      ['agent', 'Hi.', 0, 0.5],
      ['agent', 'Your name', 0.5, 1.5],
      ['agent', 'please', 3, 3.5],
      ['?1', 'Ann', 3.5, 4],
    ]);
  });

  test("Deepgram's channels are the speakers, though each has a speaker 0", () => {
    const channels = [channel(word('Late', 2, { speaker: 0 })), channel(word('Early', 1, { speaker: 0 }))];
    const utterances = ['Late', 'Early'].map((transcript, at) => ({
      transcript,
      channel: at,
      speaker: 0,
      start: 2 - at,
    }));
    expect(said({ results: { channels } })).toEqual(['?1: Early', '?0: Late']);
    expect(said({ results: { channels, utterances } })).toEqual(['?1: Early', '?0: Late']);
  });

  test("of Deepgram's live messages only the final ones count", () => {
    const message = (text, is_final) => ({
      type: 'Results',
      is_final,
      channel_index: [1, 2],
      channel: channel(word(text, 0)),
    });
    expect(said([{ type: 'Metadata' }, message('Re', false), message('Refund', true)])).toEqual(['?1: Refund']);
  });

  test("AssemblyAI's times are milliseconds, and an unfinished job is refused", () => {
    const job = { status: 'completed', audio_url: 'call.wav', text: 'Hi there' };
    const words = ['Hi', 'there'].map((text, at) => ({ text, start: 250 * at, end: 250 * at + 250, speaker: 'A' }));
    expect(rows({ ...job, words, utterances: null })).toEqual([['?A', 'Hi there', 0, 0.5]]);
    expect(rows({ ...job, utterances: [{ ...words[1], channel: '2' }] })).toEqual([['?2', 'there', 0.25, 0.5]]);
    expect(() => read({ ...job, status: 'processing' })).toThrow('not complete');
  });

  test.each([
    ['segments', { text: ' Hi there', segments: [{ id: 0, text: ' Hi there', start: 1, end: 2, words: [] }] }],
    [
      'words',
      {
        text: 'Hi there',
        words: [
          { word: 'Hi', start: 1, end: 1.5 },
          { word: 'there', start: 1.5, end: 2 },
        ],
      },
    ],
    ['whisper.cpp', { transcription: [{ text: ' Hi there', offsets: { from: 1000, to: 2000 } }] }],
    ['Transformers', { text: ' Hi there', chunks: [{ text: ' Hi there', timestamp: [1, 2] }] }],
  ])('Whisper JSON (%s) has one unknown speaker', (_, json) => {
    expect(rows(json, { unknown: 'agent' })).toEqual([['agent', 'Hi there', 1, 2]]);
  });
});

describe('subtitles', () => {
  const srt = (...cues) =>
    cues.map((cue, at) => `${at + 1}\r\n00:00:0${at},000 --> 00:00:0${at},500\r\n${cue}\r\n`).join('\r\n');

  test('WebVTT gives its voices, without notes or markup', () => {
    const vtt = `WEBVTT - a call\n\nNOTE not\nsaid\n\nfirst\n00:01.250 --> 01:00:02.000 align:start
<v.loud Agent>Q&amp;A <00:01.500><i>it&#39;s</i>\non</v> <v Ann Lee>Yes\n\n01:00:03.000 --> 01:00:04.000\nWho?\n`;
    expect(rows(saved(vtt))).toEqual([
      ['agent', "Q&A it's on", 1.25, 3602],
      ['?Ann Lee', 'Yes', 1.25, 3602],
      ['?unknown', 'Who?', 3603, 3604],
    ]);
  });

  test.each([
    [
      ['Agent: I do\nguarantee', 'it', '[Speaker 1] 4111'],
      ['agent: I do guarantee', 'agent: it', '?Speaker 1: 4111'],
    ],
    [
      ['Ann Lee: Hi', 'Bo: Hello'],
      ['?Ann Lee: Hi', '?Bo: Hello'],
    ],
    [
      ['Total: ten', 'my number is: 5'],
      ['?unknown: Total: ten', '?unknown: my number is: 5'],
    ],
    [
      ['Caller: Hi', '[laughs] so', '- Yes'],
      ['caller: Hi', 'caller: [laughs] so', '?unknown: Yes'],
    ],
    [
      ['Caller: Hi', 'so', 'Bo: Yes'],
      ['caller: Hi', 'caller: so', '?unknown: Bo: Yes'],
    ],
  ])('a label names the speaker only where it is surely a name (%#)', (cues, expected) => {
    expect(said(saved(srt(...cues)))).toEqual(expected);
  });

  test('a line of spaces is part of a cue, and may also stand between two', () => {
    const vtt =
      'WEBVTT\n \n00:01.000 --> 00:02.000\n \nAgent: Hi\n \nNOTE x\n\t\nlast\n00:03.000 --> 00:04.000\nthere\n';
    expect(said(saved(vtt))).toEqual(['agent: Hi', 'agent: there']);
    expect(said(saved(srt('Agent: Hi', 'there').replace('\r\n\r\n', '\r\n \r\n')))).toEqual([
      'agent: Hi',
      'agent: there',
    ]);
  });

  test('a broken cue is refused, not skipped', () => {
    expect(() => read(saved(srt('a', 'b').replace('01,000 -->', '01,000 ->')))).toThrow(/call:6: these times/);
    expect(() => read(saved(srt('a\r\n\r\nb', 'c')))).toThrow(/call:5: this line is in no cue/);
  });
});

describe('plain text', () => {
  test.each([
    'Agent: Hello there\nCaller: At 9:45',
    'AI: Hello\nthere\n\nUser:At 9:45\n',
    '# Call transcript\r\n\r\n- **Agent:** Hello there\r\n- **Customer**: At 9:45\r\n',
    'Call ID: 7\nDate: 2026-01-05\n=====\nagent:\n  Hello there\ncaller:\n  At 9:45\n=====\nDuration: 0:15',
    '\u001b[32mAgent:\u001b[0m Hello there\nCaller: At 9:45',
    '[Agent] Hello there\n[Caller] At 9:45',
    'Ava (agent): Hello there [ASR confidence: 0.98]\nAgent: [No speech recognized]\nCaller (Bo): At 9:45',
  ])('%j has its speakers', (text) => {
    expect(said(saved(text))).toEqual(['agent: Hello there', 'caller: At 9:45']);
  });

  test.each([
    '[00:00] AGENT: Hello\n[01:12] CALLER: Hi',
    '00:00:00 - Agent: Hello\n00:01:12.000 - Caller: Hi',
    'Agent (0:00): Hello\nCaller [1:12]: Hi',
    'Agent  0:00\nHello\n\nCaller  1:12\nHi',
    '0:00\nAgent: Hello\n1:12\nCaller: Hi',
    '[0.0s] Agent: Hello\n[72s] Caller: Hi',
    '[12:59:00 PM] Agent: Hello\n[1:00:12 PM] Caller: Hi',
    '[2026-01-05 23:59:00] Agent: Hello\n[2026-01-06 00:00:12] Caller: Hi',
  ])('%j has its times', (text) => {
    expect(rows(saved(text))).toEqual([
      ['agent', 'Hello', 0, undefined],
      ['caller', 'Hi', 72, undefined],
    ]);
  });

  test.each([
    [
      'Agent: Hi\nPATIENT: Hello\n9:45 suits me\nPATIENT: Bye',
      ['agent: Hi', '?PATIENT: Hello 9:45 suits me', '?PATIENT: Bye'],
    ],
    [
      'Agent: Hi\nTotal: ten\nthe link is: https://a.test\nTuesday 9:45 is free',
      ['agent: Hi', '?Total: Total: ten the link is: https://a.test Tuesday 9:45 is free'],
    ],
    ['Ann Lee  0:01\nHi\n\nBo\t0:02\nHello', ['?Ann Lee: Hi', '?Bo: Hello']],
    ['0:01 Ann Lee: Hi\n0:02 Bo: Hello', ['?Ann Lee: Hi', '?Bo: Hello']],
    [
      'Caller: Hi\nFront desk #2: Yes\nFront desk #2: Go on',
      ['caller: Hi', '?Front desk #2: Yes', '?Front desk #2: Go on'],
    ],
    ['Agent: Well\nI guarantee this: no fees', ['agent: Well', '?I guarantee this: I guarantee this: no fees']],
    [
      'I guarantee it.\nAgent: Hi\n---\nIt went well.',
      ['?unknown: I guarantee it.', 'agent: Hi', '?unknown: It went well.'],
    ],
    ['[00:01.000 --> 00:02.000]  Hello', ['?unknown: Hello']],
  ])('in %j, words go to nobody by a guess', (text, expected) => {
    expect(said(saved(text))).toEqual(expected);
  });

  test.each([
    [
      'Agent: Hi\nCaller: Hello. Agent: a refund',
      "call:2: this line has a speaker's label in the middle. Start each turn on a line of its own.",
    ],
    ['Call ID: 1\nAgent: Hi\nCall ID: 2\nAgent: Hi', 'call:3: a second call starts here. Give one call a file.'],
    ['version: 1\nagent: billing\n', 'is not a transcript'],
    ['# A comment\n[{"role": "agent", "text": "Hi"}]', 'JSON has no comments'],
  ])('%j is refused', (text, message) => {
    expect(() => read(saved(text))).toThrow(message);
  });
});

test.each([
  ['plain text', 'Call ID: 1\n===\n[00:01] Agent: Hello.\n[2026-01-05 10:00:00 - 1:02 PM] Caller (Bo): A refund.\n'],
  ['JSON Lines', LINES.join('\n')],
  [
    'WebVTT',
    'WEBVTT\n\n1\n00:00.000 --> 00:01.500\n<v Agent>Hello &amp; welcome.\n\n00:02.000 --> 00:03.000\n<v Caller>A refund.\n',
  ],
  ['SRT', '1\n00:00:00,000 --> 00:00:01,500\nAgent: Hello.\n\n2\n00:00:02,000 --> 00:00:03,000\nCaller: A refund.\n'],
])('damaged %s is read with sound times or refused, and never crashes the reader', (_, text) => {
  const path = saved(text);
  const piece = fc.oneof(
    fc.constantFrom('\n', '\n\n', '-->', '<v ', '>', ':', '-', '99', 'e999', '"', ''),
    fc.string({ maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(4), piece), { maxLength: 3 });
  const property = fc.property(edits, (changes) => {
    writeFileSync(
      path,
      changes.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text),
    );
    let segments = [];
    try {
      segments = read(path);
    } catch (error) {
      expect(error.name).toBe('HotatoError');
    }
    for (const { start, end } of segments) expect(Number.isFinite((start ?? 0) + (end ?? 0))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
