import { rounded } from '@hotato/base';
import type { Segment, TraceSpan } from '@hotato/core';
import type { Line, SpanReport, TextReport, ToolCallReport, ToolOutcome } from '../transport.js';

/** What a transport has reported. It grows until the connection has closed, since an agent may act on the hang-up. */
export interface Carried {
  readonly spans: TraceSpan[];
  readonly speech: Segment[];
  hasEveryToolCall: boolean;
}

/** Keeps what a transport reports of the agent's words and deeds. */
export class Reports {
  readonly carried: Carried;
  readonly #line: Pick<Line, 'now' | 'fail'>;

  constructor(line: Pick<Line, 'now' | 'fail'>, hasEveryToolCall: boolean) {
    this.#line = line;
    this.carried = { spans: [], speech: [], hasEveryToolCall };
  }

  addToolCall({ name, args, id, start = this.#line.now }: ToolCallReport): (outcome?: ToolOutcome) => void {
    const { spans } = this.carried;
    const index = spans.length;
    const payload = { arguments: args, call_id: id };
    const begun = { id: `s_${index}`, type: 'tool_call', name, start: rounded(start), payload };
    spans.push(begun);
    return ({ result, error, end = this.#line.now } = {}) => {
      spans[index] = { ...begun, end: rounded(end), payload: { ...payload, result, error } };
    };
  }

  addText({ role, text, start = this.#line.now, end }: TextReport): void {
    this.carried.speech.push({ speaker: role, role, text, start: rounded(start), end });
  }

  addSpan({ type, start = this.#line.now, end, attributes = {} }: SpanReport): void {
    const { spans } = this.carried;
    spans.push({ id: `s_${spans.length}`, type, start: rounded(start), end, payload: attributes });
  }
}
