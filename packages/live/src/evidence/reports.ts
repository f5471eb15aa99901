import { isMap, isNativeError, isSet } from 'node:util/types';
import { isRecord, rounded, TEXT } from '@hotato/base';
import type { Segment, TraceSpan } from '@hotato/core';
import type { Line, SpanReport, TextReport, ToolCallReport, ToolOutcome } from '../transport.js';
import { parsePlainJson } from '../transports/plain-data.js';
import { type OpenLine, pullBackUnplayed } from './unplayed.js';

const MAX_REPORTS = 100_000;
const MAX_MB = 32;

/** What a transport has reported. It grows until the connection has closed, since an agent may act on the hang-up. */
export interface Carried {
  readonly spans: TraceSpan[];
  readonly speech: Segment[];
  hasEveryToolCall: boolean;
}

type Host = Pick<Line, 'now' | 'buffered' | 'fail'>;

/** Keeps what a transport reports of the agent's words and deeds. */
export class Reports {
  readonly carried: Carried;
  readonly #line: Host;
  readonly #sinceClear: OpenLine[] = [];
  #count = 0;
  #characters = 0;

  constructor(line: Host, hasEveryToolCall: boolean) {
    this.#line = line;
    this.carried = { spans: [], speech: [], hasEveryToolCall };
  }

  addToolCall(call: ToolCallReport): (outcome?: ToolOutcome) => void {
    const { name, args, id, start = this.#line.now, ...unknown } = isRecord(call) ? call : ({} as ToolCallReport);
    const payload = this.#copy({ arguments: args, call_id: id });
    const isValid = TEXT.accepts(name) && areTimes(start) && isEmpty(unknown);
    if (!this.#accepts(isValid, 'line.reportToolCall() takes { name, args, id, start }', name)) return () => {};
    const { spans } = this.carried;
    const index = spans.length;
    const begun = { id: `s_${index}`, type: 'tool_call', name, start: place(start), payload };
    spans.push(begun);
    return (outcome = {}) => {
      const { result, error, end = this.#line.now, ...rest }: ToolOutcome = isRecord(outcome) ? outcome : { end: NaN };
      const failure = isNativeError(error) ? error.message || error.name : error;
      const answer = { ...(error ? { error: 'error' } : {}), ...this.#copy({ result, error: failure }) };
      if (this.#accepts(areTimes(end) && isEmpty(rest), 'A tool call is finished with { result } or { error }'))
        spans[index] = { ...begun, end: place(Math.max(start, end)), payload: { ...payload, ...answer } };
    };
  }

  addText(report: TextReport): void {
    const { role, text, start = this.#guessStart(report), end } = report;
    const isValid = ['agent', 'caller'].includes(role) && typeof text === 'string' && areTimes(start, end);
    if (!this.#accepts(isValid, `line.reportText() takes { role, text }, with the role 'agent' or 'caller'`, text))
      return;
    if (text.trim() === '') return;
    const said = { speaker: role, role, text: text.trim(), ...placeBoth(start, end) };
    this.carried.speech.push(said);
    this.#sinceClear.push(said);
  }

  noteClear(): void {
    pullBackUnplayed(this.#sinceClear.splice(0), place(this.#line.now));
  }

  addSpan({ type, start = this.#line.now, end, attributes = {} }: SpanReport): void {
    const isValid = TEXT.accepts(type) && areTimes(start, end) && isRecord(attributes);
    const payload = isValid ? this.#copy(attributes) : {};
    if (!this.#accepts(isValid, 'line.reportSpan() takes { type, start, end, attributes }', type)) return;
    const { spans } = this.carried;
    spans.push({ id: `s_${spans.length}`, type, ...placeBoth(start, end), payload });
  }

  /** What the agent heard was said some time ago. What it says will play behind what is waiting. */
  #guessStart({ role, end }: TextReport): number | undefined {
    return role === 'agent' && end === undefined ? this.#line.now + this.#line.buffered : undefined;
  }

  /**
   * As JSON would keep it, since the agent may change it later. A value is not recorded if JSON cannot hold it, or if it
   * is nested too deeply to pass between threads.
   */
  #copy(fields: Readonly<Record<string, unknown>>): Record<string, unknown> {
    const texts = Object.entries(fields).map(([key, value]) => [key, toJson(value)] as const);
    for (const [key, text = ''] of texts) this.#characters += key.length + text.length;
    const copies = texts.map(([key, text = '']) => [key, parsePlainJson(text)]);
    return Object.fromEntries(copies.filter(([, copy]) => copy !== undefined));
  }

  #accepts(isValid: boolean, usage: string, text = ''): boolean {
    if (isValid) this.#characters += text.length;
    const isFlood = ++this.#count > MAX_REPORTS || this.#characters > MAX_MB * 2 ** 20;
    if (isValid && !isFlood) return true;
    // After the hang-up it is too late to fail the call.
    this.carried.hasEveryToolCall = false;
    this.#line.fail(
      isValid
        ? `The agent flooded the line: it made over 100,000 reports, or over ${MAX_MB} MB of them. Look for a loop that reports without end.`
        : `The agent made a report in the wrong form. ${usage}. Times are seconds on the call's clock, as line.now is.`,
    );
    return false;
  }
}

const isEmpty = (fields: object): boolean => Object.keys(fields).length === 0;

/** No call lasts a day, so a larger time is on another clock. */
const areTimes = (...times: unknown[]): boolean =>
  times.every((time) => time === undefined || (typeof time === 'number' && Math.abs(time) < 86_400));

const place = (time: number): number => rounded(Math.max(0, time));

function placeBoth(start: number | undefined, end: number | undefined): Pick<Segment, 'start' | 'end'> {
  return {
    ...(start !== undefined && { start: place(start) }),
    ...(end !== undefined && { end: place(Math.max(start ?? 0, end)) }),
  };
}

function toJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(value, (_, part) => {
      if (typeof part === 'bigint') return Number.isSafeInteger(Number(part)) ? Number(part) : String(part);
      if (isNativeError(part)) return { error: part.message || part.name };
      return isMap(part) ? Object.fromEntries(part) : isSet(part) ? [...part] : part;
    });
  } catch {
    return undefined;
  }
}
