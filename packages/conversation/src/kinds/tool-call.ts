import { isRecord } from '@hotato/base';
import type { ToolCallFields } from '@hotato/schema';
import { decided, inconclusive, type Kind, type Observation, type Source } from '../assertions/check.js';
import { combine } from '../assertions/combine.js';
import { quantityOf } from '../assertions/quantity.js';
import { phrased, show, times } from '../assertions/wording.js';
import { citing, followSteps, nameOf, noneOf, type Spans, select, spanCheck, unordered } from '../queries/spans.js';
import { alikeAsText, describeMismatch, mismatchOf, nameMismatch } from '../queries/values.js';

interface Clause {
  readonly expected: string;
  judge(spans: Spans): Observation;
}

export const toolCall: Kind<ToolCallFields> = (fields, source) => {
  const { name, args_subset, count, absent, require_order, never_before } = fields;
  const clauses = [
    ...((name ?? args_subset ?? count ?? absent) === undefined ? [] : [called(fields, source)]),
    ...(require_order ? [inOrder(require_order)] : []),
    ...(never_before ? [neverBefore(never_before.tool, never_before.until, source)] : []),
  ];
  return spanCheck(clauses.map(({ expected }) => expected).join(', and '), (spans) =>
    combine(
      'all',
      clauses.map(({ judge }) => judge(spans)),
    ),
  );
};

function called({ name: tool, args_subset: subset, count, absent }: ToolCallFields, source: Source): Clause {
  const quantity = quantityOf(count ?? (absent ? 0 : { min: 1 }), source);
  const verb = absent ? 'is never called' : 'is called';
  return {
    expected: phrased(nameOf({ tool }), verb, subset && `with ${show(subset)}`, count !== undefined && quantity.words),
    judge(spans) {
      const calls = select(spans, { tool });
      if (calls.length === 0) return decided(quantity.fits(0), noneOf(spans, { tool }));
      const seen = `It was called ${times(calls.length)}`;
      const often = `${tool ?? 'A tool'} was called ${times(calls.length)}`;
      const wanted = absent ? 'never' : quantity.words;
      if (!subset)
        return decided(quantity.fits(calls.length), `${seen}.`, {
          ...citing(calls),
          gist: `${often} (expected: ${wanted}).`,
        });

      const matching = calls.filter(({ payload }) => !mismatchOf(subset, payload.arguments));
      const possibly = calls.filter(
        ({ payload }) => !isRecord(payload.arguments) || !mismatchOf(subset, payload.arguments, alikeAsText),
      );
      const passed = quantity.fits(matching.length);
      if (passed && !quantity.fits(possibly.length)) {
        const doubt = 'with arguments that were not recorded, or that differ only in type';
        return inconclusive(
          `${seen}, ${times(possibly.length - matching.length)} ${doubt}. Record them, or match their type.`,
          citing(possibly),
        );
      }
      const mismatch = matching.length === 0 && mismatchOf(subset, calls.at(-1)?.payload.arguments);
      return mismatch
        ? decided(passed, `${seen}, but ${describeMismatch(mismatch, 'its input')}.`, {
            ...citing(calls.slice(-1)),
            gist: `${often}, but ${nameMismatch(mismatch, 'its input')}.`,
          })
        : decided(passed, `It was called ${times(matching.length)} with those arguments.`, {
            ...citing(matching),
            gist: `${often}, ${times(matching.length)} with the given arguments (expected: ${wanted}).`,
          });
    },
  };
}

function inOrder(tools: readonly string[]): Clause {
  const steps = tools.map((tool) => ({ tool }));
  return { expected: `the calls come in the order ${tools.join(', ')}`, judge: (spans) => followSteps(spans, steps) };
}

function neverBefore(tool: string, until: string, source: Source): Clause {
  if (tool === until) throw source.fault(['never_before'], '"tool" and "until" name the same tool. Change one.');
  return {
    expected: `${tool} is not called until ${until} has been`,
    judge(spans) {
      const calls = select(spans, {}).filter(({ name }) => name === tool || name === until);
      const [early] = select(calls, { tool });
      if (!early) return decided(true, `${tool} was never called.`);
      if (calls.every(({ name }) => name === tool))
        return decided(false, `${tool} was called, and ${until} never was.`, citing([early]));
      const [guard] = select(calls, { tool: until });
      if (guard?.start !== undefined && guard.start === early.start && (guard.end ?? guard.start) > guard.start)
        return decided(false, `They started together, before ${until} had answered.`, citing([early]));
      return unordered(calls) ?? decided(calls[0] !== early, `${calls[0]?.name} was called first.`, citing([early]));
    },
  };
}
