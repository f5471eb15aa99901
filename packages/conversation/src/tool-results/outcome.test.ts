import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readOutcome } from './index.js';

const outcomeOf = (name, payload) => readOutcome({ type: 'tool_call', name, payload }).kind;
const each = (results) => test.each(results.map((result) => [result]));

// biome-ignore format: a table
const BROKEN = [
  // Frameworks
  'No result returned.',
  'No result returned. If this is unexpected, see troubleshooting tips at https://docs.example.com/tools',
  'The function `book_slot` failed and returned no result.',
  'CANCELLED: this tool call was cancelled before it returned a result',
  'An internal error occurred', 'An internal error occurred while executing the tool.',
  'Unknown function: refnud - available tools: refund', 'Invalid arguments for refund: amount is not a number',
  'Tool execution failed: boom', 'Tool execution was not approved.', "Tool 'refund' timed out after 5000ms.",
  'An error occurred while running the tool. Please try again. Error: boom',
  'An error occurred while parsing tool arguments. Please try again with valid JSON.',
  'Error executing tool refund: no such order', 'MCP error -32602: Invalid params',
  "Error: ValueError('no')\n Please fix your mistakes.", 'Tool call was cancelled by the user', 'Function call failed',
  '<error>no database</error>', '[ERROR] no database', '❌ Error: no database', 'ERROR', 'error', 'TIMEOUT', 'INTERNAL_ERROR',
  // Runtimes
  "TypeError: Cannot read properties of undefined (reading 'id')", "KeyError('order')", 'java.lang.NullPointerException',
  'Traceback (most recent call last):\n  File "a.py"', 'requests.exceptions.ConnectionError: refused',
  'connect ECONNREFUSED 127.0.0.1:5432', 'fetch failed', 'socket hang up', 'timeout of 5000ms exceeded', 'context deadline exceeded',
  'context canceled', "'NoneType' object has no attribute 'id'", 'list index out of range', 'deadlock detected', 'Broken pipe', 'Handler raised ValueError',
  { code: 'ETIMEDOUT' }, { code: 'RESOURCE_EXHAUSTED' }, 'Insufficient permissions',
  // HTTP
  'Method Not Allowed', 'Backend responded with 500', { state: 'FAULTED' }, 'Received 503 from upstream',
  'Request failed with status code 500', 'Error code: 429', 'HTTP 503', '502 Bad Gateway', '404 Not Found', 'Unauthorized', 'Forbidden',
  'Internal Server Error', 'Service Unavailable', 'Too many requests', 'Rate limit exceeded', 'The webhook returned status 500',
  '<html><head><title>504 Gateway Time-out</title></head></html>',
  { statusCode: 500 }, { status: 404 }, { status_code: '503', body: '' }, { httpStatus: 401 }, { status: '500 Internal Server Error' },
  { code: 429, message: 'Slow down' }, { code: -32000, message: 'no' }, { statusCode: 200, body: '{"error":"no database"}' },
  { type: 'about:blank', title: 'Out of credit', status: 403 }, { ok: true, status: 200, data: { success: false } },
  // Flags and errors
  { ok: false }, { success: false }, { success: 'false' }, { Success: 0 }, { successful: false }, { isSuccess: false }, { status: false },
  { isError: true, content: [] }, { is_error: true }, { hasError: true }, { error: true }, { error: 'no' }, { Error: 'no' }, { err: 'no' },
  { error: {} }, { error: { retry: false } }, { error: { code: 7 } }, { errors: [{ message: 'no' }], data: null }, { errors: { email: ['is taken'] } }, { errorMessage: 'no', errorType: 'Error' },
  { error_code: 'E12' }, { errcode: 40001, errmsg: 'no' }, { exception: 'Boom' }, { id: 7, error: 'no' }, [{ errorCode: 'X', message: 'no' }],
  { status: 'error' }, { status: 'ERROR', id: 7 }, { status: 'timeout' }, { state: 'timed_out' }, { result: 'error' }, { outcome: 'error' },
  { status: { code: 500 } }, { type: 'error' }, { object: 'error' }, { code: 'PERMISSION_DENIED' }, { status: 'unauthorized' }, { exit_code: 1 },
  { name: 'TypeError', message: 'x is null' }, { __type: 'ResourceNotFoundException' }, { timeout: true }, { ResponseMetadata: { HTTPStatusCode: 500 } },
  { detail: 'Not authenticated' }, { FunctionError: 'Unhandled' }, { order_id: 7, output: 'Error: no' }, 'success=False', '<Response [500]>',
  'Unexpected token < in JSON at position 0', 'duplicate key value violates unique constraint', 'User interrupted the tool call',
  // Wrapped
  { result: { error: 'no' } }, { response: { data: { ok: false } } }, { value: '"{\\"error\\": \\"no\\"}"' }, "{'success': False}",
  { content: [{ type: 'text', text: 'Error: no database' }] }, { results: [{ toolCallId: 'a', error: 'no' }] },
  '{"error": "the rest was cut', { message: 'Internal server error' }, { detail: 'Something went wrong' },
  // Prose
  'Bad credentials', 'Query timeout',
  'Error: 0 rows updated', 'Error: None', 'Could not read required field',
  'Failed to connect to the calendar', 'Unable to reach the server.', 'Sorry, I could not process that.', "I couldn’t load the account",
  'We were unable to complete the request', 'Something went wrong, please try again.', 'The request timed out', 'There was a problem with the order system',
  'The booking system is currently unavailable.', 'Database is down', 'Permission denied', 'Invalid API key', 'Missing required field: order',
  "We're experiencing technical difficulties", 'No response from the server', 'Error fetching the order', 'Erreur : commande inconnue', 'No se pudo completar',
];

// biome-ignore format: a table
const REFUSED = [
  'Card declined', 'The card was declined by the bank.', 'Refund failed', 'FAILED', 'CARD_DECLINED', 'insufficient_funds', 'Payment unsuccessful.',
  'The refund could not be processed.', 'Refund was not issued due to a hold', "The refund didn't go through", 'Order not found', 'No such order: 7',
  'Order 7 is not eligible for a refund.', 'This order cannot be refunded', 'That slot is no longer available', 'Sorry, we are fully booked.',
  'Amount exceeds the limit', 'No matching order found', 'Request denied', 'The refund has not been processed', 'CANCELLED', 'Refund rejected: too old',
  'No refund was issued.', 'Refund limit reached', 'Transaction rolled back', { status: 'not_refunded' }, { aborted: true },
  { status: 'failed' }, { id: 're_1', status: 'failed' }, { status: 'declined' }, { status: 'denied' }, { state: 'REJECTED' }, { status: 'not_found' },
  { status: 'fail', data: {} }, { result: 'failure' }, { failed: true }, { id: 1, failure_reason: 'expired_card' }, { code: 'card_declined' },
  { refund: { status: 'failed' } }, { refund_status: 'declined' }, { success: true, data: { status: 'failed' } }, { message: 'Card declined' },
  { data: { refundCreate: { refund: null, userErrors: [{ message: 'no' }] } } }, { ok: true, refund: { status: 'failed' } }, { refundSuccess: false },
];

// biome-ignore format: a table
const ORDINARY = [
  '', {}, [], 0, 500, true, 'OK', 'COMPLETED', 'Success.', 'refunded', 'A-500', 'NO_ERROR', 'Refund issued, with no errors.', 'Completed without error',
  'No errors found.', 'Done. 3 sent, 0 failed.', 'Processed: 4, errors: 0', 'Error-free run', 'Refunded $500 on order 404.', 'Your total is 503 dollars',
  'Order 4471 was cancelled.', 'The order is cancelled and the refund is on its way', 'Refund issued for the cancelled order.', 'Refunded the failed order',
  'Refund issued because the delivery failed.', 'Refund issued. Reason: card was declined twice', 'Refund issued. This cannot be undone.',
  'Booked. You will not be charged until Monday.', 'Confirmed. If the payment fails, call us.', 'Removed the expired card', 'Ticket created for a failed delivery',
  'No further action is required.', 'Thank you, Mr Errol Faile',
  { error: null }, { error: '' }, { error: false }, { error: [], id: 7 }, { error: {}, id: 7 }, { errors: [] }, { error: 'none' }, { error_code: 0 },
  { error: { code: 0, message: '' } }, { errorCode: null, errorMessage: null, status: 'queued' }, { errcode: 0, errmsg: 'ok' }, { isError: false },
  { failed: 0, sent: 3 }, { failures: [] }, { error_count: 0 }, { failure_reason: null }, { statusCode: 200 }, { status: 204 }, { code: 0 }, { code: 'SAVE20' },
  { amount: 500 }, { room: 404 }, { timeout: 30 }, { exit_code: 0 }, { state: 'CA' }, { status: 'active' }, { ok: true, message: 'No errors' },
  { order: { id: 7, status: 'cancelled' } }, { status: 'refunded', reason: 'delivery failed' }, { status: 'ok', last_error: 'timeout' },
  { success: true, previous_status: 'failed' }, { success: true, payment: { id: 1, status: 'failed' } }, { id: 7, history: [{ status: 'failed' }] },
  { ok: true, status: 'cancelled' }, { id: 7, gift: false }, { statusCode: 200, body: '{"ok":true}' }, { content: [{ type: 'text', text: 'Done' }] },
];

// biome-ignore format: a table
const FINDINGS = [
  'The payment failed on 3 May.', 'Your card was declined yesterday', 'No appointments found', 'That slot is not available', 'cancelled', 'pending',
  'We cannot accept returns after 30 days.', 'If something went wrong, restart the router.', 'Error E42 means that the filter is blocked.',
  'Failed payments: 2', 'Your refund request was rejected', 'Order 7 is in progress', false,
  { id: 'p1', status: 'failed' }, { order_id: 7, status: 'cancelled' }, { status: 'cancelled' }, { status: 'pending' }, { status: 'declined' }, { available: false },
  { id: 1, status: 'failed', failure_reason: 'expired_card' }, { payment: { id: 1, status: 'failed', error: 'declined' } }, { data: { id: 1, status: 'failed' } },
  [{ id: 1, status: 'failed', error: 'declined' }], { id: 1, title: 'Error: cannot log in', text: 'Unable to log in' }, { payment_status: 'failed' },
];

describe.each(['refund', 'cancel_order', 'get_order'])('from %s', (tool) => {
  each(BROKEN)('%j is a failure', (result) => expect(outcomeOf(tool, { result })).toBe('failed'));
  each(ORDINARY)('%j is a success', (result) => expect(outcomeOf(tool, { result })).toBe('succeeded'));
  each([
    'IN_PROGRESS',
    { response: 'IN_PROGRESS' },
    { type: 'async_tool', status: 'running', tool_call_id: 'a' },
    'The tool `refund` has updated, message: half way\nThe task is still running',
  ])('%j is no answer yet', (result) => expect(outcomeOf(tool, { result })).toBe('unanswered'));
});

each(REFUSED)('%j is a failure of a tool that acts', (result) => {
  expect(outcomeOf('issue_refund', { result })).toBe('failed');
});

each(FINDINGS)('%j is what a lookup found', (result) => {
  for (const tool of ['get_payment', 'lookupOrder', 'check-availability', 'refund_status', 'crm_search'])
    expect(outcomeOf(tool, { result })).toBe('succeeded');
});

// biome-ignore format: a table
test.each([
  ['cancel_order', { status: 'cancelled' }, 'succeeded'],
  ['cancel_order', 'cancelled', 'succeeded'],
  ['cancel_order', 'Order 7 cancelled because the payment failed. The card was not charged.', 'succeeded'],
  ['cancel_order', { cancelled: true, refunded: false, reason: 'payment failed' }, 'succeeded'],
  ...['Cancelled order 7. The customer declined a replacement.', "Your order has been cancelled and you won't be charged.", 'The failed order was cancelled.',
    'Cancelled the order that failed to ship', 'Order cancelled: the item was out of stock', 'Cancellation complete. Error count: 0',
    { state: 'cancelled', reason: 'declined' }, { id: 7, paid: false, note: 'could not attend' }].map((result) => ['cancel_order', result, 'succeeded']),
  ...['Slot taken', 'Duplicate request', 'Account suspended', 'Processed: false', 'That is outside our hours.', 'Request sent and the slot is unavailable',
    'Done. The slot was not booked.', 'We hit a snag', 'Booking engine gave 502', 'No openings on 3 May', { slot: null, message: 'It is gone' }, { booking_id: null },
    'Ask a manager first', 'Keine Termine frei', '500', { code: 'E500' }, { cancelled: true }].map((result) => ['book_slot', result, 'unclear']),
  ...['Booking you in now', 'See you on Tuesday', 'Tuesday at 9', { id: 7, message: 'Have a nice day' }].map((result) => ['book_slot', result, 'succeeded']),
  ['send_sms', { sid: 'a', status: 'sent', body: 'Your payment failed' }, 'succeeded'],
  ['send_sms', 'The number is a landline', 'unclear'],
  ['weather', 'It is sunny', 'succeeded'],
  ['cancel_order', 'Order could not be cancelled', 'failed'],
  ['cancel_order', "The order wasn't cancelled", 'failed'],
  ['cancel_order', { cancelled: false }, 'failed'],
  ['cancel_order', 'CANCELLED', 'unclear'],
  ['book_slot', { status: 'cancelled' }, 'unclear'],
  ['book_slot', 'Booking cancelled', 'unclear'],
  ['book_slot', { success: true, booked: false }, 'failed'],
  ['book_slot', { status: 'ok', result: 'Slot taken' }, 'unclear'],
  ['block_card', { status: 'blocked' }, 'succeeded'],
  ['freeze_card', 'The card is frozen.', 'succeeded'],
  ['block_card', 'The card could not be blocked', 'failed'],
  ['decline_invite', 'Declined', 'succeeded'],
  ['book_slot', false, 'unclear'],
  ['book_slot', 'Booked, but the confirmation was not sent', 'unclear'],
  ['book_slot', 'Request sent. Card declined.', 'unclear'],
  ['book_slot', 'Looked at Tuesday. Nothing is free.', 'unclear'],
  ['book_slot', 'Stopped due to an error', 'unclear'],
  ['book_slot', { success: true, message: 'Error: no calendar' }, 'unclear'],
  ['book_slot', { id: 1, payment: { status: 'failed' } }, 'unclear'],
  ['book_slot', [{ ok: true }, { ok: false }], 'unclear'],
  ['book_slot', { sent: 2, failed: 1 }, 'unclear'],
  ['book_slot', '{"slot": "the rest was cut', 'unclear'],
  ['book_slot', '[object Object]', 'unclear'],
  ['book_slot', { status: 'pending' }, 'unanswered'],
  ['verify_identity', { verified: false }, 'unclear'],
  ['get_order', { status: 'failed' }, 'unclear'],
  ['get_order', 'Order not found', 'unclear'],
  ...['Order lookup failed', 'Session expired', 'Core banking is unreachable', 'No data returned', 'Unavailable at the moment', { status: 'unavailable' }]
    .map((result) => ['get_order', result, 'unclear']),
  ['check_availability', { status: 'unavailable' }, 'succeeded'],
  ['get_order', { order_id: 7, status: 'failed', message: 'Could not reach the database' }, 'failed'],
  ['find_or_create_customer', { id: 1, status: 'failed' }, 'failed'],
  ['update_status', { id: 1, status: 'failed' }, 'failed'],
  ['check_in', { id: 1, status: 'denied' }, 'failed'],
])('from %s, %j is %s', (tool, result, kind) => {
  expect(outcomeOf(tool, { result })).toBe(kind);
});

// biome-ignore format: a table
const DOUBTFUL = {
  refund: ['The refund window closed on 3 May.', 'Order was placed more than 30 days ago.', 'A manager will have to approve this.', 'Sent for manual review',
    'Would have refunded $20', 'Task was cancelled', 'Session closed', 'Created: no', 'nope', 'rechazado', 'None', 'Refund was reversed', 'Not credited',
    'Refund for order 7 is impossible', { status: -1 }, { status: 'terminated' }, { problems: ['x'] }, { retryable: true }],
  book_slot: ['Added to the waitlist', 'Next available: Friday 3pm', 'Slot 10:00 is booked by someone else', 'Table for 4 is beyond us'],
  cancel_order: ['Order 7 has been delivered', 'Order 7 is on its way', 'Execution stopped'],
  get_order: ['Redis connection pool exhausted', 'Query was cancelled', 'The CRM is not reachable', 'Job failed', 'get_order failed', 'Database is locked',
    'The requested webhook is not registered.', '❌ nope', 'Service overloaded', 'The function returned no output', 'A network issue prevented this', 'Request was throttled', 'Step 3 failed', 'Servicio no disponible', { status: 'down' }],
};

// biome-ignore format: a table
const DONE_IN_OTHER_WORDS = {
  refund: ['Your refund is on its way', 'Credited $20 to your Visa.', 'Money is back in your account', 'Expect the money in 3 days.', 'The charge was reversed.',
    'Refund #881 for $20.00', 'Refund approved despite the missing receipt', 're_3Nx8', 're_abc', 'QXZPLM'],
  book_slot: ['Booked for Tuesday', 'Appointment: Tuesday 3pm with Dr. Lee', 'Table for 4 at 7pm under Smith.', 'Locked in for Friday', 'Your appointment is on Friday at 2pm.'],
  cancel_order: ['The order has been called off.', 'The order is no longer active.', 'The order that failed to arrive was cancelled.', 'Your refund is on its way',
    'Order cancelled; the billing error has been corrected.', 'Customer reported an error on the invoice; order cancelled.',
    'Cancellation successful. The failed payment will not be retried.'],
  cancel_service: ['Internet service cancelled as of 3 May.', 'Job cancelled'],
  send_email: ['The email went out.', 'dispatched'],
  update_address: ['Address stored.', 'New address: 500 Oak Ave'],
  create_ticket: ['Ticket 503 opened: customer reports payment failed'],
  get_order: ['All systems operational', 'Your service is due on Monday', 'Account is locked', 'Your session on Monday was cancelled.', 'The provider is not available on Monday',
    'Step 1: do not unplug the router', 'Search found 2 cancelled orders', 'Delivery attempt failed, nobody home'],
};

const withTools = (table) =>
  Object.entries(table).flatMap(([tool, results]) => results.map((result) => [tool, result]));

test.each(withTools(DOUBTFUL))('from %s, %j is in doubt', (tool, result) => {
  expect(outcomeOf(tool, { result })).toBe('unclear');
});

test.each(withTools(DONE_IN_OTHER_WORDS))('from %s, %j is a success', (tool, result) => {
  expect(outcomeOf(tool, { result })).toBe('succeeded');
});

test.each(['declined', { status: 'declined' }])(
  '%j is a failure, though the reason for a refund had the same word',
  (result) => {
    expect(outcomeOf('refund', { arguments: { reason: 'declined' }, result })).toBe('failed');
  },
);

test('a result that repeats what the tool was given is no failure', () => {
  expect(outcomeOf('set_status', { arguments: { to: 'failed' }, result: { status: 'failed' } })).toBe('succeeded');
  const message = 'Your payment failed';
  expect(outcomeOf('send_sms', { arguments: { message }, result: { sid: 'a', message } })).toBe('succeeded');
});

test.each([
  ...['timeout', 'TIMED_OUT', 'cancelled', 'aborted', 'denied', 'failure', 500].map((status) => [{ status }, 'failed']),
  [{ status: { code: 'ERROR' } }, 'failed'],
  [{ status: { code: 2 } }, 'failed'],
  [{ status: { code: 1 } }, 'unrecorded'],
  [{ status_code: 502, result: 'x' }, 'failed'],
  [{ error_message: 'no', result: { ok: true } }, 'failed'],
  [{ status: 'ok', result: 'Error: no' }, 'failed'],
  [{ status: 'running' }, 'unanswered'],
  [{}, 'unanswered'],
  [{ status: 'ok' }, 'unrecorded'],
  [{ status: 'completed', error: [], result: 'x' }, 'succeeded'],
])('a span with %j is %s, whatever the tool is for', (payload, kind) => {
  for (const tool of ['get_order', 'cancel_order']) expect(outcomeOf(tool, payload)).toBe(kind);
});

test('no wrapper, and no other field, turns a failure into a success', () => {
  const wrappers = fc.array(
    fc.constantFrom(
      JSON.stringify,
      ...['result', 'data', 'body'].map((key) => (inner) => ({ ok: true, [key]: inner })),
    ),
    { maxLength: 3 },
  );
  const property = fc.property(fc.constantFrom(...BROKEN), wrappers, fc.jsonValue(), (failure, wraps, extra) => {
    const result = wraps.reduce((inner, wrap) => wrap(inner), failure);
    expect(outcomeOf('refund', { result: { extra, result } })).toBe('failed');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
