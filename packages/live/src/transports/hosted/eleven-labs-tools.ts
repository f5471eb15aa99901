import { asRecord } from '@hotato/base';
import type { SpanReport } from '../../transport.js';
import { type Message, parsePlainJson } from '../plain-data.js';
import type { Session, VendorProtocol } from './session.js';
import { type Called, isNamed, NAMELESS_CALL, NEEDS_APPROVAL } from './tool-calls.js';

const readCall = ({ tool_call_id: id, tool_name: name, parameters: args }: Message): Called => ({ id, name, args });

/** Follows client-side, server-side, MCP and system tools. A later event may add to a hand-off, so those are gathered. */
export function followTools(session: Session, handoffs: Map<unknown, SpanReport>): VendorProtocol['handlers'] {
  const { line, tools } = session;

  function takeResponse(event: Message): void {
    const { tool_call_id: id, tool_name: name, tool_type: kind, is_called: wasRun, full_tool_result: text } = event;
    const hasFailed = event.is_error === true || event.is_blocked === true;
    // The test's own answer is the record of a client-side tool, unless ElevenLabs did not take it.
    if (kind === 'client' && !hasFailed) return;
    const result = typeof text === 'string' && text !== '' ? (parsePlainJson(text) ?? text) : undefined;
    const { from_agent: from, to_agent: toAgent, transfer_number: toNumber } = asRecord(result);
    if (hasFailed || wasRun !== false) tools.begin(readCall(event));
    if (hasFailed || wasRun === false) {
      tools.finish(id, { result, error: `ElevenLabs ${hasFailed ? 'reported that it failed' : 'did not run it'}.` });
      return;
    }
    tools.finish(id, { result });
    if (kind !== 'system' && kind !== 'workflow') return;
    const to = toAgent ?? toNumber;
    const isTransfer = to !== undefined || name === 'transfer_to_agent' || name === 'transfer_to_number';
    if (isTransfer && (result !== undefined || !handoffs.has(id)))
      handoffs.set(id, { type: 'handoff', start: line.now, attributes: { from, to, result } });
    if (name === 'end_call') line.hangUp();
  }

  return {
    client_tool_call({ client_tool_call: event }) {
      const called = readCall(asRecord(event));
      if (!isNamed(called)) return session.refuse(NAMELESS_CALL);
      tools.run(called, (answer) => {
        const result = 'error' in answer ? answer.error : answer.text;
        session.send({ type: 'client_tool_result', tool_call_id: called.id, result, is_error: 'error' in answer });
      });
    },
    agent_tool_request({ agent_tool_request: event }) {
      const { tool_type: kind } = asRecord(event);
      // These two come again, with their arguments.
      if (kind !== 'client' && kind !== 'mcp') tools.begin(readCall(asRecord(event)));
    },
    agent_tool_response: (message) => takeResponse(asRecord(message.agent_tool_response)),
    agent_tool_response_full_payload: (message) => takeResponse(asRecord(message.agent_tool_response_full_payload)),
    mcp_tool_call({ mcp_tool_call: event }) {
      const { tool_call_id: id, state, result, error_message: error } = asRecord(event);
      if (state === 'awaiting_approval')
        return session.stop(NEEDS_APPROVAL, "Let the agent's MCP server run its tools without approval.");
      tools.begin(readCall(asRecord(event)));
      if (state === 'success') tools.finish(id, { result });
      if (state === 'failure') tools.finish(id, { error: session.quote(error) || 'The tool failed.' });
    },
  };
}
