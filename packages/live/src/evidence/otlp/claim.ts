import { toParentSpanId, toTraceId } from '../call-id.js';
import type { OpenCall } from '../open-calls.js';
import { type ReceivedSpan, toKey } from './receiver.js';

/** How surely a span is one call's. */
export type Ownership =
  /** It, or its trace, names the call. */
  | 'marked'
  /** Nothing names any call, and no other can have made it. */
  | 'timed'
  /** Its trace names only this call so far, but a span above it has yet to come, and may name another. */
  | 'likely'
  /** Its trace does not name this call so far, but a span above it has yet to come. */
  | 'unlikely'
  | 'unsure'
  | 'foreign';

interface Ancestry {
  /** The calls that the nearest marked span names, counting from the span itself. */
  readonly marks: readonly string[];
  /** Whether every span above it has arrived. */
  readonly isRooted: boolean;
}

interface TraceFacts {
  readonly marks: Set<string>;
  readonly mentions: Set<string>;
  /** Whether all of its spans began since the call opened. */
  isSinceOpening: boolean;
}

/** Tells the spans of one call from all the others that an agent exports. */
export class Claimant {
  readonly #call: OpenCall;
  readonly #digits: string;
  readonly #arrivals: ReadonlyMap<string, ReceivedSpan>;
  /** This process's calls, by their digits. */
  readonly #known: ReadonlyMap<string, OpenCall>;
  readonly #traces = new Map<string, TraceFacts>();
  readonly #ancestries = new Map<ReceivedSpan, Ancestry>();
  /** Until then, an earlier call may have been the cause of a span. */
  readonly #aloneFromMs: number;

  constructor(call: OpenCall, arrivals: ReadonlyMap<string, ReceivedSpan>, calls: Iterable<OpenCall>) {
    this.#call = call;
    this.#digits = toTraceId(call.callId);
    this.#arrivals = arrivals;
    this.#known = new Map([...calls].map((each) => [toTraceId(each.callId), each]));
    for (const span of arrivals.values()) this.#note(span);
    // Another process is calling the same agent.
    const hasStranger = [...arrivals.values()].some(
      ({ marks, endMs }) => marks.length > 0 && endMs >= call.openedMs && this.#keepKnown(marks).length === 0,
    );
    const busyUntil = [...this.#known.values()].map(({ busyUntilMs = 0 }) => busyUntilMs);
    this.#aloneFromMs = call.hasCompany || hasStranger ? Infinity : busyUntil.reduce((a, b) => Math.max(a, b), 0);
  }

  claim(span: ReceivedSpan): Ownership {
    const trace = this.#traces.get(span.traceId) as TraceFacts;
    const { marks, isRooted } = this.#findAncestry(span);
    const isShared = trace.marks.has(this.#digits);
    if (marks.length > 0) return this.#claimMarked(span, marks, isShared);
    const owners = this.#listOwners(trace);
    const isOnlyOurs = owners.length === 1 && owners[0] === this.#digits;
    // It is an earlier call's, unless the agent's clock is behind.
    if (!this.#isSinceOpening(span) && span.traceId !== this.#digits) return isOnlyOurs ? 'unsure' : 'foreign';
    const isAlone = span.startMs >= this.#aloneFromMs;
    if (owners.length === 0) {
      if (isAlone) return trace.isSinceOpening ? 'timed' : 'unsure';
      return isRooted ? 'unsure' : 'unlikely';
    }
    if (!owners.includes(this.#digits)) return isRooted ? 'foreign' : 'unlikely';
    if (!isOnlyOurs) return 'unsure';
    return isRooted || isAlone ? 'marked' : 'likely';
  }

  /** Whether the span above it is known, or is the one that a call's `traceparent` names. */
  hasParent({ traceId, parentId }: ReceivedSpan): boolean {
    const sender = this.#known.get(traceId);
    if (parentId === undefined || (sender && parentId === toParentSpanId(sender.callId))) return true;
    return this.#arrivals.has(toKey(traceId, parentId));
  }

  /** `isShared` is whether some span of the same trace names this call. */
  #claimMarked(span: ReceivedSpan, marks: readonly string[], isShared: boolean): Ownership {
    const known = this.#keepKnown(marks);
    if (known.includes(this.#digits)) return known.length === 1 ? 'marked' : 'unsure';
    // Within this call's trace, the id may be of one that the agent placed, or of an earlier one that it looked up.
    const isOthers = known.some((digits) => this.#isBusy(digits, span.startMs));
    return isShared && !isOthers && this.#isSinceOpening(span) ? 'unsure' : 'foreign';
  }

  /** A mention counts only where there is no mark, and a new trace of this call may well mention one that is over. */
  #listOwners({ marks, mentions, isSinceOpening }: TraceFacts): string[] {
    const marked = this.#keepKnown([...marks]);
    if (marked.length > 0) return marked;
    const mentioned = this.#keepKnown([...mentions]);
    if (!mentions.has(this.#digits) || !isSinceOpening) return [...marks, ...mentioned];
    return mentioned.filter((digits) => this.#isBusy(digits, this.#call.openedMs));
  }

  #isBusy(digits: string, atMs: number): boolean {
    return atMs < (this.#known.get(digits)?.busyUntilMs ?? Infinity);
  }

  #isSinceOpening({ startMs }: ReceivedSpan): boolean {
    return startMs >= this.#call.openedMs;
  }

  #keepKnown(calls: readonly string[]): string[] {
    return [...new Set(calls)].filter((digits) => this.#known.has(digits));
  }

  #note(span: ReceivedSpan): void {
    const { traceId, marks, mentions } = span;
    const trace = this.#traces.get(traceId) ?? {
      marks: new Set(this.#keepKnown([traceId])),
      mentions: new Set(),
      isSinceOpening: true,
    };
    for (const digits of marks) trace.marks.add(digits);
    for (const digits of mentions) trace.mentions.add(digits);
    trace.isSinceOpening &&= this.#isSinceOpening(span);
    this.#traces.set(traceId, trace);
  }

  /** In a loop, since a chain of spans can be longer than the stack is deep. */
  #findAncestry(span: ReceivedSpan): Ancestry {
    const chain = new Set<ReceivedSpan>();
    let [top, next]: [ReceivedSpan, ReceivedSpan | undefined] = [span, span];
    while (next && !this.#ancestries.has(next) && !chain.has(next)) {
      top = next;
      chain.add(top);
      next = top.parentId === undefined ? undefined : this.#arrivals.get(toKey(top.traceId, top.parentId));
    }
    let ancestry = (next && this.#ancestries.get(next)) ?? { marks: [], isRooted: this.hasParent(top) };
    for (const each of [...chain].reverse()) {
      if (each.marks.length > 0) ancestry = { ...ancestry, marks: each.marks };
      this.#ancestries.set(each, ancestry);
    }
    return ancestry;
  }
}
