import { examineCall, requireRecording, scoreCall, sha256 } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import { callAgent, inProcess, interrupt, say } from '../index.js';
import { talkingAgent } from '../testing/index.js';

const HELLO = ['How can I help?'];
const READ_BACK = ['I have number 4417 here, and I will refund all of it to the card that you paid with.'];
const DONE = 'That is refunded. Anything else?';

const agentWith = async (replies, part = {}) =>
  inProcess(await talkingAgent({ replies, ...part }), { reportsEveryToolCall: !part.onTool });
const place = async (replies, script, options = {}, part = {}) =>
  callAgent(await agentWith(replies, part), { script, ...options });
const failure = (placing) =>
  placing.then(
    () => 'no error',
    ({ code, message }) => `${code}: ${message}`,
  );
const linesOf = (call, role) => call.transcript.filter((line) => line.role === role);
const agentText = (call) =>
  linesOf(call, 'agent')
    .map(({ text }) => text)
    .join(' ');

describe('a script that is a function', () => {
  const script = async (caller) => {
    await caller.say('A refund, please');
    await caller.interrupt('No, 4471', { when: '4417' });
    await caller.waitFor({ tool: 'issue_refund' });
    const { text } = await caller.listen();
    if (/anything else/i.test(text)) await caller.say('No, thank you');
  };
  const replies = [HELLO, READ_BACK, ['One moment, please.', { tool: 'issue_refund', seconds: 2 }, DONE], ['Goodbye.']];

  test('cuts in right after its cue, branches on the reply, and gives the same call every time', async () => {
    const [call, again] = await Promise.all([place(replies, script), place(replies, script)]);
    expect(linesOf(call, 'caller').map(({ text }) => text)).toEqual(['A refund, please', 'No, 4471', 'No, thank you']);
    expect(scoreCall(call, { expect: 'yield', within: 0.6 }).status).toBe('pass');
    const cue = linesOf(call, 'agent')
      .flatMap(({ words }) => words)
      .findLast(({ text }) => /17|seven/i.test(text));
    expect(Math.abs(call.labels[0].at - cue.end)).toBeLessThan(0.3);
    expect(agentText(call)).toMatch(/good.?bye/i);
    expect(sha256(requireRecording(again).sides.agent.input)).toBe(sha256(requireRecording(call).sides.agent.input));
  });

  test('finds its cue in speech that arrives only as it is played', async () => {
    const call = await place([READ_BACK], [interrupt('correction', { when: /number/ })], {}, { isPaced: true });
    expect(call.labels[0].at).toBeGreaterThan(0.7);
    expect(call.labels[0].at).toBeLessThan(2);
  });

  test('finds its cue after the silence of a tool', async () => {
    const call = await place(
      [HELLO, ['Okay.', 6, ...READ_BACK]],
      [say('stop'), interrupt('correction', { when: 'I will refund' })],
    );
    expect(scoreCall(call, { expect: 'yield' }).status).toBe('pass');
  });

  test('listens to each thing once, and learns that the agent has hung up', async () => {
    const heard = [];
    await place([HELLO, ['Is the number 7158?', 4, 'Goodbye.', 0.3, { hangUp: true }]], async (caller) => {
      await caller.say('yeah');
      for (let count = 0; count < 3; count++) heard.push(await caller.listen());
    });
    expect(
      heard.map((reply) => [reply.includes('seventy-one fifty-eight'), reply.includes(/bye/i), reply.hasHungUp]),
    ).toEqual([
      [true, false, false],
      [false, true, true],
      [false, false, true],
    ]);
    expect(heard[2].text).toBe('');
  });

  test('waits for words, for a second call of a tool, and for one that only the evidence shows', async () => {
    const spans = [];
    const tool = { tool: 'look', seconds: 1 };
    const seen = [];
    await place(
      [['We open at nine.', tool, tool, 'Goodbye.']],
      async (caller) => {
        for (const awaited of [{ said: 'at 9' }, { tool: 'look' }, { tool: 'look' }]) {
          await caller.waitFor(awaited);
          seen.push(spans.length);
        }
      },
      { evidence: () => (spans.length > 0 ? { trace: spans } : undefined) },
      { onTool: (name) => spans.push({ type: 'tool_call', name }) },
    );
    expect(seen).toEqual([0, 1, 2]);
  });
});

describe('the caller hears a reply out', () => {
  const LONG_HOLD = 'Thank you for those details, and please bear with me while I check the system.';

  test.for([
    ['"One moment, please"', ['One moment, please.', 12, DONE]],
    ['a long request to hold, and a second one', [LONG_HOLD, 9, 'I am still looking.', 9, DONE]],
    ['a bare "Okay"', ['Okay.', 6, DONE]],
    ['a tool that is known to be running', [READ_BACK[0], { tool: 'slow', seconds: 14 }, DONE]],
  ])('after %s, before it speaks again', async ([, reply]) => {
    const call = await place([HELLO, reply, ['Goodbye.']], [say('A refund, please'), say('No, thank you')]);
    expect(agentText(call)).toMatch(/anything else.*good.?bye/i);
  });

  test.for([
    ['a short reply', [say('stop')], [HELLO, ['One moment, please.', 5.5, DONE]]],
    ['a running tool', [say('stop')], [HELLO, [READ_BACK[0], { tool: 'slow', seconds: 14 }, DONE]]],
    ['an interruption', [interrupt('correction')], [READ_BACK, [READ_BACK[0], DONE]]],
  ])('with no words to go by, after %s', async ([, script, replies]) => {
    const call = await place(replies, script);
    expect(call.transcript).toBeUndefined();
    expect(call.hearing.transcribe().at(-1).text).toMatch(/anything else/i);
  });

  test('but does not blame the agent for a silence that it only kept in case', async () => {
    const prompts = [6, 'Hello there.', 6, 'Hello there.', 6, 'Hello there.', 6, 'Hello there.'];
    const call = await place([HELLO, ['We open at nine.', ...prompts]], [say('opening-hours')]);
    expect(examineCall(call).incidents).toEqual([]);
    expect(requireRecording(call).durationSec).toBeLessThan(25);
  });

  test('unless the evidence shows that the agent was at work in that silence', async () => {
    const evidence = () => ({ toolCalls: [{ name: 'slow', start: 6, end: 11 }] });
    const call = await place([HELLO, ['Okay.', 7, DONE]], [say('A refund, please')], { evidence }, { onTool() {} });
    expect(examineCall(call).incidents).toMatchObject([{ kind: 'dead-air', breakdown: { cause: 'tools' } }]);
  });

  test('and answers a question at once', async () => {
    const call = await place([HELLO, ['What is your order number?']], [say('A refund, please'), say('The last one')]);
    expect(linesOf(call, 'caller')[1].start - linesOf(call, 'agent')[1].end).toBeLessThan(1.2);
  });

  test('and never outstays its timeout for that', async () => {
    const call = await place([[], ['Okay.']], [say('stop')], { timeout: 7, greeting: false });
    expect(requireRecording(call).durationSec).toBeLessThan(7);
  });
});

describe('what goes wrong says why', () => {
  test('a cue that never comes, with what was heard, masked', async () => {
    const replies = [['Your card is 4111 1111 1111 1111. Is that right?']];
    expect(
      await failure(place(replies, (caller) => caller.interrupt('stop', { when: '4417' }))),
    ).toMatchInlineSnapshot(`
      "call_failed: The agent was not heard to say "4417", so the caller never cut in. If it did say so, wait for other words, since names and lone short words are often misheard.
      The caller heard: "Your card is [redacted] is that right.""
    `);
  });

  test('a cue that ends the reply', async () => {
    const script = [interrupt('stop', { when: 'help' })];
    expect(await failure(place([HELLO], script, {}, { isPaced: true }))).toMatchInlineSnapshot(
      `"call_failed: The agent said "help" at 1.10 s, but fell silent before the caller could cut in. Wait for words that come earlier in its reply, or answer it with say()."`,
    );
  });

  test('a cue that is recognised too late', async () => {
    const script = async (caller) => {
      await caller.listen();
      await caller.interrupt('stop', { when: 'I have' });
    };
    expect(await failure(place([READ_BACK], script))).toMatch(/knew that only at .* too busy/);
  });

  test('a cut-in that comes after the reply was heard out', async () => {
    const script = (caller) => caller.listen().then(() => caller.interrupt('stop', { after: 1 }));
    expect(await failure(place([READ_BACK], script))).toMatchInlineSnapshot(
      `"call_failed: The agent's reply of 4.32 s was over before the script came to the step that cuts in. Take out or shorten the step before it, such as listen() or pause()."`,
    );
  });

  test('a list keeps the moments that came before a lost cue, and no more', async () => {
    const script = [interrupt('correction'), interrupt('stop', { when: 'weather' }), say('yeah')];
    const { live } = await place([READ_BACK, HELLO], script);
    expect([live.cues.length, live.missed.map((cue) => cue.expect)]).toEqual([1, ['yield', 'respond']]);
    expect(live.missed[0].reason).not.toMatch(/help/);
  });

  test('a function does not, even if it catches the error', async () => {
    const script = async (caller) => {
      await caller.interrupt('correction');
      await caller.interrupt('stop', { after: 5 }).catch(() => {});
    };
    expect(await failure(place([READ_BACK, HELLO], script))).toMatch(/^call_failed: The agent's reply ended after/);
  });

  test('a tool that is never called', async () => {
    const replies = [[{ tool: 'lookup', seconds: 0.1 }, DONE]];
    expect(await failure(place(replies, (caller) => caller.waitFor({ tool: 'issue_refund' })))).toMatchInlineSnapshot(`
      "call_failed: The agent had not called issue_refund when waitFor() gave up, at 12.40 s. It called lookup. The caller heard: "That is refunded, anything else."
      Check the agent's log. If it is only slow, raise "patience" in waitFor()."
    `);
  });

  test('a tool that a broken evidence function could not show', async () => {
    const evidence = () => Promise.reject(new Error('fetch failed'));
    const script = (caller) => caller.waitFor({ tool: 'look', patience: 1 });
    expect(await failure(place([HELLO], script, { evidence }, { onTool() {} }))).toMatchInlineSnapshot(`
      "call_failed: The agent was not seen to call look when waitFor() gave up, at 2.20 s. No tool call was reported. The caller heard: "How can I help?"
      The evidence function still threw "fetch failed" by then. Check that it finds the call by its "callId"."
    `);
  });

  test('a tool that cannot be seen', async () => {
    const placing = place([HELLO], (caller) => caller.waitFor({ tool: 'look', patience: 1 }), {}, { onTool() {} });
    expect(await failure(placing)).toMatchInlineSnapshot(
      `"missing_input: waitFor() cannot see whether look was called, since the line carries only audio. Give callAgent() "evidence", such as otlp()."`,
    );
  });

  test.for([
    [(caller) => void caller.say('stop'), 'did not wait for caller.say()'],
    [(caller) => Promise.all([caller.listen(), caller.say('stop')]), 'did not wait for caller.listen()'],
    [(caller) => caller.hangUp().then(() => caller.say('stop')), 'caller.say() after the end of the call'],
    [(caller) => caller.say('opening-hour'), 'Did you mean "opening-hours"?'],
    [(caller) => caller.interrupt('stop', { after: 1, when: 'help' }), 'both "after" and "when"'],
    [(caller) => caller.waitFor('issue_refund'), "either { tool: 'issue_refund' } or"],
    [(caller) => caller.listen({ timeout: 5 }), 'no option "timeout"'],
    [(caller) => caller.pause(3).then(() => caller.say('stop')), 'The agent hung up at 1.'],
    [() => Promise.reject(new Error('my own')), 'my own'],
  ])('%s', async ([script, words]) => {
    let closed = 0;
    const agent = await talkingAgent({ replies: [[...HELLO, { hangUp: true }]] });
    const transport = inProcess((line) => ({ hear: agent(line), close: () => void closed++ }));
    expect(await failure(callAgent(transport, { script }))).toContain(words);
    expect(closed).toBe(1);
  });

  test('a script that never returns', async () => {
    expect(await failure(place([HELLO], () => new Promise(() => {}), { timeout: 0.5 }))).toContain(
      'was not over after 0.5 s',
    );
  });

  const speech = { recogniser: () => 'Hello?' };
  const LEAVES = [[...HELLO, { hangUp: true }]];

  test('a script that never returns, once the agent has hung up', async () => {
    const script = (caller) => caller.pause(3).then(() => new Promise(() => {}));
    expect(await failure(place(LEAVES, script, { timeout: 2, speech }))).toMatchInlineSnapshot(
      `"call_failed: The script had not returned 2 s after the agent hung up. Check what else it awaits, and the agent's log."`,
    );
  });

  test.for([
    ['listens', (caller) => caller.listen()],
    ['pauses for no time', (caller) => caller.pause(0)],
    ['catches its errors', (caller) => caller.waitFor({ said: 'refund' }).catch(() => {})],
  ])('a script that %s in a loop, for what never comes', async ([, step]) => {
    const script = async (caller) => {
      for (;;) await step(caller);
    };
    expect(await failure(place(LEAVES, script, { speech }))).toMatch(/ended at .* still waiting in a loop/);
    expect(await failure(place([HELLO], script, { speech, timeout: 8 }))).toContain('was not over after 8 s');
  });

  test('a script that throws with a step under way, which leaves no rejection unhandled', async () => {
    const script = async (caller) => {
      void caller.waitFor({ tool: 'look' });
      throw new Error('my own');
    };
    expect(await failure(place([HELLO], script, { speech }))).toContain('my own');
  });
});

test('a recogniser of your own takes the place of the built-in one, in any language', async () => {
  const recogniser = (_, { language }) => (language === 'de' ? 'Wie kann ich helfen?' : '');
  const script = async (caller) => expect((await caller.listen()).text).toBe('Wie kann ich helfen?');
  const call = await place([HELLO], script, { speech: { language: 'de', recogniser } });
  expect([agentText(call), call.hearing.weigh]).toEqual(['Wie kann ich helfen?', undefined]);
});

test('with no recogniser for the language a script can speak, but not listen', async () => {
  const speech = { language: 'de' };
  const call = await place([HELLO, HELLO], (caller) => caller.say('stop'), { speech });
  expect([call.transcript, call.hearing.transcribe().nextStep]).toEqual([
    undefined,
    expect.stringContaining('English only'),
  ]);
  expect(await failure(place([HELLO], (caller) => caller.listen(), { speech }))).toContain('English only');
});
