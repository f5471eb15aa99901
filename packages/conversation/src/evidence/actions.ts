import { isRecord, rounded } from '@hotato/base';
import type { Role } from '@hotato/core';
import { readOutcome } from '../tool-results/index.js';
import { parseEmbedded } from './embedded.js';
import type { Entry } from './entry.js';
import type { SpanDraft } from './reading.js';
import { normalise } from './spans.js';

const KEYS = /^(?=.*[\d*#])[\dA-DwWp*#,;\s-]+$/;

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
  /** The log keeps it with its request, and so does not show when it came. */
  readonly isInline?: boolean;
}

/** An error that is empty would read as none. */
function toError(output: unknown): unknown {
  const value = parseEmbedded(output);
  return (Array.isArray(value) ? value.length > 0 : value) ? output : 'error';
}

/**
 * Gathers what a log says the agent did. A log gives a tool's request and its answer apart, and they become one span.
 * Its `request_index` and `answer_index` keep their places in the log, which show what was called before an answer came.
 */
export class Actions {
  private readonly drafts: OpenSpan[] = [];
  /** Each request is filed under its id and under its tool, since an answer may give either. */
  private readonly requests = new Map<string, { readonly calls: OpenSpan[]; next: number }>();
  private readonly answered = new Set<OpenSpan>();
  private readonly causes = new Map<OpenSpan, SpanDraft>();
  private nextIndex = 0;
  private lastInline?: OpenSpan;

  hasRequest(id: string): boolean {
    return this.requests.has(`id ${id}`);
  }

  request({ id, name, arguments: given, at }: ToolRequest): OpenSpan {
    const open = id === undefined ? undefined : this.find(`id ${id}`);
    if (open && !this.answered.has(open) && open.name === name && open.payload.arguments === given) return open;
    const call = {
      type: 'tool_call',
      name,
      start: at,
      payload: { call_id: id, arguments: given, request_index: this.nextIndex++ },
    };
    this.lastInline = undefined;
    for (const key of id === undefined ? [`tool ${name}`] : [`tool ${name}`, `id ${id}`]) {
      const queue = this.requests.get(key) ?? { calls: [], next: 0 };
      queue.calls.push(call);
      this.requests.set(key, queue);
    }
    this.drafts.push(call);
    return call;
  }

  answer(entry: Entry, { id, name, output, failed, at, latencySec, isInline }: ToolAnswer): void {
    const requested = (id === undefined ? undefined : this.find(`id ${id}`)) ?? this.findByName(id, name);
    if (!requested && name === undefined) {
      throw entry.fault('answers a tool call that is not in the log. Give the whole log');
    }
    const call = requested ?? this.request({ id, name: name as string, arguments: undefined, at });
    this.answered.add(call);
    call.payload = { ...call.payload, ...(failed ? { error: toError(output) } : { result: output }) };
    call.latencyMs = latencySec === undefined ? undefined : rounded(latencySec * 1000);
    if (isInline) this.lastInline = call;
    else this.placeAnswer(call);
    if (requested && at !== undefined && at >= (call.start ?? Infinity)) call.end = at;
  }

  /** Once the talk goes on, the call just before it has had its answer. */
  noteSpeech(): void {
    if (this.lastInline) this.placeAnswer(this.lastInline);
    this.lastInline = undefined;
  }

  note(type: 'handoff' | 'dtmf', payload: Record<string, unknown>, at?: number): void {
    this.drafts.push({ type, start: at, payload });
  }

  /** Notes the keys in a call of a platform's keypad tool, without the marks for pauses. The user names the tool. */
  noteKeys(request: SpanDraft, argument: string): void {
    const given = parseEmbedded(request.payload.arguments);
    const keys = isRecord(given) && typeof given[argument] !== 'object' ? String(given[argument]) : '';
    if (KEYS.test(keys)) this.noteEffect(request, 'dtmf', { digits: keys.replace(/[^\dA-D*#]/g, '') });
  }

  /** Notes what a tool call brings about, unless it fails. */
  noteEffect(request: SpanDraft, type: 'handoff' | 'dtmf', payload: Record<string, unknown>): void {
    const effect = { type, start: request.start, payload };
    this.causes.set(effect, request);
    this.drafts.push(effect);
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
    const happened = (draft: OpenSpan): boolean => {
      const request = this.causes.get(draft);
      return !request || readOutcome(normalise(request)).kind !== 'failed';
    };
    return this.drafts.filter(happened).map(normalise);
  }

  private placeAnswer(call: OpenSpan): void {
    call.payload = { ...call.payload, answer_index: this.nextIndex++ };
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
