import { isRecord } from '@hotato/base';
import type { Role } from '@hotato/core';
import { parseEmbedded } from './embedded.js';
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
  /** Each request is filed under its id and under its tool, since an answer may give either. */
  private readonly requests = new Map<string, { readonly calls: OpenSpan[]; next: number }>();
  private readonly answered = new Set<OpenSpan>();

  request({ id, name, arguments: given, at }: ToolRequest): OpenSpan {
    const open = id === undefined ? undefined : this.find(`id ${id}`);
    if (open && !this.answered.has(open) && open.name === name && open.payload.arguments === given) return open;
    const call = { type: 'tool_call', name, start: at, payload: { call_id: id, arguments: given } };
    for (const key of id === undefined ? [`tool ${name}`] : [`tool ${name}`, `id ${id}`]) {
      const queue = this.requests.get(key) ?? { calls: [], next: 0 };
      queue.calls.push(call);
      this.requests.set(key, queue);
    }
    this.drafts.push(call);
    return call;
  }

  answer(entry: Entry, { id, name, output, failed, at, latencySec }: ToolAnswer): void {
    const requested = (id === undefined ? undefined : this.find(`id ${id}`)) ?? this.findByName(id, name);
    if (!requested && name === undefined) {
      throw entry.fault('answers a tool call that is not in the log. Give the whole log');
    }
    const call = requested ?? this.request({ id, name: name as string, arguments: undefined, at });
    this.answered.add(call);
    call.payload = { ...call.payload, ...(failed ? { error: output || 'error' } : { result: output }) };
    if (call.start === undefined) return;
    const end = latencySec === undefined ? requested && at : call.start + latencySec;
    if (end !== undefined && end >= call.start) call.end = end;
  }

  note(type: 'handoff' | 'dtmf', payload: Record<string, unknown>, at?: number): void {
    this.drafts.push({ type, start: at, payload });
  }

  /** Notes the keys that a platform's own keypad tool was asked to press, without the marks for pauses. */
  noteKeys({ start, payload }: SpanDraft, argument: string): void {
    const given = parseEmbedded(payload.arguments);
    const keys = isRecord(given) ? given[argument] : undefined;
    if (keys !== undefined) this.note('dtmf', { digits: String(keys).replace(/[^\dA-D*#]/g, '') }, start);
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

  /** The oldest request that waits, or else the last: a tool that reports its progress answers more than once. */
  private find(key: string): OpenSpan | undefined {
    const queue = this.requests.get(key);
    if (!queue) return undefined;
    while (this.answered.has(queue.calls[queue.next] as OpenSpan)) queue.next++;
    return queue.calls[queue.next] ?? queue.calls.at(-1);
  }

  private findByName(id: string | undefined, name: string | undefined): OpenSpan | undefined {
    const call = name === undefined ? undefined : this.find(`tool ${name}`);
    if (!call || this.answered.has(call)) return undefined;
    return id === undefined || call.payload.call_id === undefined ? call : undefined;
  }
}
