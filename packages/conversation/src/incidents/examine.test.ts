import { examineCall } from '@hotato/core';
import { describe, expect, test, vi } from 'vitest';
import { asRecognised, callWith, line, speak } from '../../../../test/support/talk.js';
import { findIncidents } from '../index.js';

const nameCutIn = ({ severity, kind, failed }) => (failed ? `${severity} ${kind}` : []);
const recognised = (lines) => callWith(speak(lines), undefined, { transcript: asRecognised(lines) });

describe('a sound over the agent', () => {
  const REPLY = line(
    'agent',
    'Your parcel left our depot on Monday, and the courier expects to bring it to your door before noon on Friday',
    1,
  );
  const over = (text, lengthSec) => ({ role: 'caller', text, start: 3, end: 3 + lengthSec });
  const talksOn = (sound) => [REPLY, sound];
  const stops = (sound) => [
    { ...REPLY, text: 'Your parcel left our depot on', end: 3.37 },
    sound,
    line('agent', 'It will be with you on Friday', sound.end + 1.5),
  ];

  test.each([
    ['Stop!', 0.4, talksOn, [], ['critical barge-in']],
    ['Uh, wait.', 0.5, talksOn, [], ['critical barge-in']],
    ['No.', 0.4, talksOn, [], ['critical barge-in']],
    ['Mhm.', 0.4, talksOn, [], []],
    ['No problem.', 0.5, talksOn, [], []],
    ['Yeah, yeah, right, okay.', 1.8, talksOn, ['critical barge-in'], []],
    ['Yeah, but I moved house.', 1.8, talksOn, ['critical barge-in'], ['critical barge-in']],
    ['Yeah.', 1.8, talksOn, ['critical barge-in'], ['critical barge-in']],
    ['Stop!', 0.4, stops, ['warning false-stop'], []],
    ['Mhm.', 0.4, stops, ['warning false-stop'], ['warning false-stop']],
    ['Yeah, yeah, right, okay.', 1.8, stops, [], ['warning false-stop']],
  ])(
    '"%s", for %s s, is judged by its words, and no time changes (%#)',
    (text, lengthSec, react, without, withWords) => {
      const lines = react(over(text, lengthSec));
      const [bare, worded] = [undefined, lines].map((transcript) => findIncidents(callWith(speak(lines), transcript)));
      expect([bare.incidents.flatMap(nameCutIn), worded.incidents.flatMap(nameCutIn)]).toEqual([without, withWords]);
      expect([worded.timesToYield, worded.responseGaps]).toEqual([bare.timesToYield, bare.responseGaps]);
    },
  );

  test('is named, and has one label', () => {
    const found = [talksOn(over('Stop, my PIN is 4471', 0.5)), stops(over('Mm-hmm', 0.4))].map(
      (lines) => findIncidents(callWith(speak(lines), lines)).incidents[0],
    );
    expect(found.map(({ failed, otherwise }) => [failed.label.expect, otherwise])).toEqual([
      ['yield', undefined],
      ['hold', undefined],
    ]);
    expect(found.map(({ detail }) => detail)).toMatchInlineSnapshot(`
      [
        "The caller said "stop". The agent did not stop for the caller, and went on for 4.22 s. It talked over the caller for 0.47 s (allowed: stop within 1.00 s).",
        "The agent broke off 0.38 s after a mere "mm-hmm", and 1.50 s of silence followed.",
      ]
    `);
  });

  test('is found in a transcript on another clock, with no ends', () => {
    const lines = [
      ...talksOn(over('Stop', 0.4)),
      line('caller', 'Where is my parcel now', 9),
      line('agent', 'It is at the depot', 11),
    ];
    const logged = lines.map(({ role, text, start }) => ({ role, text, start: start + 5 }));
    expect(findIncidents(callWith(speak(lines), logged)).incidents.flatMap(nameCutIn)).toEqual(['critical barge-in']);
  });

  test('is only a warning if it was recognised as "no"', () => {
    expect(findIncidents(recognised(talksOn(over('No.', 0.4)))).incidents.flatMap(nameCutIn)).toEqual([
      'warning barge-in',
    ]);
  });
});

/** The parties take turns, starting with the agent. A number is a longer silence, after which the same party goes on. */
function converse(...texts) {
  const lines = [];
  let [role, at] = ['agent', 1];
  for (const text of texts) {
    if (typeof text === 'number') at += text;
    else at = lines[lines.push(line(role, text, at)) - 1].end + 0.8;
    role = role === 'agent' ? 'caller' : 'agent';
  }
  return lines;
}
const find = (kind, call) => findIncidents(call).incidents.filter((each) => each.kind === kind);
const rate = (kind, lines) => find(kind, callWith(speak(lines), lines)).map(({ severity }) => severity);

describe('an agent that repeats itself', () => {
  const ASK = 'What is the number of your order?';
  const TELL = 'Your parcel will come on Friday.';

  test.each([
    ['after an answer', [ASK, 'It is 4471', ASK], ['warning']],
    ['in a loop', [ASK, 'It is 4471', ASK, 'I told you 4471', `Thank you. ${ASK}`], ['critical']],
    [
      'between two questions',
      [
        ASK,
        'It is 4471',
        'And what is your name?',
        'Maria Johnson',
        ASK,
        'It is 4471',
        'And what is your name?',
        'Maria Johnson',
        ASK,
      ],
      ['warning'],
    ],
    ['within a line', [`${TELL} ${TELL}`, 'Good to know'], ['warning']],
    ['in two lines', [TELL, 0, TELL, 'Good to know'], ['warning']],
    ['when asked to', [TELL, 'Could you say that again?', TELL], []],
    ['when the caller says it back', [TELL, 'So it will come on Friday?', TELL], []],
    ['as a read-back', [TELL, 'Let me write that down', `To confirm. ${TELL}`], []],
    ['to a silent caller', [ASK, 3, ASK, 'It is 4471'], []],
    [
      'in stock phrases',
      ['Is there anything else I can help with?', 'Yes my address', 'Is there anything else I can help with?'],
      [],
    ],
    ['with another number', ['I will refund order 4417.', 'It is the other', 'I will refund order 4471.'], []],
    [
      'with another word',
      ['Can you spell your first name for me?', 'Maria', 'Can you spell your last name for me?'],
      [],
    ],
  ])('%s', (_, texts, severities) => {
    expect(rate('repetition', converse(...texts))).toEqual(severities);
  });

  test('may say again what the caller cut into', () => {
    const [first, cutIn] = [line('agent', TELL, 1), line('caller', 'I moved house', 2.4)];
    expect(rate('repetition', [first, cutIn, line('agent', TELL, 4.2)])).toEqual([]);
  });

  test('is found through slips of the recogniser, but not after speech that it missed', () => {
    const again = 'What is the number of your older?';
    expect(find('repetition', recognised(converse(ASK, 'It is 4471', again)))).toHaveLength(1);
    const lines = converse(ASK, 'It is 4471', ASK);
    expect(find('repetition', recognised(lines.with(1, { ...lines[1], text: '' })))).toEqual([]);
  });

  test.each([
    [0.9, 1],
    [0.2, 0],
  ])('after words that were recognised with a confidence of %s, is found %i times', (confidence, count) => {
    const lines = converse(ASK, 'Pardner', ASK);
    const words = [{ ...lines[1], confidence }];
    expect(find('repetition', recognised(lines.with(1, { ...lines[1], words })))).toHaveLength(count);
  });

  test('is placed by estimate where the transcript has no times', () => {
    const lines = converse(ASK, 'It is 4471', ASK);
    const [{ span, detail }] = find(
      'repetition',
      callWith(
        speak(lines),
        lines.map(({ role, text }) => ({ role, text })),
      ),
    );
    expect(span.end).toBeCloseTo(lines[2].end, 0);
    expect(detail).toMatchInlineSnapshot(
      `"The agent said the same thing twice, first at 1.00 s, and the caller had not asked it to. The transcript does not say when, so the time is an estimate."`,
    );
  });
});

describe('markup', () => {
  const saying = (text) => converse('How can I help you today?', 'Where is my order', text);

  test.each([
    ['{"status": "shipped", "order": 4471}', 'critical'],
    ['One moment. <tool_call>lookup</tool_call>', 'critical'],
    ['I will call lookup_order(id=4471) now', 'critical'],
    ['Hello {{customer_name}}, it has shipped', 'critical'],
    ['It ships by **express** post', 'warning'],
    ['See [our policy](https://example.test) for that', 'warning'],
    ['## Options for the parcel', 'warning'],
  ])('is found in the text %s', (text, severity) => {
    expect(rate('spoken-markup', saying(text))).toEqual([severity]);
  });

  test.each([
    'Your card **** 4471 was charged, and order #4471 has shipped',
    'Press * and then # to go on [laughs]',
    'Write to john underscore name at example dot com',
    'Mail first_name@example.test (any time)',
    'The status is okay, and it is true that the master is coming',
  ])('is not found in %s', (text) => {
    expect(rate('spoken-markup', saying(text))).toEqual([]);
  });

  test.each([
    'Status success order id 4471 refunded true',
    "Here are your options: Esther is Castery's Extender Dester is Castery's Shipping",
    'Here are your options: As to risk customers, standard as to risk customers shipping',
    'Heshesh opening hours, Monday nine to five',
    'Two call name issue refund arguments order 4471',
    'Hello customer, underscore name, your balance is ten dollars',
  ])('is found as a voice is recognised to read it: %s', (text) => {
    expect(find('spoken-markup', recognised(saying(text)))).toHaveLength(1);
  });

  test('that was never played is no incident', () => {
    const lines = saying('{"status": "shipped", "order": 4471}');
    expect(find('spoken-markup', callWith(speak(lines.slice(0, 2), 12), lines))).toEqual([]);
  });
});

test('a call with no transcript is examined as by its sound alone, and is not recognised', () => {
  const hearing = { transcribe: vi.fn() };
  const call = callWith(speak(converse('How can I help you?', 'Where is my order', 'On its way')), undefined, {
    hearing,
  });
  expect(findIncidents(call)).toEqual(examineCall(call));
  expect(hearing.transcribe).not.toHaveBeenCalled();
});

test.each([
  ['One moment, please.', '', 9, 1],
  ['Sure, let me check that for you.', '', 9, 1],
  ['One moment, please.', 'Okay, thanks.', 9, 1],
  ['One moment, please.', 'Hello, are you still there?', 9, 1],
  ['One moment, please.', '', 3, 0],
  ['One moment, while I transfer you.', '', 9, 0],
  ['One moment. Yes, it comes on Friday.', '', 9, 0],
  ['You will get a text in a moment.', '', 9, 0],
])('after "%s" and "%s", a last silence of %s s is dead air %s times', (reply, answer, silenceSec, count) => {
  const lines = [line('agent', 'Hello, how can I help you?', 0.5), line('caller', 'Where is my parcel now?', 2.7)];
  lines.push(line('agent', reply, 4.8));
  if (answer) lines.push(line('caller', answer, lines[2].end + 0.6));
  const [caller, agent] = speak(lines, Math.ceil(lines.at(-1).end + silenceSec));
  // A voice that stops in mid-sound would be a cut-off.
  const end = agent.findLastIndex(Boolean);
  const faded = agent.map((sample, at) => sample * Math.min(1, (end - at) / 3000) ** 2);
  const { incidents } = findIncidents(callWith([caller, faded], lines));
  expect(incidents.map(({ kind }) => kind)).toEqual(Array(count).fill('dead-air'));
});
