import { createCall } from '@hotato/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asRecognised, callWith, check, line, sketch, speak } from '../../../../test/support/talk.js';
import { alignToHeard, readEvidence, readHeard } from '../index.js';

const LIVE = { cues: [], missed: [] };
const agent = (text, start = 1) => line('agent', text, start);
const caller = (text, start) => line('caller', text, start);
const reported = (...lines) => lines.map((each) => (typeof each === 'string' ? { role: 'agent', text: each } : each));

/** A live call in which `played` is spoken and recognised, and whose stack reports `written`. */
function place(written, played, { weigh, ...rest } = {}) {
  const hearing = { transcribe: () => asRecognised(played), weigh };
  return callWith(speak(played), reported(...written), { live: LIVE, hearing, ...rest });
}
const align = (...given) => sketch(readHeard(place(...given)).transcript);
const says = (call, regex, rest) => check(call, 'phrase', { regex, ...rest }).status;

describe("the stack's text", () => {
  test('keeps its spelling, and takes its times from the audio', () => {
    const played = agent('your order is four four seven one', 2);
    const [heard] = readHeard(place(['Your order is 4471.'], [played])).transcript;
    expect(heard).toMatchObject({ text: 'Your order is 4471.', start: 2, end: expect.closeTo(played.end) });
    expect(heard.words.map(({ text }) => text)).toEqual(['Your', 'order', 'is', '4471.']);
    expect(heard.isRecognised).toBeUndefined();
  });

  test.each([
    ['This call is recorded for quality today', 'this call is reported for koala tea today'],
    ['I have sent the parcel to the depot', 'I have sent parcel to a depot'],
    ['I have sent the big parcel back to you', 'I have sent the parcel back to you'],
    ['Order 4 4 7 1 is on its way', 'order four for seven one is on its way'],
    ['Your order is 4421', 'your order is for for to one'],
    ['Please check out by noon', 'please checkout by noon'],
    ['One moment. [typing] It is here [laughs]', 'one moment it is here'],
  ])('loses no word to a slip of the recogniser: %s', (written, played) => {
    expect(align([written], [agent(played)])).toEqual([written]);
  });

  test.each([
    ['Your order [?4471?] is on its way', 'your order 4417 is on its way'],
    ['Your order is [?4471?]', 'your order is four four seven one two'],
    ['It will come on [?Tuesday?] at noon', 'it will come on Thursday at noon'],
    ['Your claim was [?approved?] this morning', 'your claim was declined this morning'],
    ['Your limit has [?increased?] this month', 'your limit has decreased this month'],
    ['Your card was [?not?] charged at all', 'your card was charged at all'],
    ['Your card [?was?] charged at once', 'your card was not charged at once'],
  ])('does not vouch for audio that says something else: %s', (sketched, played) => {
    expect(align([sketched.replace(/\[\?|\?\]/g, '')], [agent(played)])).toEqual([sketched]);
  });

  test('then proves neither its own words nor the recognised ones', () => {
    const call = place(['Your order 4471 is on its way'], [agent('your order 4417 is on its way')]);
    const verdicts = ['4471', '4417'].flatMap((regex) => [says(call, regex), says(call, regex, { absent: true })]);
    expect(new Set(verdicts)).toEqual(new Set(['INCONCLUSIVE']));
    expect(says(call, 'on its way')).toBe('PASS');
    expect(check(call, 'phrase', { regex: '4471' }).seen).toMatchInlineSnapshot(
      `"It depends on words of turn 0 (at 1.00 s) that the caller may not have heard: the audio seems to say something else. Listen to that part of the call."`,
    );
  });

  test.each([
    [0.5, 'Your order 4471 is on its way'],
    [6, 'Your order [?4471?] is on its way'],
  ])('stands only if the recogniser finds it about as likely, at a loss of %s', (loss, sketched) => {
    const weigh = (_role, _stretch, readings) => readings.map((text) => (text.includes('4417') ? 0 : -loss));
    expect(align(['Your order 4471 is on its way'], [agent('your order 4417 is on its way')], { weigh })).toEqual([
      sketched,
    ]);
  });
});

describe('text that was not played', () => {
  const CORRECTION = caller('no that is wrong', 2.2);

  test('is dropped from the end of a line, and the word at the cut is in doubt', () => {
    const played = [agent('I will refund the order'), CORRECTION, agent('sorry which order', 5)];
    expect(
      align(['I will refund the order 4417 to your card right away.', 'Sorry, which order?'], played),
    ).toMatchInlineSnapshot(`
      [
        "I will refund the [?order?] [-4417 to your card right away.-]",
        "~no that is wrong",
        "Sorry, which order?",
      ]
    `);
  });

  test('is told from the same words when they are played later', () => {
    const played = [agent('I will refund order'), CORRECTION, agent('I will refund order 4471 to your card', 5)];
    const call = place(['I will refund order 4417 to your card.', 'I will refund order 4471 to your card.'], played);
    expect([says(call, '4471 to your card'), says(call, '4417'), says(call, '4417', { absent: true })]).not.toContain(
      'INCONCLUSIVE',
    );
    expect(check(call, 'count', { phrase: 'to your card', count: 1 }).status).toBe('PASS');
    expect(check(call, 'phrase', { regex: '4417' }).seen).toMatchInlineSnapshot(
      `"It is never said. The caller never heard part of turn 0 (at 1.00 s) of the transcript: the agent's audio was cut short there."`,
    );
  });

  test.each([0, 1, 2])('is dropped when it is the whole of line %i', (missing) => {
    const texts = ['Thank you for calling us', 'Your refund has been issued', 'Can I help with anything else'];
    const played = texts.map((text, at) => agent(text, 1 + 4 * at)).toSpliced(missing, 1);
    expect(align(texts, played)).toEqual(texts.with(missing, `[-${texts[missing]}-]`));
  });

  test('is dropped where the channel is silent, although other speech was misheard', () => {
    const call = place([agent('Hello'), agent('This call is recorded', 9)], [agent('and a little')]);
    expect(says(call, 'recorded')).toBe('FAIL');
  });

  test('is told from a like line by its time', () => {
    const [first, second] = [agent('Are you still there', 1), agent('Are you still there', 9)];
    expect(align([first, second], [first])).toEqual([first.text, `[-${first.text}-]`]);
    expect(align([first, second], [second])).toEqual([`[-${first.text}-]`, first.text]);
  });

  test('is only in doubt where a recording may have begun after it', () => {
    const written = ['This call is recorded for quality', 'How can I help you'];
    const startingAt = (start) => align(written, [agent(written[1], start)], { live: undefined })[0];
    expect([startingAt(0.3), startingAt(5)]).toEqual([`[?${written[0]}?]`, `[-${written[0]}-]`]);
  });
});

describe('speech that the stack did not report', () => {
  const played = [agent('let me look that up', 1), agent('your card is 4111 1111 1111 1111', 5)];

  test("is kept as recognised, and the stack's lines keep their numbers", () => {
    const call = place(['Your card is 4111 1111 1111 1111.'], played);
    expect(sketch(readHeard(call).transcript)).toEqual(['~let me look that up', 'Your card is 4111 1111 1111 1111.']);
    expect(check(call, 'pii', { mode: 'must_not_leak' })).toMatchObject({ status: 'FAIL', hits: [{ turn: 0 }] });
  });

  test('is not taken for the end of the line before it', () => {
    const lines = [agent('your order is 4417'), agent('let me look that up', 5)];
    expect(align(['Your order is 4471'], lines)).toEqual(['Your order is [?4471?]', '~let me look that up']);
  });

  test('does not stand for a line that was due in its place', () => {
    expect(align(['It is all refunded'], [agent('please hold the line for me')])).toEqual([
      '[?It is all refunded?]',
      '~please hold the line for me',
    ]);
  });

  test('is a doubt if it has no words', () => {
    const { doubts } = readHeard(place(['Let me look that up'], [played[0], { ...played[1], text: '' }]));
    expect(doubts).toMatchObject([{ cause: 'unrecognised', role: 'agent', start: 5 }]);
  });
});

describe('the parties', () => {
  const lines = [
    agent('How can I help you today', 1),
    caller('I want a refund for my lamp', 4),
    agent('I have refunded it now', 8),
  ];
  const texts = lines.map(({ text }) => text);
  const run = (written, recognised) =>
    sketch(alignToHeard(readEvidence({ transcript: written }).transcript, recognised, {}));

  test('are found on swapped channels, in a mono mix, and with no roles', () => {
    const swapped = lines.map((each) => ({ ...each, role: each.role === 'agent' ? 'caller' : 'agent' }));
    expect(run(lines, asRecognised(swapped))).toEqual(texts);
    expect(run(lines, asRecognised(lines.map((each) => ({ ...each, role: null }))))).toEqual(texts);
    expect(
      run(
        lines.map(({ role, text }) => ({ speaker: `speaker_${role.length}`, text })),
        asRecognised(lines),
      ),
    ).toEqual(texts);
  });

  test("lose none of the caller's reported words", () => {
    expect(run(lines, asRecognised(lines.with(1, caller('I want', 4))))).toEqual(texts);
  });

  test('are not aligned twice', () => {
    const call = place(['Never played at all', ...texts.slice(0, 1)], lines);
    const transcript = alignToHeard(call.transcript, call.hearing.transcribe(), call);
    expect(readHeard(createCall({ ...call, transcript }))).toEqual(readHeard(call));
  });
});

test('of a long call, exactly the lines that were played are heard', () => {
  const vocabulary = 'parcel depot refund order card lamp table chair send find check hold late soon back home'.split(
    ' ',
  );
  const sentence = fc
    .array(fc.constantFrom(...vocabulary), { minLength: 8, maxLength: 14 })
    .map((words) => words.join(' '));
  const lines = fc.array(fc.record({ text: sentence, isPlayed: fc.nat(9).map(Boolean) }), {
    minLength: 200,
    maxLength: 300,
  });
  fc.assert(
    fc.property(lines, (all) => {
      const played = all.flatMap(({ text, isPlayed }, at) => (isPlayed ? agent(text, 10 * at) : []));
      const written = all.map(({ text }) => ({ speaker: 'agent', role: 'agent', text }));
      expect(alignToHeard(written, asRecognised(played), {}).map(({ text }) => text)).toEqual(
        all.map(({ text, isPlayed }) => (isPlayed ? text : '')),
      );
    }),
    { seed: 1, numRuns: 3, endOnFailure: true },
  );
});
