import type { TraceSpan } from '@hotato/core';
import { inconclusive, type Observation } from '../assertions/check.js';
import { show } from '../assertions/wording.js';
import { readOutcome } from '../tool-results/index.js';
import { citing } from './spans.js';

/** Says why a tool call shows neither success nor failure, and what would settle it. */
export function doubtCall(call: TraceSpan): Observation {
  const outcome = readOutcome(call);
  const subject = `A call of ${call.name}`;
  const cited = citing([call]);
  if (outcome.kind !== 'unclear') {
    const step = 'Give the whole log, or record its result.';
    return inconclusive(`${subject} has no final answer, so it may have failed. ${step}`, cited);
  }
  const doubt =
    'may be a failure. Have the tool return "ok": true or an "error", or name the result in a result_subset.';
  return inconclusive(`${subject} returned ${show(outcome.report)}, which ${doubt}`, {
    ...cited,
    gist: `${subject} returned what ${doubt}`,
  });
}
