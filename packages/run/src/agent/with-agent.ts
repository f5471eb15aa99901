import { HotatoError } from '@hotato/base';
import type { Report } from '@hotato/findings';
import { type ConversationSettings, isSipAddress, type Transport, transportTo, waitForPort } from '@hotato/live';
import { DEFAULT_WAIT_SEC, type LiveRequest } from '../live-request.js';
import type { LiveSettings } from '../run-checks.js';
import type { Server } from './server.js';
import { withConfig } from './with-config.js';

type Call<T> = (transport: Transport, more?: ConversationSettings) => Promise<T>;

/**
 * Runs `work` while the agent of `request` can be called. With no request, it is given no agent. The command line, the
 * suite gate and the Action all reach an agent here.
 */
export function withAgent<T extends Report>(
  request: LiveRequest | undefined,
  work: (live: LiveSettings | undefined) => Promise<T>,
  serverOptions: Pick<Server, 'withheld'> = {},
): Promise<T> {
  if (!request) return work(undefined);
  const call: Call<T> = (transport, more) => work({ ...request.replay, ...more, transport });
  return request.agentUrl === undefined
    ? callByConfig(request, call, serverOptions)
    : callByAddress(request.agentUrl, request, call);
}

async function callByAddress<T>(url: string, request: LiveRequest, call: Call<T>): Promise<T> {
  const { agentWait = DEFAULT_WAIT_SEC, spelt } = request;
  const transport = transportTo(url, request.transport);
  if (transport.isBilled && request.agentWait === undefined) return call(transport);
  if (transport.isBilled && !isSipAddress(url))
    throw new HotatoError(
      'usage_error',
      `${spelt.wait} is for a server of your own, and a vendor's is always up. Leave it out.`,
    );
  await waitForPort(url, agentWait, {
    onWait: (address) => console.error(`hotato: Waiting up to ${agentWait} s for the agent to listen at ${address}.`),
    nextStep: `Start the agent first, and check its port and its log. If it is slow to start, raise ${spelt.wait}.`,
  });
  return call(transport);
}

function callByConfig<T extends Report>(
  request: LiveRequest,
  call: Call<T>,
  serverOptions: Pick<Server, 'withheld'>,
): Promise<T> {
  return withConfig(
    request,
    ({ config: { evidence, speech, callerModel }, reach }) =>
      async () =>
        call(await reach({}), { evidence, speech, callerModel }),
    serverOptions,
  );
}
