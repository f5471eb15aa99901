import type { TraceSpan } from '@hotato/core';
import type { ToolErrorFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { phrased, show, showPattern } from '../assertions/wording.js';
import { TERMINATIONS } from '../evidence/spans.js';
import { doubtCall } from '../queries/doubts.js';
import { citing, describeNone, type Spans, select, spanCheck } from '../queries/spans.js';
import { doubtAbsence, doubtUnreadFailure, findUnreadFailures } from '../queries/unread-spans.js';
import { readOutcome } from '../tool-results/index.js';
import { mayBeTransferTool } from '../tool-results/transfer-tools.js';

const HANGS_UP = /^(end_?call|hang_?up)/i;

function findReport(call: TraceSpan): unknown {
  const outcome = readOutcome(call);
  return 'report' in outcome ? outcome.report : undefined;
}

export const toolError: Kind<ToolErrorFields> = (
  { name: tool, error_matches, absent = false, case_sensitive },
  source,
) => {
  const pattern =
    error_matches === undefined ? undefined : source.pattern(['error_matches'], error_matches, case_sensitive);
  const keepMatching = (calls: Spans): Spans => {
    const matches = pattern?.search(
      calls.map(findReport).map((report) => (typeof report === 'string' ? report : JSON.stringify(report))),
    );
    return calls.filter((_, index) => !matches || matches[index]);
  };
  const fails = absent ? (tool ? `${tool} never fails` : 'no tool fails') : `${tool ?? 'a tool'} fails`;
  return spanCheck(phrased(fails, error_matches && `with ${showPattern(error_matches)}`), (spans) => {
    const calls = select(spans, { tool });
    if (calls.length === 0)
      return (absent ? doubtAbsence(spans, tool) : undefined) ?? decided(absent, describeNone(spans, { tool }));
    const failed = calls.filter((call) => readOutcome(call).kind === 'failed');
    const matching = keepMatching(failed);
    const [open] = [
      ...keepMatching(calls.filter((call) => readOutcome(call).kind === 'unclear')),
      ...unanswered(calls, spans),
    ];
    if (matching.length === 0 && open) return doubtCall(open);
    const unread = matching.length === 0 ? findUnreadFailures(spans, tool) : [];
    if (absent && unread.length > 0) return doubtUnreadFailure(unread, tool);
    const shown = matching.length > 0 ? matching : failed;
    if (!shown[0]) return decided(absent, 'No call failed.');
    const failure = `${shown[0].name ?? 'A tool'} failed`;
    return decided(matching.length > 0 !== absent, `${failure} with ${show(findReport(shown[0]))}.`, {
      ...citing(shown),
      isProven: matching.length > 0,
      gist: `${failure}${matching.length > 0 ? '' : ' with another error'}.`,
    });
  });
};

/** A tool that hangs up or transfers gets no answer when it works. The ending or the hand-off stands for one. */
function unanswered(calls: Spans, spans: Spans): Spans {
  const hasEnded = spans.some(({ type }) => TERMINATIONS.includes(type));
  const wasHandedOff = spans.some(({ type }) => type === 'handoff');
  const hasLeft = (name = ''): boolean =>
    (hasEnded && HANGS_UP.test(name)) || (wasHandedOff && mayBeTransferTool(name));
  return calls.filter((call) => readOutcome(call).kind === 'unanswered' && !hasLeft(call.name));
}
