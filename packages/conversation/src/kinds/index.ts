import type { Assertion, AssertionKind } from '@hotato/schema';
import type { Kind } from '../assertions/check.js';
import { count } from './count.js';
import { dtmf } from './dtmf.js';
import { entityAccuracy } from './entity-accuracy.js';
import { formula } from './formula.js';
import { handoff } from './handoff.js';
import { httpResult } from './http-result.js';
import { latency } from './latency.js';
import { order } from './order.js';
import { outcome } from './outcome.js';
import { phrase } from './phrase.js';
import { pii } from './pii.js';
import { policy } from './policy.js';
import { sequence } from './sequence.js';
import { state } from './state.js';
import { stateChange } from './state-change.js';
import { termination } from './termination.js';
import { timingContract } from './timing-contract.js';
import { toolCall } from './tool-call.js';
import { toolError } from './tool-error.js';
import { toolResult } from './tool-result.js';
import { turnTaking } from './turn-taking.js';

export const KINDS: { readonly [Name in AssertionKind]: Kind<Assertion & { readonly kind: Name }> } = {
  count,
  dtmf,
  entity_accuracy: entityAccuracy,
  formula,
  handoff,
  http_result: httpResult,
  latency,
  order,
  outcome,
  phrase,
  pii,
  policy,
  sequence,
  state,
  state_change: stateChange,
  termination,
  timing_contract: timingContract,
  tool_call: toolCall,
  tool_error: toolError,
  tool_result: toolResult,
  turn_taking: turnTaking,
};
