import type { Row, TraceSpan } from '@hotato/core';
import { finding, type Kind } from '../assertions/check.js';
import { show, times } from '../assertions/wording.js';
import { citing, noneOf, select, spanCheck } from '../queries/spans.js';
import { errorOf } from '../queries/tool-errors.js';
import { describeMismatch, mismatchOf } from '../queries/values.js';

export interface ToolResultFields {
  readonly name: string;
  readonly result_subset?: Row;
}

export const toolResult: Kind<ToolResultFields> = ({ name: tool, result_subset: subset }) => {
  const wantsFailure = errorOf({ result: subset }) !== undefined;
  const faultOf = ({ payload }: TraceSpan): string | undefined => {
    const { result = null } = payload;
    const mismatch = subset && mismatchOf(subset, result);
    // A subset that matches has the last word on the result, but not on the span's own error.
    const error = wantsFailure ? undefined : errorOf(subset && !mismatch ? { ...payload, result: undefined } : payload);
    if (error !== undefined) return `it failed with ${show(error)}`;
    return result === null ? 'the result was not recorded' : mismatch && describeMismatch(mismatch, 'the result');
  };
  return spanCheck(`${tool} returns ${subset ? show(subset) : 'a result'}`, (spans) => {
    const calls = select(spans, { tool });
    const matching = calls.filter((call) => !faultOf(call));
    if (matching.length > 0) return finding(true, 'It did.', citing(matching));
    const last = calls.at(-1);
    return last
      ? finding(false, `It was called ${times(calls.length)}, but ${faultOf(last)}.`, citing([last]))
      : finding(false, noneOf(spans, { tool }));
  });
};
