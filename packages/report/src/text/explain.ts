import { oneLine, paragraphs } from '@hotato/base';
import { toTimeline } from '@hotato/core';
import { describeIncidents, describeReason, describeWaits, judgeFailure, type Unnamed } from '@hotato/findings';
import { listFacts } from './assertions.js';
import { explainTest } from './conversation.js';
import { quoteHeard } from './heard.js';
import { listIncidents } from './incidents.js';
import { drawSketch, explainAdvice, explainRefusal, explainScore, listWarnings } from './score.js';

/** All that a matcher says of its finding. */
export function explainFinding({ status, detail, reasons, sketch, advice }: Unnamed): string {
  switch (detail?.kind) {
    case 'timing':
      return explainScore(detail.result.score, detail.result.timeline);
    case 'waits': {
      const { score, bound } = detail;
      const warnings = listWarnings(score.warnings).join('\n');
      if (score.status === 'not-scorable') return paragraphs(explainRefusal(score), warnings);
      return paragraphs(
        describeWaits(score, bound),
        drawSketch({ status: 'fail', sketch }),
        warnings,
        advice && explainAdvice(advice),
      );
    }
    case 'incidents': {
      const { incidents, refusal, warnings } = detail.examination;
      const found =
        refusal && incidents.length === 0
          ? explainRefusal(refusal)
          : paragraphs(
              `The call has ${describeIncidents(incidents)}.`,
              listIncidents(incidents, toTimeline(detail.call)),
            );
      return paragraphs(found, listWarnings(warnings).join('\n'));
    }
    case 'exploration': {
      const { failures, unconfirmed, warnings } = detail.exploration;
      // The reasons begin with one for each of these.
      const judged = [...failures, ...unconfirmed].map(judgeFailure);
      return paragraphs(
        ...reasons.map((reason, index) => {
          const own = judged[index];
          return paragraphs(
            oneLine(describeReason(reason)),
            own && drawSketch(own),
            own?.advice && explainAdvice(own.advice),
          );
        }),
        listWarnings(warnings).join('\n'),
        status === 'fail' && "To keep a failure as a contract, call found.failures[0].pin('contracts').",
      );
    }
    case 'test':
      return paragraphs(status === 'pass' && 'The test passed.', explainTest(detail.result));
    case 'assertion':
      return paragraphs(listFacts(detail.result).join('\n'), quoteHeard(detail.call, detail.result));
    default:
      return reasons
        .filter(({ code }) => code !== 'takes')
        .map(describeReason)
        .join(' ');
  }
}
