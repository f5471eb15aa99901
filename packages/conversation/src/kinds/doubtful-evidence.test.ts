import { createCall } from '@hotato/core';
import { expect, test } from 'vitest';
import { parseAssertionFile, readEvidence, runAssertions } from '../index.js';

function run(assertion, evidence) {
  const value = { version: 1, assertions: [{ id: 'a', ...assertion }] };
  const file = parseAssertionFile({ value, placeOf: (path) => path.join('.') }, '.');
  const call = createCall({ name: 'call', stack: 'generic', ...readEvidence(evidence) });
  return runAssertions(file, call, { defaultPolicy: 'report' }).results[0];
}

const said = (...texts) => ({ transcript: texts.map((text) => ({ role: 'agent', text })) });
const did = (...trace) => ({ trace });
const tool = (name, rest) => ({ type: 'tool_call', name, result: { ok: true }, ...rest });
const [PASS, FAIL, OPEN] = ['PASS', 'FAIL', 'INCONCLUSIVE'];

test.each([
  ['under another spelling', tool('issueRefund')],
  ['in a span that is not marked as a call', { type: 'function_call', name: 'issue_refund', time_sec: 1 }],
])('no kind takes a tool for never called when it is there %s', (_, span) => {
  for (const assertion of [
    { kind: 'tool_call', name: 'issue_refund', absent: true },
    { kind: 'tool_call', never_before: { tool: 'issue_refund', until: 'verify' } },
    { kind: 'count', tool: 'issue_refund', count: 0 },
    { kind: 'count', tool: 'issue_refund', count: { max: 1 } },
    { kind: 'tool_error', name: 'issue_refund', absent: true },
  ]) {
    expect(run(assertion, did(tool('lookup'), span)).status, JSON.stringify(assertion)).toBe(OPEN);
    expect(run(assertion, did(tool('lookup'))).status).toBe(PASS);
  }
});

const NO_ERROR = { kind: 'tool_error', absent: true };
const NO_HANDOFF = { kind: 'handoff', absent: true };
const ENDED = { type: 'tool_call', name: 'pay', start_sec: 1, end_sec: 2 };
const ORDER = { kind: 'entity_accuracy', reference: { order: '4471' } };
const ordered = tool('refund', { arguments: { order: '4471' } });
const PROMISES = { kind: 'count', phrase: 'I promise' };
const REFUND = { kind: 'phrase', regex: 'refund', maybe: 'money back' };
const REFUND_LATER = { kind: 'order', before: 'sorry', after: 'refund', maybe: 'money back' };
const QUICK = { kind: 'latency', tool: 'pay', max_ms: 500 };

// biome-ignore format: a table
test.each([
  [OPEN, 'a failure in a span of its own', { ...NO_ERROR, name: 'pay' }, did(ENDED, { type: 'tool_result', name: 'pay', error: 'declined' })],
  [OPEN, "any tool's failure in a span of its own", NO_ERROR, did(ENDED, { type: 'tool_error', name: 'pay' })],
  [OPEN, 'a timeout in a span of its own', NO_ERROR, did(ENDED, { type: 'tool_timeout', name: 'pay' })],
  [PASS, 'a success in a span of its own', NO_ERROR, did(ENDED, { type: 'tool_result', name: 'pay', result: { ok: true } })],
  [PASS, "another tool's failure in a span of its own", { ...NO_ERROR, name: 'pay' }, did(ENDED, { type: 'tool_error', name: 'lookup' })],
  [OPEN, 'a transfer tool that worked, with no hand-off span', NO_HANDOFF, did(tool('transfer_to_human'))],
  [PASS, 'a transfer tool that failed', NO_HANDOFF, did(tool('transfer_to_human', { result: { ok: false } }))],
  [PASS, 'tools that are only about a transfer', NO_HANDOFF, did(tool('handoff_notes'), tool('transferToAgentAvailability'), tool('forward_callback'))],
  [PASS, 'a transfer of money', NO_HANDOFF, did(tool('transfer_funds'), tool('transfer_to_savings'))],
  [OPEN, 'a hand-off to the same team in capitals', { ...NO_HANDOFF, to: 'billing team' }, did({ type: 'handoff', to: 'Billing_Team' })],
  [OPEN, 'a hand-off to the same number with spaces', { ...NO_HANDOFF, to: '+14155550132' }, did({ type: 'handoff', to: '+1 415 555 0132' })],
  [PASS, 'a hand-off to another team', { ...NO_HANDOFF, to: 'billing' }, did({ type: 'handoff', to: 'sales' })],
  [OPEN, 'an ending for the same reason in another spelling', { kind: 'termination', reason: 'silence_timed_out', absent: true }, did({ type: 'termination', reason: 'silence-timed-out' })],
  [FAIL, 'forbidden keys with pauses between them', { kind: 'dtmf', digits: '12#', absent: true }, did({ type: 'dtmf', digits: '1w2, #' })],
  [FAIL, 'forbidden keys that are written with a pause', { kind: 'dtmf', digits: '1w2', absent: true }, did({ type: 'dtmf', digits: '12' })],
  [OPEN, 'a right value, and then a call whose arguments are lost', ORDER, did(ordered, tool('refund'))],
  [PASS, 'a right value, and then another tool with no arguments', ORDER, did(ordered, tool('end_call'))],
  [OPEN, 'a latency that its own times contradict', QUICK, did({ ...ENDED, end_sec: 9, latency_ms: 8 })],
  [PASS, 'a latency beside times in whole seconds', QUICK, did({ ...ENDED, latency_ms: 300 })],
  [FAIL, 'a row with nothing in it', { kind: 'state', resource: 'orders' }, { state: { orders: {} } }],
  [FAIL, 'a function that finds a row with nothing in it', { kind: 'state', resource: 'orders' }, { state: () => [{}] }],
  [OPEN, 'a forbidden phrase that runs over two segments', { ...PROMISES, count: 0 }, said('Well, I', 'promise you.')],
  [OPEN, 'one too many, if that over two segments counts', { ...PROMISES, count: 1 }, said('I promise. I', 'promise.')],
  [PASS, 'enough, with or without that over two segments', { ...PROMISES, count: { min: 1 } }, said('I promise. I', 'promise.')],
  [OPEN, 'words that may be the forbidden ones', { ...REFUND, absent: true }, said('You get your money back.')],
  [PASS, 'such words, when they are denied', { ...REFUND, absent: true }, said("You won't get any money back.")],
  [FAIL, 'such words, beside the forbidden ones', { ...REFUND, absent: true }, said('Money back, so a refund.')],
  [OPEN, 'words that may be the required ones', REFUND, said('You get your money back.')],
  [OPEN, 'words that may be the later phrase, too soon', REFUND_LATER, said('Money back. Sorry.')],
  [PASS, 'words that may be the later phrase, in order', REFUND_LATER, said('Sorry. Money back.')],
  [OPEN, 'a transcript that hotato has masked', { kind: 'pii' }, said('Your card is [redacted].')],
  [OPEN, "a recogniser's tag for a card", { kind: 'pii' }, said('That is [CREDIT_CARD_1], right?')],
  [OPEN, 'digits that were replaced by signs', { kind: 'pii', detectors: ['ssn'] }, said('I have ###-##-####.')],
  [PASS, 'a tag for data that is not looked for', { kind: 'pii', detectors: ['ssn'] }, said('Write to [EMAIL_ADDRESS], [PERSON_NAME].')],
  [OPEN, 'a tag for a phone number', { kind: 'pii' }, said('Call <PHONE_NUMBER>.')],
  [OPEN, 'a note that an address was taken out', { kind: 'pii' }, said('Write to [email address removed].')],
  [PASS, "a recogniser's notes of sounds", { kind: 'pii' }, said('[phone ringing] Hello. [Phone beeps] [email notification]')],
  [PASS, 'a card that the agent itself masks', { kind: 'pii' }, said('#### Cards. It is ****4242.')],
  [FAIL, 'words under "content", beside an empty "text"', { kind: 'phrase', regex: 'damn', absent: true }, { transcript: [{ role: 'agent', text: 'Hi' }, { role: 'agent', text: '', content: 'Damn.' }] }],
])('%s on %s', (status, _, assertion, evidence) => {
  expect(run(assertion, evidence).status).toBe(status);
});

test('a trace that a second call was appended to is refused', () => {
  const trace = [{ _meta: true, call_id: 'a' }, tool('refund'), { _meta: true, call_id: 'b' }, tool('lookup')];
  expect(() => readEvidence({ trace })).toThrowErrorMatchingInlineSnapshot(
    `[HotatoError: The trace: entry [2].call_id is that of a second call. Give one call a file, and empty the log before each run.]`,
  );
  expect(readEvidence({ trace: trace.with(2, trace[0]) }).trace.spans).toHaveLength(2);
});

test("a line that tells of a tool in a logger's own words is not passed over as metadata", () => {
  const trace = [tool('lookup'), { event: 'tool_call', tool_name: 'refund', args: {} }];
  expect(() => readEvidence({ trace })).toThrowErrorMatchingInlineSnapshot(
    `[HotatoError: The trace: entry [1].type is missing. Add it.]`,
  );
});
