import type { Role } from '@hotato/core';
import type { Entry } from './entry.js';
import type { SpanDraft } from './reading.js';
import { normalise } from './spans.js';

type OpenSpan = { -readonly [Key in keyof SpanDraft]: SpanDraft[Key] };

interface ToolRequest {
  readonly id?: string;
  readonly name: string;
  readonly arguments: unknown;
  readonly at?: number;
}

interface ToolAnswer {
  readonly id?: string;
  readonly name?: string;
  readonly output: unknown;
  readonly failed?: boolean;
  readonly at?: number;
  readonly latencySec?: number;
}

/** Gathers what a log says the agent did. A log gives a tool's request and its answer apart, and they become one span. */
export class Actions {
  private readonly drafts: OpenSpan[] = [];
  private readonly requests = new Map<string, { readonly calls: OpenSpan[]; answered: number }>();

  request({ id, name, arguments: given, at }: ToolRequest): void {
    const queue = this.requests.get(id ?? name) ?? { calls: [], answered: 0 };
    const waiting = queue.calls[queue.answered];
    if (id !== undefined && waiting?.name === name && waiting.payload.arguments === given) return;
    const call = { type: 'tool_call', name, start: at, payload: { call_id: id, arguments: given } };
    queue.calls.push(call);
    this.requests.set(id ?? name, queue);
    this.drafts.push(call);
  }

  answer(entry: Entry, { id, name, output, failed, at, latencySec }: ToolAnswer): void {
    const key = [id, name].find((each) => each !== undefined && this.requests.has(each));
    const queue = this.requests.get(key as string);
    if (queue === undefined) {
      if (name === undefined) throw entry.fault('answers a tool call that is not in the log. Give the whole log');
      this.request({ id, name, arguments: undefined, at });
      this.answer(entry, { id, name, output, failed, latencySec });
      return;
    }
    // A second answer, as from a tool that reports its progress, replaces the first.
    queue.answered = Math.min(queue.answered + 1, queue.calls.length);
    const call = queue.calls[queue.answered - 1] as OpenSpan;
    call.payload = { ...call.payload, ...(failed ? { error: output || 'error' } : { result: output }) };
    if (call.start === undefined) return;
    const end = latencySec === undefined ? at : call.start + latencySec;
    if (end !== undefined && end >= call.start) call.end = end;
  }

  note(type: 'handoff' | 'dtmf', payload: Record<string, unknown>, at?: number): void {
    this.drafts.push({ type, start: at, payload });
  }

  /** Notes what ended the call. Among spans with no times, only its place in the list can show that it came last. */
  conclude(type: 'handoff' | 'termination', payload: Record<string, unknown>, at: number | undefined): void {
    const isTimed = this.drafts.every(({ start }) => start !== undefined);
    this.drafts.push({ type, start: isTimed ? at : undefined, payload });
  }

  terminate(reason: string | undefined, by: Role | undefined, at: number | undefined): void {
    if (reason !== undefined) this.conclude('termination', { reason, by }, at);
  }

  spans(): SpanDraft[] {
    return this.drafts.map(normalise);
  }
}
