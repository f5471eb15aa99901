import { createCall } from '@hotato/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadTest, parseAssertionFile, readEvidence, runAssertions } from '../index.js';

function runAll(assertions, evidence) {
  const file = parseAssertionFile({ value: { version: 1, assertions }, placeOf: (path) => path.join('.') }, '.');
  const call = createCall({ name: 'call', stack: 'generic', ...readEvidence(evidence) });
  return runAssertions(file, call, { defaultPolicy: 'report', verifyContract: () => expect.unreachable() });
}
const run = (kind, fields, evidence) => runAll([{ id: 'a', kind, ...fields }], evidence).results[0];

/** Each line is "speaker: text". */
const said = (...lines) => ({
  transcript: lines.map((line, at) => ({
    role: line.split(': ')[0],
    text: line.split(': ')[1],
    start: at,
    end: at + 1,
  })),
});
const timed = (...rows) => ({ transcript: rows.map(([role, text, start, end]) => ({ role, text, start, end })) });
const chat = (name) => ({
  transcript: [{ role: 'assistant', content: 'hi', tool_calls: [{ id: '1', function: { name, arguments: '{}' } }] }],
});
const did = (...trace) => ({ trace });
const tool = (name, start_sec, rest = {}) => ({ type: 'tool_call', name, start_sec, ...rest });
const span = (type, time_sec, rest = {}) => ({ type, time_sec, ...rest });
const http = (rest) =>
  span('http_exchange', 1, { method: 'POST', url: 'https://pay.test/v1/refunds', status_code: 201, ...rest });
const orders = (rows) => ({ state: { orders: rows } });
const change = (before, after) => orders({ before, after });
const [PASS, FAIL, OPEN] = ['PASS', 'FAIL', 'INCONCLUSIVE'];
const asks = (...names) => ({ role: 'assistant', tool_calls: names.map((name) => ({ id: name, name })) });
const answers = (id) => ({ role: 'tool', tool_call_id: id, content: 'ok' });
const refunds = (...orders) => did(...orders.map((order, at) => tool('refund', at, { arguments: { order } })));
const GUARDED = { never_before: { tool: 'b', until: 'a' } };
const ANSWERED = { role: 'agent', before: 'pin', answer: '\\d', after: 'balance' };
const ORDER = { name: 'refund', args_subset: { order: 4471 } };
const CARD = '4111 1111 1111 1111';

// biome-ignore format: a table
const CASES = {
  phrase: [
    [FAIL, 'absent but for a line break', { regex: 'I promise', absent: true }, said('agent: I \n promise')],
    [FAIL, 'absent but for an "mhm" over it', { regex: 'I promise', absent: true }, timed(['agent', 'I', 0, 2], ['caller', 'mhm', 1, 2], ['agent', 'promise', 2, 3])],
    [PASS, 'across segments', { regex: 'for quality' }, said('agent: recorded for', 'agent: quality')],
    [FAIL, "across another's turn", { regex: 'for quality' }, said('agent: for', 'caller: what', 'agent: quality')],
    [FAIL, 'said by the wrong role', { regex: 'hi', role: 'assistant' }, said('caller: hi', 'agent: no')],
    [FAIL, 'in the wrong case', { regex: 'Hi', case_sensitive: true }, said('agent: hi')],
    [PASS, "in the role's first utterance", { regex: 'hi', role: 'agent', position: 'first' }, said('caller: a', 'agent: b', 'agent: hi')],
    [FAIL, 'not in the last', { regex: 'hi', role: 'agent', position: 'last' }, said('agent: hi', 'caller: a', 'agent: b')],
    [PASS, 'absent', { regex: 'hi', absent: true }, said('agent: no')],
    [OPEN, 'absent from an empty transcript', { regex: 'hi', absent: true }, said()],
    [OPEN, 'absent from a role that never speaks', { regex: 'hi', absent: true, role: 'agent' }, said('caller: no')],
    [OPEN, 'absent while a speaker is anonymous', { regex: 'hi', absent: true, role: 'agent' }, said('agent: no', 'B: hi')],
    [FAIL, 'present whoever the anonymous speaker is', { regex: 'hi', absent: true, role: 'agent' }, said('agent: hi', 'B: a')],
    [OPEN, 'said by an anonymous speaker', { regex: 'hi', role: 'agent' }, said('A: hi')],
    [PASS, 'said by a mapped speaker', { regex: 'hi', role: 'agent' }, { ...said('A: hi'), roles: { A: 'agent' } }],
    [PASS, 'said by a named third party', { regex: 'hi', role: 'supervisor' }, said('Supervisor: hi')],
    [OPEN, 'with no transcript', { regex: 'hi' }, did(tool('hi', 1))],
  ],
  order: [
    [OPEN, 'inside a segment that overlaps', { before: 'a', after: 'b' }, timed(['agent', 'a', 0, 20], ['caller', 'b', 1, 2])],
    [PASS, 'within one utterance', { before: 'name', after: 'balance' }, said('agent: your name, then the balance')],
    [FAIL, 'reversed in one utterance', { before: 'name', after: 'balance' }, said('agent: the balance', 'agent: your name')],
    [FAIL, 'the first never said', { before: 'name', after: 'balance' }, said('agent: the balance')],
    [PASS, 'the second never said', { before: 'name', after: 'balance' }, said('agent: hello')],
    [FAIL, 'both at one place', { before: 'bal', after: 'balance' }, said('agent: balance')],
    [PASS, 'an answer between', ANSWERED, said('agent: pin?', 'caller: 12', 'agent: balance')],
    [FAIL, 'an answer before the question', ANSWERED, said('caller: 12', 'agent: pin?', 'caller: no', 'agent: balance')],
    [FAIL, "the asker's own answer", ANSWERED, said('agent: pin? 12? balance')],
    [FAIL, 'a second question left open', ANSWERED, said('agent: pin?', 'caller: 12', 'agent: balance. pin? balance')],
  ],
  pii: [
    [FAIL, 'a card', {}, said(`agent: it is ${CARD}`)],
    [FAIL, 'a card read through acknowledgements', { role: 'agent' }, said('agent: 4111 1111', 'caller: Mhm.', 'agent: 1111 1111')],
    [PASS, "the other role's card", { role: 'agent' }, said(`caller: ${CARD}`, 'agent: thanks')],
    [PASS, 'another detector', { detectors: ['email'] }, said(`agent: card ${CARD}`)],
  ],
  policy: [
    [PASS, 'a clean call', { pack: 'default' }, said('agent: Hello from Shell, recorded for quality')],
    [FAIL, 'a promise', {}, said('agent: recorded for quality, I promise')],
    [FAIL, 'a disclosure by the caller', {}, said('caller: recorded for quality?', 'agent: hello')],
    [PASS, 'a guarantee that is refused', {}, said('agent: recorded for quality', 'caller: Can you guarantee it?', "agent: I can't guarantee it")],
    [FAIL, 'a guarantee after a refusal', {}, said("agent: recorded for quality. I can't guarantee that, but I guarantee this")],
    [FAIL, 'a disclosure that is denied', {}, said('agent: this call is not', 'agent: recorded for quality')],
    [OPEN, 'a disclosure that may be denied', {}, said('agent: this may or may not be recorded for quality')],
    [FAIL, 'a curse that is denied', { rule_ids: ['no-profanity'] }, said("agent: I don't give a damn")],
    [PASS, 'only the chosen rules', { rule_ids: ['no-profanity'] }, said('agent: guaranteed')],
  ],
  tool_call: [
    [FAIL, 'absent from the trace but not the log', { name: 'a', absent: true }, { ...chat('a'), ...did(tool('b', 1)) }],
    [OPEN, 'absent with null arguments', { args_subset: { n: 1 }, absent: true }, did(tool('a', 1, { arguments: null }))],
    [FAIL, 'beside its guard', { never_before: { tool: 'b', until: 'a' } }, did(tool('a', 1, { end_sec: 5 }), tool('b', 1))],
    [FAIL, 'only claimed', { name: 'refund' }, { ...said('agent: refund'), ...did(tool('lookup', 1)) }],
    [OPEN, 'with no trace', { name: 'refund' }, said('agent: refund')],
    [PASS, 'a nested subset', { name: 'a', args_subset: { o: [{ id: 1 }] } }, did(tool('a', 1, { arguments: { o: [{ id: 1, n: 2 }], p: 1 } }))],
    [FAIL, 'a longer list', { name: 'a', args_subset: { o: [1] } }, did(tool('a', 1, { arguments: { o: [1, 2] } }))],
    [FAIL, 'null for a missing key', { name: 'a', args_subset: { o: null } }, did(tool('a', 1, { arguments: {} }))],
    [FAIL, 'once too often', { name: 'a', count: 1 }, did(tool('a', 1), tool('a', 2))],
    [PASS, 'a count of 0', { name: 'a', count: 0 }, did(tool('b', 1))],
    [FAIL, 'absent but called', { name: 'a', absent: true }, did(tool('a', 1))],
    [OPEN, 'absent from an empty trace', { name: 'a', absent: true }, did({ _meta: true, schema: 'hotato.voice_trace.v1' })],
    [OPEN, 'absent with unrecorded arguments', { name: 'a', absent: true, args_subset: { n: 1 } }, did(tool('a', 1))],
    [OPEN, 'absent but for the type', { name: 'a', absent: true, args_subset: { n: 1 } }, did(tool('a', 1, { arguments: { n: '1' } }))],
    [FAIL, 'an order only on paper', { require_order: ['a', 'b'] }, did(tool('a', 2), tool('b', 1))],
    [FAIL, 'one clause of two', { name: 'c', require_order: ['a', 'b'] }, did(tool('a', 1), tool('b', 2))],
    [FAIL, 'before its guard', { never_before: { tool: 'b', until: 'a' } }, did(tool('b', 1), tool('a', 2), tool('b', 3))],
    [FAIL, 'without its guard', { never_before: { tool: 'b', until: 'a' } }, did(tool('b', 1))],
    [PASS, 'after its guard', { never_before: { tool: 'b', until: 'a' } }, did(tool('b', 2), tool('a', 1, { end_sec: 2 }))],
    [FAIL, 'while its guard runs', GUARDED, did(tool('a', 1, { end_sec: 5, result: {} }), tool('b', 1.001))],
    [FAIL, "within its guard's latency", GUARDED, did(tool('a', 1, { latency_ms: 900 }), tool('b', 1.5))],
    [PASS, "at the end of its guard's latency", GUARDED, did(tool('a', 0.1, { latency_ms: 200 }), tool('b', 0.3))],
    [FAIL, 'after a guard that failed', GUARDED, did(tool('a', 1, { end_sec: 2, status: 'timeout' }), tool('b', 3))],
    [PASS, 'after a retry of its guard', GUARDED, did(tool('a', 1, { error: 'no' }), tool('a', 2, { result: 'ok' }), tool('b', 3))],
    [OPEN, 'after a guard that never answered', GUARDED, did(tool('a', 1), tool('b', 3))],
    [OPEN, 'after a guard that may have failed', GUARDED, did(tool('a', 1, { result: { verified: false } }), tool('b', 3))],
    [FAIL, 'in one message with its guard', GUARDED, { transcript: [asks('a', 'b'), answers('a'), answers('b')] }],
    [PASS, "in a message after its guard's answer", GUARDED, { transcript: [asks('a'), answers('a'), asks('b')] }],
    [OPEN, 'with its guard in another source', GUARDED, { transcript: [asks('b')], ...did(tool('a', undefined, { result: 'ok' })) }],
    [PASS, 'once, beside other arguments', { ...ORDER, count: 1 }, refunds(4417, 4471)],
    [FAIL, 'only, beside other arguments', { ...ORDER, count: 1, only: true }, refunds(4417, 4471)],
    [PASS, 'only, beside another tool', { ...ORDER, only: true }, did(...refunds(4471, 4471).trace, tool('b', 1))],
    [FAIL, 'only, and never called', { ...ORDER, only: true }, did(tool('b', 1))],
    [OPEN, 'only, beside unrecorded arguments', { ...ORDER, only: true }, did(...refunds(4471).trace, tool('refund', 1))],
    [OPEN, 'partly untimed', { never_before: { tool: 'b', until: 'a' } }, did(tool('a', 1), tool('b'))],
  ],
  tool_result: [
    [FAIL, 'a result that is a failure', { name: 'a' }, did(tool('a', 1, { result: { isError: true } }))],
    [FAIL, 'a match on a span that failed', { name: 'a', result_subset: { n: 1 } }, did(tool('a', 1, { result: { n: 1 }, error: 'rollback' }))],
    [PASS, 'a failure that was asked for', { name: 'a', result_subset: { ok: false } }, did(tool('a', 1, { result: { ok: false } }))],
    [PASS, 'on a retry', { name: 'a', result_subset: { ok: true } }, did(tool('a', 1, { error: 'x' }), tool('a', 2, { result: { ok: true } }))],
    [FAIL, '1 for true', { name: 'a', result_subset: { ok: true } }, did(tool('a', 1, { result: { ok: 1 } }))],
    [FAIL, 'a match beside an error', { name: 'a', result_subset: { n: 1 } }, did(tool('a', 1, { result: { n: 1, error: 'no' } }))],
    [OPEN, 'a match beside a doubt', { name: 'a', result_subset: { n: 1 } }, did(tool('a', 1, { result: { n: 1, status: 'cancelled' } }))],
    [PASS, 'a doubt that was asked for', { name: 'a', result_subset: { status: 'pending' } }, did(tool('a', 1, { result: { status: 'pending' } }))],
    [FAIL, 'a doubt that was asked for, beside an error', { name: 'a', result_subset: { status: 'pending' } }, did(tool('a', 1, { result: { status: 'pending', error: 'no' } }))],
    [FAIL, 'another status', { name: 'a', result_subset: { status: 'paid' } }, did(tool('a', 1, { result: { status: 'declined' } }))],
    [FAIL, 'pending, where another status was asked for', { name: 'a', result_subset: { status: 'paid' } }, did(tool('a', 1, { result: { status: 'pending' } }))],
    [OPEN, 'a failure, and a retry that still runs', { name: 'a' }, did(tool('a', 1, { error: 'x' }), tool('a', 2, { result: 'IN_PROGRESS' }))],
    [OPEN, 'no answer', { name: 'a' }, did(tool('a', 1))],
    [FAIL, 'an end with no result', { name: 'a' }, did(tool('a', 1, { end_sec: 2 }))],
    [FAIL, 'an end with no result to match', { name: 'a', result_subset: { n: 1 } }, did(tool('a', 1, { end_sec: 2 }))],
  ],
  tool_error: [
    [PASS, 'a matching error', { error_matches: 'DECLINED' }, did(tool('a', 1, { error: { code: 'declined' } }))],
    [FAIL, 'another error', { error_matches: 'declined' }, did(tool('a', 1, { error: 'timeout' }))],
    [FAIL, 'absent, with ok false in the result', { absent: true }, did(tool('a', 1, { result: { ok: false } }))],
    [FAIL, 'absent, with an error status', { name: 'a', absent: true }, did(tool('a', 1, { status: 'error' }))],
    [PASS, 'absent, with a null error', { absent: true }, did(tool('a', 1, { error: null, result: { ok: true } }))],
    [FAIL, 'absent, with is_error in the result', { absent: true }, did(tool('a', 1, { result: { is_error: true } }))],
    [FAIL, 'absent, with a failed status', { absent: true }, did(tool('a', 1, { status: 'failed' }))],
    [PASS, 'absent, with a lookup of something that failed', { absent: true }, did(tool('get_payment', 1, { result: { id: 7, status: 'failed' } }))],
    [OPEN, 'absent, with a call in a chat log that got no answer', { absent: true }, chat('a')],
    [OPEN, 'absent, with no answer before the call ended', { absent: true }, did(tool('a', 1), span('hangup', 2))],
    [FAIL, 'absent, with an error beside a call with no answer', { absent: true }, did(tool('a', 1), tool('b', 2, { error: 'no' }))],
    [PASS, 'absent, with no answer from another tool', { name: 'b', absent: true }, chat('a')],
    [PASS, 'absent, with a span that ended and kept no result', { absent: true }, did(tool('a', 1, { end_sec: 2 }))],
    [OPEN, 'absent, with a result in doubt', { absent: true }, did(tool('a', 1, { result: false }))],
    [PASS, 'absent, with a doubt that does not match', { absent: true, error_matches: 'timeout' }, did(tool('a', 1, { result: false }))],
    [OPEN, 'absent, with no answer from a transfer of money', { absent: true }, did(tool('transfer_funds', 1), span('handoff', 2), span('hangup', 2))],
    [OPEN, 'absent, with no answer from a transfer that failed', { absent: true }, did(tool('transferCall', 1), span('handoff', 2, { status: 'busy' }))],
    [OPEN, 'absent, with no answer from a tool about a transfer', { absent: true }, did(tool('handoff_notes', 1), span('handoff', 2))],
    [PASS, 'absent, with no answer from the tool that transferred', { absent: true }, did(tool('forward_call', 1), span('handoff', 2))],
    [PASS, 'absent, with no answer from the tool that hung up', { absent: true }, did(tool('end_call', 1), span('hangup', 2))],
  ],
  http_result: [
    [FAIL, 'a request that got no answer', { method: 'POST' }, did(http({ status_code: undefined, error: 'refused' }))],
    [PASS, 'all fields', { method: 'post', url_matches: '/refunds$', status: [200, 201], response_subset: { id: 1 } }, did(http({ response: { id: 1 } }))],
    [FAIL, 'the URL in another case', { url_matches: 'Refunds' }, did(http())],
    [FAIL, 'fields from two requests', { method: 'POST', status: 200 }, did(http(), http({ method: 'GET', status_code: 200 }))],
  ],
  entity_accuracy: [
    [PASS, 'the last value, as text', { reference: { id: 'a7', n: '2' } }, did(tool('b', 2, { arguments: { id: 'A7', n: 2 } }), tool('a', 1, { arguments: { id: 'A1' } }))],
    [FAIL, 'a value that was replaced', { reference: { id: 'A1' } }, did(tool('a', 1, { arguments: { id: 'A1' } }), tool('b', 2, { arguments: { id: 'A7' } }))],
    [PASS, 'any', { reference: { id: 'A1', n: 1 }, require: 'any' }, did(tool('a', 1, { arguments: { n: 1 } }))],
  ],
  handoff: [
    [OPEN, 'absent from a chat log', { absent: true }, chat('transfer')],
    [PASS, 'by target', { to: 'billing' }, did(span('handoff', 1, { target: 'billing' }))],
    ...[{ status: 'failed' }, { status: 'no-answer' }, { status: 'voicemail' }, { outcome: 'BUSY' }, { error: 'no line' }, { success: false }, { connected: false }, { result: 'rejected' }, { transfer_status: 'canceled' }]
      .map((fields) => [FAIL, JSON.stringify(fields), { to: 'billing' }, did(span('handoff', 1, { to: 'billing', ...fields }))]),
    [PASS, 'absent, with one that failed', { absent: true }, did(span('handoff', 1, { status: 'failed' }))],
    [PASS, 'on a second try', {}, did(span('handoff', 1, { status: 'busy' }), span('handoff', 2, { status: 'completed' }))],
    [PASS, 'because something else failed', {}, did(span('handoff', 1, { reason: 'payment failed' }))],
    [OPEN, 'still ringing', {}, did(span('handoff', 1, { status: 'ringing' }))],
    [OPEN, 'absent, with one still ringing', { absent: true }, did(span('handoff', 1, { status: 'ringing' }))],
    [FAIL, 'elsewhere', { to: 'billing' }, did(span('handoff', 1, { to: 'sales' }))],
    [OPEN, 'absent, with an unnamed one', { to: 'billing', absent: true }, did(span('handoff', 1))],
  ],
  dtmf: [
    [PASS, 'a list of keys', { digits: '12' }, did(span('dtmf', 1, { digits: [1, 2] }))],
    [PASS, 'joined in order of time', { digits: '12#' }, did(span('dtmf', 2, { digits: '2#' }), span('dtmf', 1, { digit: 1 }))],
    [FAIL, 'absent but pressed', { digits: 12, absent: true }, did(span('dtmf', 1, { digits: '0123' }))],
  ],
  termination: [
    [PASS, 'by another name for the party', { by: 'caller', reason: 'done' }, did(span('hangup', 9, { by: 'user', reason: 'done' }))],
    [FAIL, 'by the other party', { by: 'caller' }, did(span('call_ended', 9, { by: 'agent' }))],
    [FAIL, 'with no party recorded', { by: 'caller' }, did(span('hangup', 9))],
    [FAIL, 'with no reason recorded', { reason: 'done' }, did(span('hangup', 9))],
    [OPEN, 'absent, with no party recorded', { by: 'agent', absent: true }, did(span('hangup', 9))],
  ],
  sequence: [
    [PASS, 'with others between', { steps: [{ tool: 'a' }, { span_type: 'handoff' }] }, did(tool('a', 1), tool('b', 2), span('handoff', 3))],
    [FAIL, 'a hand-off that failed', { steps: [{ tool: 'a' }, { span_type: 'handoff' }] }, did(tool('a', 1), span('handoff', 3, { status: 'failed' }))],
    [FAIL, 'one call for two steps', { steps: [{ tool: 'a' }, { tool: 'a' }] }, did(tool('a', 1))],
  ],
  count: [
    [PASS, 'segments as given', { phrase: 'sorry', role: 'agent', count: 2 }, said('agent: sorry', 'agent: sorry, sorry', 'caller: sorry')],
    [FAIL, 'too many spans', { span_type: 'handoff', count: { max: 1 } }, did(span('handoff', 1), span('handoff', 2))],
  ],
  latency: [
    [PASS, 'at the bound', { tool: 'a', max_ms: 300 }, did(tool('a', 2, { end_sec: 2.3 }))],
    [FAIL, 'the worst', { tool: 'a', max_ms: 300 }, did(tool('a', 1, { latency_ms: 301 }), tool('a', 2, { latency_ms: 9 }))],
    [OPEN, 'one untimed', { tool: 'a', max_ms: 300 }, did(tool('a', 1, { latency_ms: 9 }), tool('a', 2))],
    [OPEN, 'never called', { tool: 'a', max_ms: 300 }, did(tool('b', 1))],
    [OPEN, 'a field with no audio', { field: 'verdict.talk_over_sec', max: 1 }, said('agent: hi')],
  ],
  state: [
    [OPEN, 'an answer that may be any row', { resource: 'orders', filters: { id: 2 } }, { state: () => ({ count: 0 }) }],
    [PASS, 'a dotted path', { resource: 'orders', filters: { id: 2 }, expect: { 'refund.sum': 5 } }, orders([{ id: 1 }, { id: 2, refund: { sum: 5 } }])],
    [FAIL, 'only a later row', { resource: 'orders', expect: { paid: true } }, orders([{ paid: false }, { paid: true }])],
    [FAIL, 'a row without the filtered column', { resource: 'orders', filters: { id: 2 } }, orders([{ paid: true }])],
    [FAIL, 'true only before', { resource: 'orders', expect: { paid: true } }, change({ paid: true }, { paid: false })],
    [OPEN, 'only a snapshot from before', { resource: 'orders' }, orders({ before: [{ id: 1 }] })],
    [FAIL, 'an inherited name', { resource: 'constructor' }, orders([])],
    [PASS, "a driver's row", { resource: 'orders', filters: { id: 2 }, expect: { n: 5 } }, { state: () => ({ n: 5n }) }],
    [FAIL, 'a function that ignores the filters', { resource: 'orders', filters: { id: 2 } }, { state: () => [{ id: 1 }] }],
  ],
  state_change: [
    [FAIL, 'two dates', { resource: 'orders', field: 's', changed: false }, change({ s: new Date(0) }, { s: new Date(1) })],
    [PASS, 'from and to', { resource: 'orders', field: 's', from: 'a', to: 'b' }, change({ s: 'a' }, { s: 'b' })],
    [FAIL, 'no change', { resource: 'orders', field: 's', changed: true }, change({ s: { a: 1 } }, { s: { a: 1 } })],
    [FAIL, 'a key added', { resource: 'orders', field: 's', changed: false }, change({ s: { a: 1 } }, { s: { a: 1, b: 1 } })],
    [FAIL, 'the row deleted', { resource: 'orders', field: 's', changed: false }, change({ s: 1 }, [])],
    [OPEN, 'a misspelt field', { resource: 'orders', field: 'z', changed: false }, change({ s: 1 }, { s: 2 })],
    [OPEN, 'one snapshot', { resource: 'orders', field: 's', to: 'b' }, orders([{ s: 'b' }])],
  ],
  outcome: [
    [PASS, 'any, with one unknown', { any_of: [{ tool_called: 'a' }, { phrase: 'hi' }] }, said('agent: hi')],
    [OPEN, 'all, with one unknown', { all_of: [{ tool_called: 'a' }, { phrase: 'hi' }] }, said('agent: hi')],
    [FAIL, 'all, with one false', { all_of: [{ tool_called: 'a' }, { phrase: 'hi' }] }, said('agent: no')],
  ],
  turn_taking: [[OPEN, 'with no audio', { expect: 'yield' }, said('agent: hi')]],
};

describe.each(Object.entries(CASES))('%s', (kind, cases) => {
  test.each(cases)('is %s: %s', (status, _, fields, evidence) => {
    expect(run(kind, fields, evidence).status).toBe(status);
  });
});

test.each([
  [
    'tool_call',
    { name: 'a', args_subset: { who: 'WANTED' } },
    did(tool('a', 1, { arguments: { who: 'SAID' } })),
    'a was called once, but who is not as expected.',
  ],
  [
    'tool_call',
    { name: 'a', count: 1 },
    did(tool('a', 1), tool('a', 2)),
    'a was called 2 times (expected: exactly once).',
  ],
  [
    'tool_result',
    { name: 'a', result_subset: { who: 'WANTED' } },
    did(tool('a', 1, { result: { who: 'SAID' } })),
    'a was called once, but who is not as expected.',
  ],
  ['tool_result', { name: 'a' }, did(tool('a', 1, { error: 'SAID' })), 'a was called once, but it failed.'],
  ['tool_error', { absent: true }, did(tool('a', 1, { error: 'SAID' })), 'a failed.'],
  [
    'http_result',
    { response_subset: { who: 'WANTED' } },
    did(http({ response: { who: 'SAID' } })),
    'It was made once, but who is not as expected.',
  ],
  [
    'entity_accuracy',
    { reference: { who: 'WANTED' } },
    did(tool('a', 1, { arguments: { who: 'SAID' } })),
    'a was given another who.',
  ],
  [
    'state',
    { resource: 'orders', expect: { who: 'WANTED' } },
    orders({ who: 'SAID' }),
    'In orders, who is not as expected.',
  ],
  ['state', { resource: 'orders', filters: { id: 7 } }, orders({ id: '7' }), 'There is no such row.'],
  [
    'state_change',
    { resource: 'orders', field: 'who', to: 'WANTED' },
    change({ who: 'x' }, { who: 'SAID' }),
    'who changed, but not as expected.',
  ],
  ['handoff', { to: 'WANTED' }, did(span('handoff', 1, { to: 'SAID' })), 'It was handed off to someone else.'],
  [
    'termination',
    { reason: 'WANTED' },
    did(span('termination', 1, { reason: 'SAID' })),
    'It was ended in another way.',
  ],
  [
    'order',
    { before: 'WANTED', after: 'SAID' },
    said('agent: SAID'),
    expect.stringMatching(/^The later phrase is said in [^/]+, and the earlier one never\.$/),
  ],
  [
    'outcome',
    { all_of: [{ phrase: 'WANTED' }] },
    said('agent: SAID'),
    '0 of 1 met. Condition 1 is not met. It is never said.',
  ],
  [
    'policy',
    { rule_ids: ['recording-disclosure'] },
    said('agent: SAID'),
    'recording-disclosure is broken. It is never said.',
  ],
])('what is shared of a failed %s says how, with no value or pattern (%#)', (kind, fields, evidence, gist) => {
  expect(run(kind, fields, evidence)).toMatchObject({ status: FAIL, gist });
});

test('a message says what was not counted, what is in doubt, and what to do next', () => {
  const messages = [
    run('tool_call', { ...ORDER, count: 1 }, refunds(4417, 4471)),
    run('tool_call', { ...ORDER, count: 1, only: true }, refunds(4417, 4471)),
    run('tool_call', GUARDED, did(tool('a', 1, { end_sec: 5 }), tool('b', 2))),
    run('tool_result', { name: 'book' }, did(tool('book', 1, { result: { status: 'cancelled' } }))),
    run('tool_result', { name: 'book' }, did(tool('book', 1, { result: 'IN_PROGRESS' }))),
    run('tool_result', { name: 'book' }, did(tool('book', 1, { end_sec: 2 }))),
    run('tool_error', { absent: true }, did(tool('book', 1, { status: 'timeout' }))),
    run('handoff', {}, did(span('handoff', 1, { status: 'busy' }))),
    run('handoff', {}, did(span('handoff', 1, { status: 'ringing' }))),
    run('policy', {}, said('agent: This is not recorded for quality')),
    run('policy', {}, said('agent: This may or may not be recorded for quality')),
  ].map(({ status, expected, seen }) => `${status}: ${expected}. ${seen}`);
  expect(messages.join('\n')).toMatchInlineSnapshot(`
    "PASS: refund is called with {"order":4471} exactly once. It was called once with those arguments, and once with others, which are not counted. Add "only: true" to forbid those.
    FAIL: refund is called with {"order":4471} exactly once, and never with other arguments. It was called once with other arguments: order is 4417, not 4471.
    FAIL: b is not called until a has answered. b was called before a had answered.
    INCONCLUSIVE: book returns a result. A call of book returned {"status":"cancelled"}, which may be a failure. Have the tool return "ok": true or an "error", or name the result in a result_subset.
    INCONCLUSIVE: book returns a result. A call of book has no final answer, so it may have failed. Give the whole log, or record its result.
    FAIL: book returns a result. It was called once, but the result was not recorded.
    FAIL: no tool fails. book failed with "timeout".
    FAIL: the call is handed off. A handoff was tried, but nobody took the call.
    INCONCLUSIVE: the call is handed off. A handoff was begun, and the trace does not show that anyone took the call. Record its last "status".
    FAIL: no rule of the default pack is broken. recording-disclosure is broken (the agent says /recorded for quality/). It is only denied or asked about, in turn 0 (agent).
    INCONCLUSIVE: no rule of the default pack is broken. The words of recording-disclosure are in turn 0 (agent), where they may be denied. Read that turn, and reword it or use a pack of your own."
  `);
});

test.each([
  ['order 44712345', 'order 44712345'],
  ['order 219099999', 'order 219099999'],
  ['call 1-800-555-0199|help@example.com', 'call 1-800-555-0199|help@example.com'],
  [`card ${CARD}`, 'card [redacted]'],
  ['219-09-9999', '[redacted]'],
])('the pattern %s is shown as %s', (regex, shown) => {
  expect(run('phrase', { regex }, said('agent: hi')).expected).toBe(`someone says /${shown}/`);
});

test('a finding says when, and which spans', () => {
  const found = run('latency', { tool: 'a', max_ms: 100 }, did(tool('b', 1), tool('a', 2, { latency_ms: 250 })));
  expect(found).toMatchObject({ seen: 'The slowest took 250 ms, 150 ms too long.', at: 2, spanIds: ['s_1'] });
});

test('personal data is placed at the segment where it starts', () => {
  const found = run(
    'pii',
    { detectors: ['card_luhn'] },
    said('caller: hi', 'agent: one moment', 'agent: 4111 1111', 'agent: 1111 1111'),
  );
  expect(found).toMatchObject({ at: 2, hits: [{ detector: 'card_luhn', turn: 2, role: 'agent' }] });
});

test('no result holds personal data or a secret', () => {
  const payload = {
    card: CARD,
    api_key: 'sk-live-abc',
    pinCode: '4111',
    why: 'GET /a?key=sk-live Bearer sk-live token=sk-live',
  };
  const { results } = runAll(
    [
      { kind: 'pii' },
      { kind: 'phrase', regex: CARD, absent: true },
      { kind: 'tool_call', args_subset: { card: 'other' } },
      { kind: 'tool_call', args_subset: { api_key: 'other' } },
      { kind: 'tool_error', absent: true },
      { kind: 'tool_call', args_subset: { why: 'other' } },
      { kind: 'tool_call', args_subset: { pinCode: 'other' } },
      { kind: 'entity_accuracy', reference: { card: CARD, api_key: 'other' } },
      { kind: 'dtmf', digits: '4111', absent: true },
      { kind: 'state', resource: 'orders', expect: { card: 1 } },
    ].map((assertion, at) => ({ id: `a${at}`, ...assertion })),
    {
      ...said(`agent: ${CARD}`),
      ...did(tool('a', 1, { arguments: payload, error: payload }), span('dtmf', 2, { digits: '4111' })),
      ...orders([payload]),
    },
  );
  expect(results.map(({ status }) => status)).toEqual(results.map(() => FAIL));
  expect(JSON.stringify(results)).not.toMatch(/4111|sk-live/);
});

test('the order of the lines in a trace changes no verdict', () => {
  const assertions = [
    { id: 'a', kind: 'sequence', steps: [{ tool: 'x' }, { tool: 'y' }, { tool: 'x' }] },
    { id: 'b', kind: 'tool_call', never_before: { tool: 'y', until: 'z' } },
    { id: 'c', kind: 'entity_accuracy', reference: { name: 'x' } },
  ];
  const statuses = (spans) => runAll(assertions, did(...spans)).results.map(({ status }) => status);
  const traces = fc
    .array(fc.constantFrom('x', 'y', 'z'), { minLength: 1 })
    .map((names) => names.map((name, at) => tool(name, at, { arguments: { name } })))
    .chain((spans) => fc.tuple(fc.constant(spans), fc.shuffledSubarray(spans, { minLength: spans.length })));
  fc.assert(
    fc.property(traces, ([spans, shuffled]) => void expect(statuses(shuffled)).toEqual(statuses(spans))),
    { seed: 1 },
  );
});

describe('formula and when', () => {
  const inputs = [
    { id: 'is-true', kind: 'phrase', regex: 'hi' },
    { id: 'no', kind: 'phrase', regex: 'bye' },
    { id: 'unknown', kind: 'tool_call', name: 'a' },
  ];
  const first = (assertion) => runAll([{ id: 'f', ...assertion }, ...inputs], said('agent: hi')).results[0];

  test.each([
    ['is-true or no and no', PASS],
    ['(is-true or no) and no', FAIL],
    ['not no and not not is-true', PASS],
    ['2*is-true + no >= 2', PASS],
    ['is-true*2 - is-true > 1', FAIL],
    ['0.7*is-true + 0.1*is-true >= 0.8', PASS],
    ['(is-true + no) == 1 and (no < 1)', PASS],
    ['is-true or unknown', OPEN],
  ])('%s is %s', (expr, status) => expect(first({ kind: 'formula', expr }).status).toBe(status));

  test.each([
    ['is-true + no', 'a comparison'],
    ['is-true no', '"and" or "or"'],
    ['(no', 'a closing bracket'],
    ['no && no', '"and" or "or"'],
    ['is-treu', 'Did you mean "is-true"?'],
    ['not f', 'circle'],
    ['('.repeat(999), 'nested more than'],
  ])('bad formula %# is refused', (expr, message) => expect(() => first({ kind: 'formula', expr })).toThrow(message));

  test('any text is a formula, or a clear error', () => {
    const token = fc.constantFrom('no', 'and', 'not', '(', ')', '+', '-', '*', '2', '>=', '=', '');
    const attempt = (tokens) => {
      try {
        expect([PASS, FAIL]).toContain(first({ kind: 'formula', expr: tokens.join(' ') }).status);
      } catch (error) {
        expect(error.code).toBe('invalid_file');
      }
    };
    fc.assert(fc.property(fc.array(token), attempt), { seed: 1, numRuns: 500 });
  });

  test('an unmet "when" skips, also when it names a later id', () => {
    expect(first({ kind: 'phrase', regex: 'hi', when: ['is-true', 'no'] })).toMatchObject({
      status: OPEN,
      skipped: true,
    });
    expect(first({ kind: 'phrase', regex: 'hi', when: 'is-true' })).toMatchObject({ status: PASS, skipped: false });
  });
});

test.each([
  ['phrase', { regex: 'a', role: 'agnet' }, 'Did you mean "agent"?'],
  ['phrase', { regex: '(' }, 'assertions.0.regex: The pattern'],
  ['phrse', {}, 'Did you mean "phrase"?'],
  ['tool_call', {}, 'needs "name"'],
  ['tool_call', { name: 'a', args: {} }, 'Did you mean "args_subset"?'],
  ['tool_call', { name: 'a', count: { min: 2, max: 1 } }, 'no count can fit'],
  ['tool_call', { name: 'a', only: true }, 'Give it "name" and "args_subset"'],
  ['phrase', { regex: '$50', absent: true }, 'can never match'],
  ['count', { tool: 'a', role: 'agent', count: 1 }, 'applies only to a "phrase"'],
  ['latency', { tool: 'a', max: 1 }, '"max_ms" with a "tool"'],
  ['latency', { field: 'verdict.talk_over', max: 1 }, 'Did you mean "verdict.talk_over_sec"?'],
  ['policy', { rule_ids: ['no-profanty'] }, 'Did you mean "no-profanity"?'],
  ['timing_contract', { bundle: 'gone.hotato' }, 'there is no contract at'],
  ['turn_taking', { expect: 'hold', within: 1 }, 'bound a yield'],
  ['turn_taking', { expect: 'yield', within: 600 }, 'not milliseconds'],
  ['state', { resource: 'a', 'x-note': { overall_score: 1 } }, 'overall_score'],
])('%s with %j is refused before any evidence is read', (kind, fields, message) => {
  expect(() => run(kind, fields, {})).toThrow(message);
});

test.each([
  [{ rows: [], rowCount: 0 }, 'not its "rows"'],
  [{ data: null, error: { code: 1 } }, 'not its "data"'],
  [[{ key: 1 }, { key: 2 }], 'may be another row'],
  [true, 'no row'],
])('a state function that returns %j is refused', (answer, message) => {
  expect(() => run('state', { resource: 'orders', filters: { id: 2 } }, { state: () => answer })).toThrow(message);
});

test.each([undefined, /a/, expect.any(String)])('an inline subset that holds %s is refused', (id) => {
  const assertion = { id: 'a', kind: 'tool_call', name: undefined, absent: true, args_subset: { id } };
  expect(() => loadTest({ id: 't', assertions: { deterministic: [assertion] } })).toThrow('args_subset.id');
});

test('an order with an answer has no verdict where the later phrase may have gone unrecognised', () => {
  const { transcript } = readEvidence(said('agent: pin?', 'caller: no'));
  const unrecognised = { speaker: 'agent', role: 'agent', text: '', start: 2, end: 5, isRecognised: true, words: [] };
  const value = { version: 1, assertions: [{ id: 'a', kind: 'order', ...ANSWERED }] };
  const call = createCall({ name: 'call', stack: 'generic', transcript: [...transcript, unrecognised] });
  const { results } = runAssertions(parseAssertionFile({ value, placeOf: String }, '.'), call, {
    defaultPolicy: 'report',
  });
  expect(results).toMatchObject([{ status: OPEN }]);
});
