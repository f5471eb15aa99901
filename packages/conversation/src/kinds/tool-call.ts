import type { ToolCallFields } from '@hotato/schema';
import type { Check, Kind } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { followSteps, spanCheck } from '../queries/spans.js';
import { called, calledOnly } from './tool-call/called.js';
import { neverBefore } from './tool-call/never-before.js';

export const toolCall: Kind<ToolCallFields> = (fields, source) => {
  const { name, args_subset, count, only, absent, require_order, never_before } = fields;
  const clauses = [
    ...((name ?? args_subset ?? count ?? absent) === undefined ? [] : [called(fields, source)]),
    ...(only ? [calledOnly(fields, source)] : []),
    ...(require_order ? [inOrder(require_order)] : []),
    ...(never_before ? [neverBefore(never_before.tool, never_before.until, source)] : []),
  ];
  return {
    expected: clauses.map(({ expected }) => expected).join(', and '),
    run: (call, surroundings) =>
      combine(
        'all',
        clauses.map(({ run }) => run(call, surroundings)),
      ),
  };
};

function inOrder(tools: readonly string[]): Check {
  const steps = tools.map((tool) => ({ tool }));
  return spanCheck(`the calls come in the order ${tools.join(', ')}`, (spans) => followSteps(spans, steps));
}
