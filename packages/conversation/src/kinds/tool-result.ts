import type { TraceSpan } from '@hotato/core';
import type { ToolResultFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { show, times } from '../assertions/wording.js';
import { citing, noneOf, select, spanCheck } from '../queries/spans.js';
import { errorOf } from '../queries/tool-errors.js';
import { describeMismatch, mismatchOf, nameMismatch } from '../queries/values.js';

export const toolResult: Kind<ToolResultFields> = ({ name: tool, result_subset: subset }) => {
  const wantsFailure = errorOf({ result: subset }) !== undefined;
  const faultOf = ({ payload }: TraceSpan, isGist = false): string | undefined => {
    const { result = null } = payload;
    const mismatch = subset && mismatchOf(subset, result);
    // A subset that matches has the last word on the result, but not on the span's own error.
    const error = wantsFailure ? undefined : errorOf(subset && !mismatch ? { ...payload, result: undefined } : payload);
    if (error !== undefined) return isGist ? 'it failed' : `it failed with ${show(error)}`;
    return result === null
      ? 'the result was not recorded'
      : mismatch && (isGist ? nameMismatch : describeMismatch)(mismatch, 'the result');
  };
  return spanCheck(`${tool} returns ${subset ? show(subset) : 'a result'}`, (spans) => {
    const calls = select(spans, { tool });
    const matching = calls.filter((call) => !faultOf(call));
    if (matching.length > 0) return decided(true, 'It did.', citing(matching));
    const last = calls.at(-1);
    if (!last) return decided(false, noneOf(spans, { tool }));
    const called = `was called ${times(calls.length)}`;
    return decided(false, `It ${called}, but ${faultOf(last)}.`, {
      ...citing([last]),
      gist: `${tool} ${called}, but ${faultOf(last, true)}.`,
    });
  });
};
