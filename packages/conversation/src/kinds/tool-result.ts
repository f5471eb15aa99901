import type { Row, TraceSpan } from '@hotato/core';
import { finding, type Kind } from '../assertions/check.js';
import { show, times } from '../assertions/wording.js';
import { citing, noneOf, select, spanCheck } from '../queries/spans.js';
import { describeMismatch, type Mismatch, mismatchOf } from '../queries/values.js';

export interface ToolResultFields {
  readonly name: string;
  readonly result_subset?: Row;
}

export const toolResult: Kind<ToolResultFields> = ({ name: tool, result_subset: subset }) => {
  const faultOf = ({ payload: { result } }: TraceSpan): Mismatch | undefined => {
    if (result === undefined || result === null) return { path: '', expected: subset, actual: undefined };
    return subset && mismatchOf(subset, result);
  };
  return spanCheck(`${tool} returns ${subset ? show(subset) : 'a result'}`, (spans) => {
    const calls = select(spans, { tool });
    const matching = calls.filter((call) => !faultOf(call));
    if (matching.length > 0) return finding(true, 'It did.', citing(matching));
    const last = calls.at(-1);
    const fault = last && faultOf(last);
    if (!fault) return finding(false, noneOf(spans, { tool }));
    const why = last.payload.error
      ? `it failed with ${show(last.payload.error)}`
      : describeMismatch(fault, 'the result');
    return finding(false, `It was called ${times(calls.length)}, but ${why}.`, citing([last]));
  });
};
