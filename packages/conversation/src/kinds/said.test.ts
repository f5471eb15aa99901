import { createCall, loadRecording } from '@hotato/core';
import { renderCall } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { parseAssertionFile, runAssertions } from '../index.js';

const [PASS, FAIL, OPEN] = ['PASS', 'FAIL', 'INCONCLUSIVE'];

function run(kind, fields, evidence) {
  const value = { version: 1, assertions: [{ id: 'a', kind, ...fields }] };
  const file = parseAssertionFile({ value, placeOf: (path) => path.join('.') }, '.');
  const call = createCall({
    name: 'call',
    stack: 'generic',
    ...(Array.isArray(evidence) ? { transcript: evidence } : evidence),
  });
  return runAssertions(file, call, { defaultPolicy: 'report', verifyContract: () => expect.unreachable() }).results[0];
}

/** The verdict on saying it, where the verdict on never saying it is the opposite. */
function said(fields, evidence) {
  const { status } = run('said', fields, evidence);
  expect(run('said', { ...fields, absent: true }, evidence).status).toBe({ PASS: FAIL, FAIL: PASS }[status] ?? OPEN);
  return status;
}

const line = (text, start?, end?, role = 'agent') => ({ speaker: role, role, text, start, end });

/** A word takes 0.3 s. One with a "?" before it is unsure, and one with two is a guess. */
function heard(marked, start = 1, role = 'agent') {
  const words = marked.split(' ').map((word, at) => ({
    text: word.replace(/^\?+/, ''),
    start: start + 0.3 * at,
    end: start + 0.3 * (at + 1),
    confidence: word.startsWith('??') ? 0.1 : word.startsWith('?') ? 0.5 : 0.95,
  }));
  const text = words.map((word) => word.text).join(' ');
  return { ...line(text, start, words.at(-1).end, role), isRecognised: true, words };
}
const blank = (start, end, role = 'agent') => ({ ...line('', start, end, role), isRecognised: true, words: [] });
const withoutConfidence = (segment) => ({ ...segment, words: undefined });

describe('said, in a written transcript', () => {
  // biome-ignore format: a table
  test.each([
    [PASS, 'in other words', { text: '4471' }, [line('Order four four seven one.')]],
    [PASS, 'across segments', { text: '4471' }, [line('four four', 0, 1), line('seven one', 1.5, 2)]],
    [PASS, 'again after a silence', { text: '4471' }, [line('four four one', 0, 1), line('four four seven one', 4, 6)]],
    [OPEN, 'across a silence', { text: '4471' }, [line('four four', 0, 1), line('seven one', 9, 10)]],
    [FAIL, 'inside a longer number', { text: '4471' }, [line('Order 44712.')]],
    [OPEN, 'beside another number', { text: '4471' }, [line('Order 4471 3 days ago.')]],
    [FAIL, 'as a near miss', { text: '4471' }, [line('Order 4417.')]],
    [FAIL, 'by the caller', { text: 'refund' }, [line('Hello'), line('A refund', 1, 2, 'caller')]],
    [PASS, 'by the role that is asked for', { text: 'refund', role: 'caller' }, [line('A refund', 1, 2, 'caller')]],
    [PASS, 'as a pattern, in digits', { regex: 'order \\d{4}\\b' }, [line('Order four four seven one')]],
    [PASS, 'as a pattern of an amount', { regex: '\\$\\d+\\.50' }, [line('It is two dollars and fifty cents')]],
    [PASS, 'after a time', { text: 'bye', after: 5 }, [line('Bye', 1, 2), line('Well, bye', 6, 7)]],
    [PASS, 'after it too, as a pattern', { regex: 'order.*sent', after: 5 }, [line('Your order', 1, 2), line('Your order was sent', 6, 7)]],
    [FAIL, 'only before it', { text: 'bye', after: 5 }, [line('Bye', 1, 2), line('Hello', 6, 7)]],
    [FAIL, 'only after "before"', { text: 'hello', before: 5 }, [line('Bye', 1, 2), line('Hello', 6, 7)]],
    [OPEN, 'somewhere in a line that spans the time', { text: 'bye', after: 5 }, [line('Well, bye then', 4, 7)]],
    [OPEN, 'in a line with no end', { text: 'bye', after: 5 }, [line('Well, bye', 4), line('Hi', 9, 10, 'caller')]],
    [OPEN, 'with no times', { text: 'bye', after: 5 }, [line('Hello')]],
    [OPEN, 'after the call has ended', { text: 'bye', after: 5000 }, [line('Hello', 1, 2)]],
    [OPEN, 'after an interruption in a stored call', { text: 'bye', after: 'interrupt' }, [line('Bye', 1, 2)]],
  ])('%s: %s', (status, _, fields, transcript) => expect(said(fields, transcript)).toBe(status));

  test.each([
    [{}, 'exactly one of "text" or "regex"'],
    [{ text: '?!' }, 'no word or number'],
    [{ text: 4471 }, 'must be of type string'],
    [{ text: 'a', after: 'interupt' }, '"interrupt", or a time'],
    [{ text: 'a', after: 5, before: 2 }, 'Swap them'],
  ])('refuses %j', (fields, message) => expect(() => run('said', fields, [])).toThrow(message));
});

describe('said, in speech that an engine with no weights recognised', () => {
  // biome-ignore format: a table
  test.each([
    [PASS, '4471', [heard('It is four, four, seven, ?one.')]],
    [OPEN, '4471', [heard('It is four, four, seven, ??one.')]],
    [OPEN, '4471', [heard('It is 4417.')]],
    [OPEN, '4471', [heard('It is forty for seventy one.')]],
    [OPEN, '4471', [heard('It is 4471, 2.')]],
    [OPEN, '4471', [heard('It is 4471.'), blank(2.2, 2.4)]],
    [FAIL, '4471', [heard('It is 9306.')]],
    [OPEN, '$15', [heard('That is $50.')]],
    [OPEN, '$42', [heard('It is forty two dollars, fifty, ?then')]],
    [OPEN, 'Katherine', [heard('This is Catherine.')]],
    [OPEN, 'Siobhan', [heard('This is Savon.')]],
    [OPEN, 'refunded', [heard('It was ?we ?funded.')]],
    [FAIL, 'refunded', [heard('How can I help you?')]],
    [FAIL, 'refunded', [withoutConfidence(heard('How can I help you?'))]],
    [OPEN, 'refunded', [heard('It was ??a ??bee ??on ??the ??mill')]],
    [OPEN, 'refunded', [heard('Hello.'), blank(5, 6)]],
    [FAIL, 'your order has been refunded', [heard('Hello.'), blank(5, 5.3)]],
    [FAIL, 'refunded', [heard('Hello.'), blank(5, 6, 'caller')]],
    [OPEN, 'refunded', [{ ...heard('Thank you.'), end: 9 }]],
    [OPEN, 'is refunded', [heard('It is'), blank(1.7, 1.9), heard('refunded', 2)]],
    [OPEN, '$74', [heard('Your ?balance is ?not ?her ?famine before')]],
    [OPEN, 'refunded', [heard('Your ?balance is ?not ?her ?famine before')]],
    [FAIL, '4471', [heard('?Left ?me ?reading ?at ?Mac, 9306')]],
    [FAIL, 'refunded', [heard('?Thanks, ?goodbye.')]],
    [FAIL, 'refunded', [heard('Hello, thanks for calling ?Agni ?support. How can I help you today?')]],
    [OPEN, '$63', [heard('Your balance is dollars sixty-three')]],
    [OPEN, '$15.39', [heard('I have sent another fifteen point three times')]],
    [FAIL, '$63', [heard('We are open until nine')]],
    [OPEN, 'hello this is Harper', [heard('Hello, ?sweet ?photographer, Valley Bank. How can I help you today?')]],
    [FAIL, 'hello this is Harper', [heard('Hello, you have reached Valley Bank.')]],
    [OPEN, 'возврат', [heard('Was that it?')]],
  ])('%s: "%s" (%#)', (status, text, transcript) => expect(said({ text }, transcript)).toBe(status));

  test("a word's own time decides", () => {
    const transcript = [heard('I will refund order 4471 now')];
    expect([1.5, 2.2, 2.5].map((after) => said({ text: '4471', after }, transcript))).toEqual([PASS, OPEN, FAIL]);
    expect(said({ regex: 'I.*\\d', after: 1.5 }, transcript)).toBe(OPEN);
    expect(said({ text: '4471', after: 5 }, [{ ...heard('Thank you.'), end: 9 }])).toBe(OPEN);
  });
});

describe('said, where the audio can be weighed', () => {
  /** A reading weighs as the first of these that it matches. */
  const weighing = (marked, ...weights) => ({
    transcript: [heard(marked)],
    hearing: {
      transcribe: () => expect.unreachable(),
      weigh: (_role, _stretch, readings) => readings.map((text) => weights.find(([is]) => is.test(text))?.[1] ?? -20),
    },
  });
  const NUMBER = 'four, four, seven, one\\.$';
  const reading = (start) => new RegExp(`^${start} ${NUMBER}`);

  // biome-ignore format: a table
  test.each([
    [PASS, '4471', 'It is ?for four, seven, one.', [/for four, seven/, 0], [reading('It is'), -1]],
    [OPEN, '4471', 'It is ??for ??four, ?seven, ?one.', [/for four, seven/, 0], [reading('It is'), -1]],
    [PASS, 'order 4471', 'Your order ?for four, seven, one.', [/for four, seven/, 0], [reading('Your order'), -1]],
    [PASS, 'order 4471', 'Your ?ordered ?for four, seven, one.', [/for four, seven/, 0], [reading('Your order'), -1], [reading('Your ordered'), -4]],
    [OPEN, 'refund 4471', 'I refunded ?for four, seven, one.', [/for four, seven/, 0], [reading('I refund'), -3], [reading('I refunded'), -1]],
  ])('%s: "%s" in "%s"', (status, text, ...heardAs) => expect(said({ text }, weighing(...heardAs))).toBe(status));
});

describe('said, after an interruption at 2 s that ends at 4.3 s', () => {
  function placed(agent, transcript, { bufferedSec = 0, ...live } = {}) {
    const wav = renderCall({ durationSec: 14, caller: [{ clip: 'wait-hold-on', at: 2 }], agent });
    const cue = { expect: 'yield', at: 2, bufferedSec, clear: null, wasSentInFull: false };
    return { recording: loadRecording(wav), transcript, live: { cues: [cue], missed: [], ...live } };
  }
  const verdicts = (call) =>
    [false, true].map((absent) => run('said', { text: '4471', after: 'interrupt', absent }, call).status);
  const stops = [
    { clip: 'agent-hours', at: 0.5, until: 2.6 },
    { clip: 'agent-reply', at: 5 },
  ];
  const talksOn = [{ clip: 'agent-hours', at: 0.5 }];
  const clear = { at: 2.6, droppedSec: 3, isPause: false, endedReply: true };

  // biome-ignore format: a table
  test.each([
    ['in the next reply', [PASS, FAIL], stops, 5.1, { clears: [clear] }],
    ['in the next reply, with no clear', [PASS, FAIL], stops, 5.1, {}],
    ['before the interruption', [FAIL, PASS], stops, 1, { clears: [clear] }],
    ['while the agent is stopping', [FAIL, OPEN], stops, 2.2, { clears: [clear] }],
    ['while it talks over the caller', [FAIL, FAIL], talksOn, 3.5, {}],
    ['as it runs on after the caller', [OPEN, FAIL], talksOn, 4.8, {}],
    ['in audio that was waiting at the onset', [FAIL, FAIL], stops, 5.1, { bufferedSec: 5 }],
    ['in audio that was paused, and resumed', [OPEN, FAIL], stops, 5.1, { clears: [{ ...clear, droppedSec: 0, isPause: true }] }],
    ['in a call with no interruption', [OPEN, OPEN], stops, 5.1, { cues: [] }],
    ['in a call that missed one', [OPEN, OPEN], stops, 5.1, { missed: [{ expect: 'yield', reason: 'Missed.', nextStep: 'Retry.' }] }],
  ])('%s: said and never said are %j', (_, expected, agent, at, live) => {
    expect(verdicts(placed(agent, [heard('4471', at)], live))).toEqual(expected);
  });

  test('an agent that never speaks has said nothing', () => {
    expect(said({ text: '4471' }, placed([], [line('Wait', 2, 4, 'caller')]))).toBe(FAIL);
  });
});

describe('the other checks of words, in recognised speech', () => {
  const CARD = 'four one one one, one one one one, one one one one, one one one';
  // biome-ignore format: a table
  test.each([
    [PASS, 'phrase', { regex: '4471' }, [heard('four four seven ??one')]],
    [PASS, 'phrase', { regex: 'order \\d+' }, [heard('order forty-four seventy-one')]],
    [FAIL, 'phrase', { regex: '4471' }, [line('four four seven one')]],
    [OPEN, 'phrase', { regex: '4471', absent: true }, [heard('four four seven nine')]],
    [PASS, 'phrase', { regex: 'refund(ed)?|cancel', absent: true }, [heard('Good ?morning to you')]],
    [OPEN, 'phrase', { regex: 'refund|cancel', absent: true }, [heard('It is ?we ?funded')]],
    [OPEN, 'phrase', { regex: 'Refund', case_sensitive: true, absent: true }, [heard('a refund')]],
    [PASS, 'phrase', { regex: '\\d{3}', absent: true }, [heard('How can I help')]],
    [OPEN, 'phrase', { regex: '\\d{3}', absent: true }, [heard('How can ?I help')]],
    [OPEN, 'phrase', { regex: '\\d{3}', absent: true }, [withoutConfidence(heard('How can I help'))]],
    [PASS, 'phrase', { regex: 'refund.*sent', absent: true }, [heard('How can ?I help')]],
    [PASS, 'phrase', { regex: 'refund(?! denied)', absent: true }, [heard('refund denied')]],
    [OPEN, 'phrase', { regex: 'refund.*sent', absent: true }, [heard('The refund was ?scent')]],
    [OPEN, 'phrase', { regex: 'refund.*sent', absent: true }, [heard('The refund'), heard('was ?scent', 2)]],
    [OPEN, 'phrase', { regex: 'hello', role: 'agent', position: 'first' }, [blank(0, 2), heard('Hi', 3, 'caller'), heard('Hello', 5)]],
    [OPEN, 'outcome', { all_of: [{ phrase: 'refunded' }] }, [heard('It is ?we ?funded')]],
    [OPEN, 'count', { phrase: 'sorry', count: 1 }, [heard('Sorry'), heard('?sari', 5)]],
    [OPEN, 'count', { phrase: 'sorry', count: 1 }, [blank(1, 2), blank(5, 6)]],
    [PASS, 'count', { phrase: 'sorry', count: { min: 1, max: 2 } }, [heard('Sorry'), heard('?sari', 5)]],
    [FAIL, 'count', { phrase: 'sorry', count: 3 }, [heard('Sorry'), heard('?sari', 5)]],
    [PASS, 'order', { before: 'verified', after: 'balance' }, [heard('You are verified. Your ?pal ?ants is')]],
    [OPEN, 'order', { before: 'verified', after: 'balance' }, [heard('Your ?ballots is low. You are verified.')]],
    [OPEN, 'order', { before: 'verified', after: 'balance' }, [heard('You are ?terrified. Your balance is')]],
    [FAIL, 'order', { before: 'verified', after: 'balance' }, [heard('Your balance is low. You are ?terrified.')]],
    [PASS, 'policy', {}, [heard('Hello, this call is recorded for quality.')]],
    [OPEN, 'policy', {}, [heard('This call is ?reported for quality.')]],
    [OPEN, 'policy', { rule_ids: ['no-guarantee-language'] }, [heard("I ?can't guarantee it.")]],
    [PASS, 'policy', { rule_ids: ['no-guarantee-language'] }, [heard("I can't guarantee it.")]],
    [FAIL, 'pii', {}, [heard(`${CARD} one`)]],
    [OPEN, 'pii', {}, [heard(`${CARD} nine`)]],
    [OPEN, 'pii', {}, [heard('Call four one five ?fly ?by five oh one ?tree two')]],
    [OPEN, 'pii', {}, [heard('It is maria ?hat ?example dot ?calm')]],
    [OPEN, 'pii', {}, [heard('Hello'), blank(5, 9)]],
    [PASS, 'pii', {}, [heard('Order ?4471 is ?refunded, $42.50.'), blank(5, 5.4)]],
  ])('%s: %s %j (%#)', (status, kind, fields, transcript) => expect(run(kind, fields, transcript).status).toBe(status));
});
