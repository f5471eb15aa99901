import type { ToolErrorFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { phrased, show, showPattern } from '../assertions/wording.js';
import { TERMINATIONS } from '../evidence/spans.js';
import { citing, noneOf, type Spans, select, spanCheck } from '../queries/spans.js';
import { errorOf, isUnanswered } from '../queries/tool-errors.js';

const LEAVES_THE_CALL = /^(end_?call|hang_?up|transfer)/i;

export const toolError: Kind<ToolErrorFields> = (
  { name: tool, error_matches, absent = false, case_sensitive },
  source,
) => {
  const pattern =
    error_matches === undefined ? undefined : source.pattern(['error_matches'], error_matches, case_sensitive);
  const fails = absent ? (tool ? `${tool} never fails` : 'no tool fails') : `${tool ?? 'a tool'} fails`;
  return spanCheck(phrased(fails, error_matches && `with ${showPattern(error_matches)}`), (spans) => {
    const calls = select(spans, { tool });
    if (calls.length === 0) return decided(absent, noneOf(spans, { tool }));
    const failed = calls.filter(({ payload }) => errorOf(payload) !== undefined);
    const matches = pattern?.search(
      failed
        .map(({ payload }) => errorOf(payload))
        .map((error) => (typeof error === 'string' ? error : JSON.stringify(error))),
    );
    const matching = failed.filter((_, index) => !matches || matches[index]);
    const open = absent && matching.length === 0 ? unanswered(calls, spans) : [];
    if (open[0]) {
      const seen = `A call of ${open[0].name} has no answer, so it may have failed. Give the whole log, or record its result.`;
      return inconclusive(seen, citing(open));
    }
    const shown = matching.length > 0 ? matching : failed;
    if (!shown[0]) return decided(absent, 'No call failed.');
    const failure = `${shown[0].name ?? 'A tool'} failed`;
    return decided(matching.length > 0 !== absent, `${failure} with ${show(errorOf(shown[0].payload))}.`, {
      ...citing(shown),
      gist: `${failure}${matching.length > 0 ? '' : ' with another error'}.`,
    });
  });
};

/** A tool that hangs up or transfers gets no answer when it works. The ending or the hand-off stands for one. */
function unanswered(calls: Spans, spans: Spans): Spans {
  const hasLeft = spans.some(({ type }) => type === 'handoff' || TERMINATIONS.includes(type));
  return calls.filter((call) => isUnanswered(call) && !(hasLeft && LEAVES_THE_CALL.test(call.name ?? '')));
}
