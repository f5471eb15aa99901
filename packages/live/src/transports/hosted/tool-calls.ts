import { isRecord, TEXT } from '@hotato/base';
import type { Line, ToolOutcome } from '../../transport.js';
import { waitAtMost } from '../../waiting.js';
import type { AskTest } from '../endpoint.js';
import { type Message, parsePlainJson } from '../plain-data.js';
import type { ToolAnswer, ToolQuestion } from './client-tools.js';

/** A tool call as a vendor's message has it, with its arguments as an object or as JSON. */
export interface Called {
  readonly id: unknown;
  readonly name: unknown;
  readonly args?: unknown;
}

interface Entry {
  readonly name: string;
  readonly report?: (outcome: ToolOutcome) => void;
  outcome?: ToolOutcome;
}

const LAST_WAIT_SEC = 2;

export const NAMELESS_CALL = 'a tool call with no name or no id';

export const NEEDS_APPROVAL = 'an MCP tool asked for approval, which a test cannot give';

export const isNamed = ({ id, name }: Called): boolean => TEXT.accepts(id) && TEXT.accepts(name);

/** The tool calls of one call, by the vendor's ids. A vendor may speak of one several times, and it counts once. */
export class ToolCalls {
  readonly #line: Line;
  readonly #askTest: AskTest | undefined;
  readonly #entries = new Map<unknown, Entry>();
  readonly #running = new Map<unknown, Promise<void>>();
  #isOpen = true;

  constructor(line: Line, askTest?: AskTest) {
    this.#line = line;
    this.#askTest = askTest;
  }

  has(id: unknown): boolean {
    return this.#entries.has(id);
  }

  /** The id of the oldest call of that tool that has not ended. */
  findOpen(name: unknown): unknown {
    for (const [id, entry] of this.#entries) if (entry.name === name && !entry.outcome) return id;
    return undefined;
  }

  /** Says whether the call is new. */
  begin(called: Called): boolean {
    if (!isNamed(called) || this.has(called.id)) return false;
    const [id, name] = [called.id as string, called.name as string];
    this.#entries.set(id, { name, report: this.#line.reportToolCall?.({ id, name, args: called.args }) });
    return true;
  }

  /** Later word of the same call adds to what is known, and never turns a failure into a success. */
  finish(id: unknown, { result, error }: ToolOutcome): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    const { outcome: known = { end: this.#line.now } } = entry;
    entry.outcome = { end: known.end, result: known.result ?? result, error: known.error || error };
    entry.report?.(entry.outcome);
  }

  /** Has the test answer a client-side call, and says whether it is new. `reply` is not called if the vendor ends the tool call first. */
  run(called: Called, reply: (answer: ToolAnswer) => void): boolean {
    const args = readArguments(called.args);
    if (!this.begin({ ...called, args: args ?? called.args })) return false;
    const asking = this.#ask(called.name as string, args).then((answer) => {
      this.#running.delete(called.id);
      if (this.#entries.get(called.id)?.outcome) return;
      this.finish(called.id, answer);
      if (this.#isOpen) reply(answer);
    });
    this.#running.set(called.id, asking);
    return true;
  }

  /** Calls that come after this are recorded, but no handler runs. */
  close(): void {
    this.#isOpen = false;
  }

  /** Waits for the handlers that are running, since a call with no recorded answer would not count as failed. */
  async settle(): Promise<void> {
    await waitAtMost(Promise.allSettled(this.#running.values()), 1000 * LAST_WAIT_SEC);
    for (const id of this.#running.keys())
      this.finish(id, { error: `Its handler had not answered ${LAST_WAIT_SEC} s after the call.` });
  }

  async #ask(name: string, args: Message | undefined): Promise<ToolAnswer> {
    if (!this.#isOpen) return { error: 'It was called as the call ended, and was not run.' };
    if (!args) return { error: "The tool's arguments are not a JSON object." };
    return (await this.#askTest?.({ name, args } satisfies ToolQuestion)) as ToolAnswer;
  }
}

function readArguments(args: unknown): Record<string, unknown> | undefined {
  const value = typeof args === 'string' ? parsePlainJson(args.trim() || '{}') : (args ?? {});
  return isRecord(value) ? value : undefined;
}
