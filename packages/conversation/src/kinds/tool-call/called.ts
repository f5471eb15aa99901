import { isRecord } from '@hotato/base';
import type { Row, TraceSpan } from '@hotato/core';
import type { ToolCallFields } from '@hotato/schema';
import { type AssertionSource, type Check, decided, inconclusive, type Observation } from '../../assertions/check.js';
import { readQuantity } from '../../assertions/quantity.js';
import { phrased, show, times } from '../../assertions/wording.js';
import { citing, describeNone, nameSelector, type Spans, select, spanCheck } from '../../queries/spans.js';
import { doubtAbsence, doubtUnreadFailure, findUnreadFailures } from '../../queries/unread-spans.js';
import { alikeAsText, describeMismatch, findValueMismatch, nameMismatch } from '../../queries/values.js';
import { readOutcome } from '../../tool-results/index.js';

const matches = ({ payload }: TraceSpan, subset: Row): boolean => !findValueMismatch(subset, payload.arguments);

const mayMatch = ({ payload }: TraceSpan, subset: Row): boolean =>
  !isRecord(payload.arguments) || !findValueMismatch(subset, payload.arguments, alikeAsText);

function doubtArguments(calls: Spans, doubted: Spans): Observation {
  const doubt = 'with arguments that were not recorded, or that differ only in type';
  return inconclusive(
    `It was called ${times(calls.length)}, ${times(doubted.length)} ${doubt}. Record them, or match their type.`,
    citing(doubted),
  );
}

export function called(
  { name: tool, args_subset: subset, count, absent, only, strict }: ToolCallFields,
  source: AssertionSource,
): Check {
  const quantity = readQuantity(count ?? (absent ? 0 : { min: 1 }), source);
  const verb = absent ? 'is never called' : 'is called';
  const expected = phrased(
    nameSelector({ tool }),
    verb,
    subset && `with ${show(subset)}`,
    count !== undefined && quantity.words,
  );
  return spanCheck(expected, (spans) => {
    const calls = select(spans, { tool });
    const matching = subset ? calls.filter((call) => matches(call, subset)) : calls;
    const [passed, isProven] = [quantity.fits(matching.length), quantity.isSettled(matching.length)];
    if (calls.length === 0) {
      const doubt = passed || strict ? doubtAbsence(spans, tool) : undefined;
      return doubt ?? decided(passed, describeNone(spans, { tool }), { isProven });
    }
    const seen = `It was called ${times(calls.length)}`;
    const often = `${tool ?? 'A tool'} was called ${times(calls.length)}`;
    const wanted = absent ? 'never' : quantity.words;
    if (!subset)
      return decided(passed, `${seen}.`, { ...citing(calls), isProven, gist: `${often} (expected: ${wanted}).` });

    const doubted = calls.filter((call) => !matches(call, subset) && mayMatch(call, subset));
    const hangsOnDoubt = doubted.some((_, index) => quantity.fits(matching.length + index + 1) !== passed);
    if (hangsOnDoubt && (passed || strict)) return doubtArguments(calls, doubted);
    const mismatch = matching.length === 0 && findValueMismatch(subset, calls.at(-1)?.payload.arguments);
    if (mismatch) {
      return decided(passed, `${seen}, but ${describeMismatch(mismatch, 'its input')}.`, {
        ...citing(calls.slice(-1)),
        isProven,
        gist: `${often}, but ${nameMismatch(mismatch, 'its input')}.`,
      });
    }
    const others = tool === undefined ? 0 : calls.length - matching.length;
    const uncounted = others > 0 ? `, and ${times(others)} with others, which are not counted` : '';
    const hint = others > 0 && passed && !only ? ' Add "only: true" to forbid those.' : '';
    return decided(passed, `It was called ${times(matching.length)} with those arguments${uncounted}.${hint}`, {
      ...citing(matching),
      isProven,
      gist: `${often}, ${times(matching.length)} with the given arguments (expected: ${wanted}).${hint}`,
    });
  });
}

export function calledOnly(
  { name: tool, args_subset: subset, absent, strict }: ToolCallFields,
  source: AssertionSource,
): Check {
  if (tool === undefined || !subset || absent) {
    throw source.fault(
      ['only'],
      '"only" forbids calls of one tool with other arguments. Give it "name" and "args_subset", and no "absent".',
    );
  }
  return spanCheck(strict ? `always with ${show(subset)}` : 'never with other arguments', (spans) => {
    const calls = select(spans, { tool });
    const others = calls.filter((call) => !matches(call, subset));
    const strays = others.filter((call) => !mayMatch(call, subset));
    const mismatch = strays[0] && findValueMismatch(subset, strays[0].payload.arguments);
    if (!mismatch) return others.length > 0 ? doubtArguments(calls, others) : decided(true, 'No call had others.');
    const often = `was called ${times(strays.length)} with other arguments`;
    return decided(false, `It ${often}: ${describeMismatch(mismatch, 'its input')}.`, {
      ...citing(strays),
      isProven: true,
      gist: `${tool} ${often}: ${nameMismatch(mismatch, 'its input')}.`,
    });
  });
}

/** A call with no recorded answer has not failed: many logs keep only what was asked for. */
export function withoutFailure(
  { name: tool, args_subset: subset, absent }: ToolCallFields,
  source: AssertionSource,
): Check {
  if (tool === undefined || absent)
    throw source.fault(
      ['without_failure'],
      '"without_failure" is about calls of one tool. Give it "name", and no "absent".',
    );
  return spanCheck('does not fail', (spans) => {
    const calls = select(spans, { tool }).filter((call) => !subset || mayMatch(call, subset));
    const kinds = calls.map((call) => readOutcome(call).kind);
    const sound = calls.filter((_, index) => kinds[index] !== 'failed' && kinds[index] !== 'unclear');
    const failures = findUnreadFailures(spans, tool);
    if (sound.length > 0 && failures.length > 0 && !kinds.includes('succeeded'))
      return doubtUnreadFailure(failures, tool);
    // With no call at all, the count has the last word.
    if (calls.length === 0 || sound.some((call) => !subset || matches(call, subset)))
      return decided(true, 'It did not fail.', { isProven: true });
    if (sound.length > 0) return doubtArguments(select(spans, { tool }), sound);
    if (kinds.includes('unclear'))
      return inconclusive(
        `What ${tool} returned may be a failure. Have it return "ok": true or an "error".`,
        citing(calls),
      );
    return decided(false, `${tool} failed${calls.length > 1 ? ' each time' : ''}.`, citing(calls));
  });
}
