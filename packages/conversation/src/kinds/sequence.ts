import type { SequenceFields } from '@hotato/schema';
import type { Kind } from '../assertions/check.js';
import { checkSequence, nameSelector, type SpanSelector, spanCheck } from '../queries/spans.js';

export const sequence: Kind<SequenceFields> = ({ steps }) =>
  spanCheck(
    steps.map(nameSelector).join(', then '),
    (spans) => checkSequence(spans, steps),
    steps.map(({ span_type }: SpanSelector) => span_type),
  );
