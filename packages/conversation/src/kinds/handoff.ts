import type { Call, TraceSpan } from '@hotato/core';
import type { HandoffFields } from '@hotato/schema';
import type { Check, Observation } from '../assertions/check.js';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { listed, phrased, show } from '../assertions/wording.js';
import { coerceToText } from '../evidence/coerce.js';
import { citing, eventCheck, FAILED_HANDOFF, select, spanCheck } from '../queries/spans.js';
import { isSpeltAlike } from '../queries/unread-spans.js';
import { readOutcome } from '../tool-results/index.js';
import { isTransferTool } from '../tool-results/transfer-tools.js';

const listTargets = ({ name, payload }: TraceSpan): string[] =>
  [payload.to, payload.target, name]
    .flat()
    .filter((target) => target !== undefined && target !== null)
    .map(coerceToText);

export const handoff: Kind<HandoffFields> = (fields) => {
  const { expected, run } = checkHandoffs(fields);
  return {
    expected,
    run(call, surroundings) {
      const found = run(call, surroundings);
      return (fields.absent && found.status === 'PASS' && doubtTransferTool(call)) || found;
    },
  };
};

/** A platform's record says whether a transfer went through. An agent's own trace may have only the tool that began it. */
function doubtTransferTool({ trace, live }: Call): Observation | undefined {
  if (!trace || (trace.coverage && !live) || select(trace.spans, { span_type: 'handoff' }).length > 0) return undefined;
  const transfer = select(trace.spans, {}).find(
    (span) => isTransferTool(span.name) && readOutcome(span).kind !== 'failed',
  );
  return (
    transfer &&
    inconclusive(
      `The agent called ${show(transfer.name)}, and the trace has no handoff span. Record one with its "status", or forbid that tool with the kind "tool_call".`,
      citing([transfer]),
    )
  );
}

// A platform records hand-offs apart from its history, so a gap in that hides none.
const checkHandoffs = ({ to, absent = false }: HandoffFields): Check =>
  (absent ? eventCheck : spanCheck)(
    phrased('the call is', absent && 'never', 'handed off', to && `to ${show(to)}`),
    (spans) => {
      const handoffs = select(spans, { span_type: 'handoff' });
      if (handoffs.length === 0) {
        const failed = select(spans, { span_type: FAILED_HANDOFF });
        const seen = failed.length > 0 ? 'A handoff was tried, but nobody took the call.' : 'There is no handoff.';
        return decided(absent, seen, { ...citing(failed), isProven: true });
      }
      const matching = handoffs.filter((span) => to === undefined || listTargets(span).includes(to));
      const unnamed = handoffs.filter((span) => listTargets(span).length === 0);
      if (absent && matching.length === 0 && unnamed.length > 0)
        return inconclusive('A handoff does not say to whom. Record its "to".', citing(unnamed));
      const alike = handoffs.flatMap(listTargets).find((target) => isSpeltAlike(target, to ?? ''));
      if (absent && matching.length === 0 && alike !== undefined)
        return inconclusive(
          'A handoff has that "to" in another spelling. Write it as the trace does.',
          citing(handoffs),
        );
      const shown = matching.length > 0 ? matching : handoffs;
      const targets = shown
        .map((span) => listTargets(span)[0])
        .map((target) => (target ? show(target) : 'someone unnamed'));
      return decided(matching.length > 0 !== absent, `It was handed off to ${listed(targets)}.`, {
        ...citing(shown),
        isProven: true,
        gist: `It was handed off${matching.length > 0 ? '' : ' to someone else'}.`,
      });
    },
  );
