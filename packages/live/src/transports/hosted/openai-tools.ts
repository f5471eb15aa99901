import { asRecord } from '@hotato/base';
import type { Message } from '../plain-data.js';
import { toToolOutput } from './client-tools.js';
import type { Session } from './session.js';
import { isNamed, NAMELESS_CALL, NEEDS_APPROVAL } from './tool-calls.js';

/** The model's tool calls. It speaks of their results only when it is asked to, and not while a response is open. */
export class ToolTurns {
  readonly #session: Session;
  /** The names of the MCP calls, by their ids, until each has ended. */
  readonly #mcpNames = new Map<unknown, unknown>();
  #running = 0;
  #owesResponse = false;
  isResponding = false;
  isCallerSpeaking = false;

  constructor(session: Session) {
    this.#session = session;
  }

  announce({ type, id, name }: Message): void {
    if (type === 'mcp_call') this.#mcpNames.set(id, name);
  }

  beginMcp(id: unknown, args: unknown): void {
    this.#session.tools.begin({ id, name: this.#mcpNames.get(id), args });
  }

  /** Takes an item that is done. The same one comes in up to three events. */
  take(item: Message): void {
    // A call that was cut off in its arguments was never made.
    if (item.type === 'function_call' && item.status !== 'incomplete') this.#run(item);
    if (item.type === 'mcp_call') this.#finishMcp(item);
    if (item.type === 'mcp_approval_request')
      this.#session.stop(NEEDS_APPROVAL, 'Give that server require_approval: "never" in "session".');
  }

  endResponse(): void {
    this.isResponding = false;
    this.#askIfDue();
  }

  /** The server answers the turn by itself, and sees the results that have been sent. */
  endCallersTurn(): void {
    [this.isCallerSpeaking, this.#owesResponse] = [false, false];
  }

  #run({ call_id: id, name, arguments: args }: Message): void {
    if (!isNamed({ id, name })) this.#session.refuse(NAMELESS_CALL);
    const isNew = this.#session.tools.run({ id, name, args }, (answer) => {
      const item = { type: 'function_call_output', call_id: id, output: toToolOutput(answer) };
      this.#session.send({ type: 'conversation.item.create', item });
      this.#running--;
      this.#owesResponse = true;
      this.#askIfDue();
    });
    if (isNew) this.#running++;
  }

  #finishMcp({ id, name, arguments: args, output, error, status }: Message): void {
    const { tools } = this.#session;
    if (!isNamed({ id, name })) this.#session.refuse(NAMELESS_CALL);
    // A response may be done before its MCP call is.
    if (tools.begin({ id, name, args })) this.#mcpNames.set(id, name);
    if (status === 'incomplete') tools.finish(id, { error: 'OpenAI cancelled it.' });
    if ((output ?? error ?? null) === null || !this.#mcpNames.delete(id)) return;
    const failure = error && (this.#session.quote(asRecord(error).message ?? error) || 'The tool failed.');
    tools.finish(id, { result: output ?? undefined, error: failure ?? undefined });
    this.#owesResponse = true;
    this.#askIfDue();
  }

  #askIfDue(): void {
    if (!this.#owesResponse || this.#running > 0 || this.isResponding || this.isCallerSpeaking) return;
    this.#owesResponse = false;
    this.#session.send({ type: 'response.create' });
  }
}
