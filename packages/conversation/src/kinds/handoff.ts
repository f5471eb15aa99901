import type { TraceSpan } from '@hotato/core';
import type { HandoffFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { listed, phrased, show } from '../assertions/wording.js';
import { citing, eventCheck, FAILED_HANDOFF, select, spanCheck } from '../queries/spans.js';

const listTargets = ({ name, payload }: TraceSpan): string[] =>
  [payload.to, payload.target, name]
    .flat()
    .filter((target) => target !== undefined && target !== null)
    .map(String);

// A platform records hand-offs apart from its history, so a gap in that hides none.
export const handoff: Kind<HandoffFields> = ({ to, absent = false }) =>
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
