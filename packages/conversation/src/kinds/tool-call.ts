import type { ToolCallFields } from '@hotato/schema';
import type { Check, Kind } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { checkSequence, spanCheck } from '../queries/spans.js';
import { called, calledOnly, withoutFailure } from './tool-call/called.js';
import { withCallsMade } from './tool-call/calls-made.js';
import { neverBefore } from './tool-call/never-before.js';

export const toolCall: Kind<ToolCallFields> = (fields, source) => {
  const { name, args_subset, count, only, absent, without_failure, strict, require_order, never_before } = fields;
  // Where every call must have the arguments, their number does not hang on a doubt about those.
  const counted = strict && only ? { ...fields, args_subset: undefined } : fields;
  const clauses = [
    ...((name ?? args_subset ?? count ?? absent) === undefined ? [] : [called(counted, source)]),
    ...(only ? [calledOnly(fields, source)] : []),
    ...(without_failure ? [withoutFailure(fields, source)] : []),
    ...(require_order ? [inOrder(require_order)] : []),
    ...(never_before ? [neverBefore(never_before.tool, never_before.until, source)] : []),
  ];
  return {
    expected: clauses.map(({ expected }) => expected).join(', and '),
    run(call, surroundings) {
      const found = combine(
        'all',
        clauses.map(({ run }) => run(call, surroundings)),
      );
      return strict ? withCallsMade(found, call, name) : found;
    },
  };
};

function inOrder(tools: readonly string[]): Check {
  const steps = tools.map((tool) => ({ tool }));
  return spanCheck(`the calls come in the order ${tools.join(', ')}`, (spans) => checkSequence(spans, steps));
}
