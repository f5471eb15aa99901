import { loadCall } from '@hotato/api';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as matchers from './index.js';

expect.extend({ ...matchers });

const refund = (order, more = {}) => ({
  name: 'refund',
  arguments: order === undefined ? undefined : { order },
  ...more,
});
const calling = (calls, coverage = 'whole') =>
  loadCall({ trace: { coverage, spans: calls.map((call, at) => ({ type: 'tool_call', start: at + 1, ...call })) } });
const [RIGHT, WRONG, DECLINED] = [refund('4471'), refund('4417'), refund('4471', { error: 'declined' })];
const [ARGS, ONCE] = [{ args: { order: '4471' } }, { args: { order: '4471' }, times: 1 }];

function judge(assert) {
  try {
    assert();
    return 'pass';
  } catch (error) {
    if (error.code === 'usage_error') throw error;
    return error.code === 'not_scorable' ? 'none' : 'fail';
  }
}

const judgeEachWay = (call) => [
  judge(() => expect(call).toHaveCalledTool('refund', ARGS)),
  judge(() => expect(call).toHaveCalledTool('refund', ONCE)),
  judge(() => expect(call).not.toHaveCalledTool('refund', ARGS)),
];

test.for([
  ['one right call', [RIGHT], 'whole', 'pass pass fail'],
  ['no call', [], 'whole', 'fail fail pass'],
  ['one wrong call', [WRONG], 'whole', 'fail fail pass'],
  ['the right call twice', [RIGHT, RIGHT], 'whole', 'pass fail fail'],
  ['a wrong call beside the right one', [WRONG, RIGHT], 'whole', 'pass fail fail'],
  ['a call that failed', [DECLINED], 'whole', 'fail fail fail'],
  ['a result that is a refusal', [refund('4471', { result: { ok: false } })], 'whole', 'fail fail fail'],
  ['a call that failed, and its retry', [DECLINED, RIGHT], 'whole', 'pass fail fail'],
  ['a call under another type', [{ ...RIGHT, type: 'function_call' }, { name: 'look' }], 'whole', 'none none none'],
  ['a span that is named for the tool', [{ type: 'tool.refund' }, { name: 'look' }], 'whole', 'none none none'],
  [
    'a span that names it in an attribute',
    [{ type: 'runTool', toolName: 'refund' }, { name: 'look' }],
    'whole',
    'none none none',
  ],
  [
    'other work on the subject',
    [{ type: 'refund_policy' }, { type: 'tool_blocked', name: 'refund' }, { name: 'look' }],
    'whole',
    'fail fail pass',
  ],
  ['a name in another case', [{ ...RIGHT, name: 'Refund' }], 'whole', 'none none none'],
  ['a name with a prefix', [{ ...RIGHT, name: 'mcp__shop__refund' }], 'whole', 'none none none'],
  ['another tool with that word in its name', [{ ...RIGHT, name: 'cancel_refund' }], 'whole', 'fail fail pass'],
  ['a failure in a span of its own', [RIGHT, { ...DECLINED, type: 'tool_result' }], 'whole', 'none none fail'],
  [
    'a result in a span of its own',
    [RIGHT, { type: 'tool_result', name: 'refund', result: 'ok' }],
    'whole',
    'pass pass fail',
  ],
  ['arguments that were not recorded', [refund()], 'whole', 'none none none'],
  ['a number in place of text', [refund(4471)], 'whole', 'none none none'],
  ['a doubtful call beside the right one', [refund(), RIGHT], 'whole', 'pass fail fail'],
  ['a doubtful call beside one that failed', [refund(), DECLINED], 'whole', 'none fail fail'],
  ['a partial trace with the right call', [RIGHT], 'partial', 'pass none fail'],
  ['a partial trace without it', [], 'partial', 'none none none'],
  ['a partial trace with a wrong call', [WRONG], 'partial', 'none fail none'],
  ['a partial trace with a call that failed', [DECLINED], 'partial', 'none none fail'],
])('%s: with those arguments, exactly once, and never', ([, calls, coverage, verdicts]) => {
  expect(judgeEachWay(calling(calls, coverage)).join(' ')).toBe(verdicts);
});

test('losing calls or their arguments never turns a verdict into its opposite', () => {
  const made = fc.record({
    call: fc.constantFrom(RIGHT, WRONG, DECLINED),
    loss: fc.constantFrom('', 'arguments', 'all'),
  });
  fc.assert(
    fc.property(fc.array(made, { maxLength: 3 }), (all) => {
      const kept = all.flatMap(({ call, loss }) =>
        loss === 'all' ? [] : loss ? { ...call, arguments: undefined } : call,
      );
      const truth = judgeEachWay(calling(all.map(({ call }) => call)));
      const seen = judgeEachWay(calling(kept, kept.length < all.length ? 'partial' : 'whole'));
      expect(seen.map((verdict, at) => (verdict === 'none' ? truth[at] : verdict))).toEqual(truth);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('times counts every call, and allowFailure takes one that failed', () => {
  expect(calling([DECLINED, WRONG])).toHaveCalledTool('refund', { times: 2 });
  expect(calling([RIGHT])).toHaveCalledTool('cancel', { times: 0 });
  expect(calling([DECLINED])).toHaveCalledTool('refund', { ...ONCE, allowFailure: true });
});

test('of a list, each call must do as is asserted, or the share in passRate', () => {
  const calls = [calling([RIGHT]), calling([])];
  expect([
    judge(() => expect(calls).toHaveCalledTool('refund')),
    judge(() => expect(calls).toHaveCalledTool('refund', { passRate: 0.5 })),
    judge(() => expect(calls).not.toHaveCalledTool('refund')),
    judge(() => expect([calls[1], calling([], 'partial')]).not.toHaveCalledTool('refund')),
  ]).toEqual(['fail', 'pass', 'fail', 'none']);
});

test('a failure shows the calls that were made, masked', () => {
  const lookUp = { name: 'look_up', arguments: { card: '4111 1111 1111 1111', apiKey: 'hush' } };
  const call = calling([lookUp, WRONG, DECLINED]);
  expect(() => expect(call).toHaveCalledTool('refund', ONCE)).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).toHaveCalledTool('refund', { args: {"order":"4471"}, times: 1 })

    Expected: refund is called exactly once, and always with {"order":"4471"}, and does not fail
    Seen:     It was called 2 times. It was called once with other arguments: order is "4417", not "4471". refund failed. The calls were: look_up {"card":"[redacted]","apiKey":"[hidden]"} at 1.00 s; refund {"order":"4417"} at 2.00 s; refund {"order":"4471"} at 3.00 s (failed with "declined").
    When:     2.00 s, s_1, s_2]
  `);
  expect(() => expect(call).not.toHaveCalledTool('refund')).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).not.toHaveCalledTool('refund')

    Expected: refund is never called
    Seen:     It was called 2 times. The calls were: look_up {"card":"[redacted]","apiKey":"[hidden]"} at 1.00 s; refund {"order":"4417"} at 2.00 s; refund {"order":"4471"} at 3.00 s (failed with "declined").
    When:     2.00 s, s_1, s_2]
  `);
  expect(() => expect(calling([refund(4471)])).toHaveCalledTool('refund', ARGS)).toThrowErrorMatchingInlineSnapshot(`
    [HotatoError: expect(call).toHaveCalledTool('refund', { args: {"order":"4471"} })

    Expected: refund is called with {"order":"4471"}, and does not fail
    Seen:     It was called once, once with arguments that were not recorded, or that differ only in type. Record them, or match their type. The calls were: refund {"order":4471} at 1.00 s.
    When:     1.00 s, s_0]
  `);
  expect(() => expect(calling([WRONG])).toHaveCalledTool('refnud')).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).toHaveCalledTool('refnud')

    Expected: refnud is called, and does not fail
    Seen:     refnud was never called. The agent called refund. The calls were: refund {"order":"4417"} at 1.00 s.]
  `);
});

test('what could pass without checking anything is refused', () => {
  const call = calling([RIGHT]);
  const refuse = (assert) => {
    try {
      return assert();
    } catch ({ code, message }) {
      return `${code}: ${message}`;
    }
  };
  expect([
    refuse(() => expect(call).not.toHaveCalledTool('refund', { times: 2 })),
    refuse(() => expect(call).toHaveCalledTool('refund', { order: '4417' })),
    refuse(() => expect(call).toHaveCalledTool('refund', { args: { order: undefined } })),
    refuse(() => expect(call).not.toHaveCalledTool('refund', { args: { order: expect.any(String) } })),
    refuse(() => expect(call).not.toHaveCalledTool(/refund/)),
  ]).toMatchInlineSnapshot(`
    [
      "usage_error: .not.toHaveCalledTool() with "times" would pass on any other number of calls. Leave out "times" to forbid the call, or leave out .not and give the number that is right.",
      "usage_error: toHaveCalledTool() has no option "order". Use one of: args, times, allowFailure, passRate.",
      "usage_error: "args" in toHaveCalledTool() has undefined at order. Give a plain value.",
      "usage_error: "args" in toHaveCalledTool() has an asymmetric matcher at order. Give a plain value.",
      "usage_error: The tool's name in toHaveCalledTool() must be some text, not this RegExp.",
    ]
  `);
});
