import type { TraceSpan } from '@hotato/core';
import type { ToolResultFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { show, times } from '../assertions/wording.js';
import { doubtCall } from '../queries/doubts.js';
import { citing, describeNone, select, spanCheck } from '../queries/spans.js';
import { describeMismatch, findValueMismatch, type Mismatch, nameMismatch } from '../queries/values.js';
import { readOutcome } from '../tool-results/index.js';

export const toolResult: Kind<ToolResultFields> = ({ name: tool, result_subset: subset }) => {
  // A subset that spells out a failure, or a result that is in doubt, asks for one.
  const asked = readOutcome({ type: 'tool_call', name: tool, payload: { result: subset ?? {} } }).kind;
  const findMismatch = ({ payload }: TraceSpan): Mismatch | undefined =>
    subset && findValueMismatch(subset, payload.result);
  const isMet = (call: TraceSpan): boolean =>
    !findMismatch(call) && (asked === 'failed' || ['succeeded', asked].includes(readOutcome(call).kind));
  const mayBeMet = (call: TraceSpan): boolean => {
    const { kind } = readOutcome(call);
    const mismatch = findMismatch(call);
    if (kind === 'unanswered') return !mismatch?.path || mismatch.actual === undefined;
    return kind === 'unclear' && !mismatch;
  };
  const describeFault = (call: TraceSpan, isGist: boolean): string => {
    const [outcome, mismatch] = [readOutcome(call), findMismatch(call)];
    if (outcome.kind === 'unrecorded') return 'the result was not recorded';
    if (mismatch && (outcome.kind !== 'failed' || asked === 'failed'))
      return (isGist ? nameMismatch : describeMismatch)(mismatch, 'the result');
    return isGist || !('report' in outcome) ? 'it failed' : `it failed with ${show(outcome.report)}`;
  };
  return spanCheck(`${tool} returns ${subset ? show(subset) : 'a result'}`, (spans) => {
    const calls = select(spans, { tool });
    const matching = calls.filter(isMet);
    if (matching.length > 0) return decided(true, 'It did.', { ...citing(matching), isProven: true });
    const [last, open] = [calls.at(-1), calls.findLast(mayBeMet)];
    if (!last) return decided(false, describeNone(spans, { tool }));
    if (open) return doubtCall(open);
    const called = `was called ${times(calls.length)}`;
    return decided(false, `It ${called}, but ${describeFault(last, false)}.`, {
      ...citing([last]),
      gist: `${tool} ${called}, but ${describeFault(last, true)}.`,
    });
  });
};
