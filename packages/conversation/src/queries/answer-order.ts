import type { TraceSpan } from '@hotato/core';
import { keepNumber } from '../evidence/spans.js';

const positionInSource = ({ id }: TraceSpan): number => Number(id.slice('s_'.length));

/** Whether the answer to one tool call, which has one, came before another call began. Undefined if nothing shows it. */
export function answeredBefore(answered: TraceSpan, call: TraceSpan): boolean | undefined {
  if (answered.end !== undefined && call.start !== undefined) return answered.end <= call.start;

  // A log has the order of its requests and answers, even with no times, or times that are too coarse.
  const [asked, began] = [answered, call].map(({ payload }) => keepNumber(payload.request_index));
  if (asked !== undefined && began !== undefined) {
    const answer = keepNumber(answered.payload.answer_index);
    return asked < began && (answer === undefined ? undefined : answer < began);
  }

  const isEarlierInSource = positionInSource(answered) < positionInSource(call);
  if (answered.start !== undefined && call.start !== undefined) {
    const answerMs = Math.round(answered.start * 1000 + (answered.latencyMs ?? 0));
    return answered.start === call.start && !answered.latencyMs
      ? isEarlierInSource
      : answered.start < call.start && answerMs <= Math.round(call.start * 1000);
  }
  return (answered.start ?? call.start ?? asked ?? began) === undefined ? isEarlierInSource : undefined;
}
