import type { SequenceFields } from '@hotato/schema';
import type { Kind } from '../assertions/check.js';
import { followSteps, nameOf, type SpanSelector, spanCheck } from '../queries/spans.js';

export const sequence: Kind<SequenceFields> = ({ steps }) =>
  spanCheck(
    steps.map(nameOf).join(', then '),
    (spans) => followSteps(spans, steps),
    steps.map(({ span_type }: SpanSelector) => span_type),
  );
