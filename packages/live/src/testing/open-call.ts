import { realClock } from '../clock.js';
import { createCallId } from '../evidence/call-id.js';
import { CallLine } from '../line.js';
import type { Connection, Transport } from '../transport.js';

export interface ConnectingCall {
  readonly line: CallLine;
  readonly connecting: Promise<Connection>;
  abort(): void;
}

/** Connects a transport on this thread, with no caller, for a test of what it says besides audio. */
export function openCall(transport: Transport): ConnectingCall {
  const [line, controller] = [new CallLine(realClock(), transport, createCallId()), new AbortController()];
  const connecting = Promise.resolve(transport.connect(line, controller.signal));
  return { line, connecting, abort: () => controller.abort(new Error('Aborted')) };
}
