import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toParentSpanId, toTraceId } from '../call-id.js';
import { Claimant } from './claim.js';
import { toKey } from './receiver.js';

const CALL = fc.record({
  openedMs: fc.integer({ min: 0, max: 20 }).map((at) => 100 * at),
  /** Where the call's id is. */
  mark: fc.constantFrom('root', 'child', 'tool', 'mention', 'traceparent', 'nowhere'),
  /** Where the tool's span hangs. */
  under: fc.constantFrom('root', 'nothing'),
  /** The tool may begin after the call has closed. */
  toolAfterMs: fc.constantFrom(10, 250, 450),
  hasCome: fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }),
});

function makeCall({ openedMs, mark, under, toolAfterMs, hasCome }, index, all, isOneTrace) {
  const callId = `CA${String(index + 1).repeat(32)}`;
  const digits = toTraceId(callId);
  const traceId = mark === 'traceparent' ? digits : isOneTrace ? 'shared' : `trace ${index}`;
  const span = (name, parentId, afterMs) => ({
    ...{ owner: index, traceId, id: `${name} ${index}`, parentId, startMs: openedMs + afterMs, endMs: openedMs + 500 },
    marks: mark === name ? [digits] : [],
    mentions: mark === name || (mark === 'mention' && name === 'root') ? [digits] : [],
  });
  const root = span('root', mark === 'traceparent' ? toParentSpanId(callId) : isOneTrace ? 'process' : undefined, 1);
  const tool = {
    ...span('tool', root.id, toolAfterMs),
    ...(under === 'nothing' && { traceId: `lost ${index}`, parentId: undefined }),
  };
  const hasCompany = all.some((other, at) => at !== index && Math.abs(other.openedMs - openedMs) <= 300);
  return {
    call: { callId, openedMs, hasCompany, busyUntilMs: openedMs + 500 },
    spans: [root, span('child', root.id, 2), tool].filter((_, at) => hasCome[at]),
  };
}

test("however calls overlap, and whichever spans have come, none takes another's tool or disowns its own", () => {
  fc.assert(
    fc.property(fc.array(CALL, { minLength: 1, maxLength: 4 }), fc.boolean(), (plans, isOneTrace) => {
      const made = plans.map((plan, index) => makeCall(plan, index, plans, isOneTrace));
      const spans = made.flatMap((each) => each.spans);
      const arrivals = new Map(spans.map((span) => [toKey(span.traceId, span.id), span]));
      for (const [index, { call }] of made.entries()) {
        // As it stands while this call is open.
        const open = { ...call, busyUntilMs: undefined };
        const begun = made
          .map((each) => (each.call === call ? open : each.call))
          .filter(({ openedMs }) => openedMs <= call.openedMs + 300);
        const sofar = new Map([...arrivals].filter(([, { owner }]) => plans[owner].openedMs <= call.openedMs + 300));
        const claimant = new Claimant(open, sofar, begun);
        for (const tool of [...sofar.values()].filter(({ id }) => id.startsWith('tool'))) {
          const wrong = tool.owner === index ? ['foreign'] : ['marked', 'timed'];
          expect(wrong).not.toContain(claimant.claim(tool));
        }
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
