import { unlessAborted } from '@hotato/base';
import { createCallId } from '../../evidence/call-id.js';
import type { Connection, Line } from '../../transport.js';
import { findBiller, toServer } from './address.js';
import { Attempt, type AttemptOutcome } from './attempt.js';
import type { Identity } from './dialog.js';
import { cannotCall, describeRefusal } from './faults.js';
import { lookUpHops } from './lookup.js';
import { readFirstUri, readUri, type SipResponse } from './message.js';
import type { SipEndpoint } from './sip-call.js';
import { createToken } from './transactions.js';

const MAX_REDIRECTS = 3;
const REDIRECTS = [300, 301, 302];

/** It settles when the agent answers, so that is when the call's clock starts. */
export async function connectSip(first: SipEndpoint, line: Line, signal: AbortSignal): Promise<Connection> {
  const identity = { callId: line.callId ?? createCallId(), tag: createToken(), sequence: 0 };
  for (let [endpoint, redirects] = [first, 0]; ; redirects++) {
    const outcome = await tryEachHop(endpoint, identity, line, signal);
    if (outcome.kind === 'answered') return outcome.connection;
    if (outcome.kind === 'unreachable') throw outcome.error;
    const next = redirects < MAX_REDIRECTS && followRedirect(endpoint, outcome.response);
    if (!next) throw cannotCall(endpoint, describeRefusal(endpoint, outcome.response));
    endpoint = next;
  }
}

async function tryEachHop(
  endpoint: SipEndpoint,
  identity: Identity,
  line: Line,
  signal: AbortSignal,
): Promise<AttemptOutcome> {
  let outcome: AttemptOutcome | undefined;
  for (const hop of await unlessAborted(lookUpHops(endpoint.server), signal)) {
    const attempt = new Attempt(endpoint, hop, identity, line, signal);
    const latest = await attempt.place().catch((error: unknown) => attempt.close().then(() => Promise.reject(error)));
    if (latest.kind === 'answered') return latest;
    await attempt.close();
    if (latest.kind === 'refused' && latest.response.status !== 503) return latest;
    // The server that was preferred, or one that replied, says the most about what is wrong.
    outcome = latest.kind === 'refused' ? latest : (outcome ?? latest);
  }
  return outcome ?? { kind: 'unreachable', error: cannotCall(endpoint, 'its name was not found. Check the host.') };
}

/** Another callee may be a person, a voicemail or a number that is billed, and would be judged as the agent. */
function followRedirect(endpoint: SipEndpoint, { status, headers }: SipResponse): SipEndpoint | undefined {
  const address = readFirstUri(headers.contact);
  const [was, now] = [readUri(endpoint.uri), readUri(address)];
  if (!REDIRECTS.includes(status) || !address || !now || was?.user !== now.user) return undefined;
  const server = endpoint.proxy ? endpoint.server : toServer(now);
  const isWeaker = endpoint.server.transport === 'tls' && server?.transport !== 'tls';
  const isNewlyBilled = server && findBiller(address, server) && !findBiller(endpoint.uri, endpoint.server);
  return server && !isWeaker && !isNewlyBilled ? { ...endpoint, uri: address, server } : undefined;
}
