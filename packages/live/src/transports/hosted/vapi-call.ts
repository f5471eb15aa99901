import { checkOptions, checkValue, FUNCTION, hideEchoes, OBJECT, TEXT } from '@hotato/base';
import { SAMPLE_RATE } from '../../samples.js';
import type { Connection, Line, Transport } from '../../transport.js';
import { dialling, requireOptIn } from '../endpoint.js';
import { connectRawAudio } from '../pcm-socket.js';
import type { Address } from '../socket.js';
import { API_KEY, quote, requireKey } from './account.js';
import { askForSocket, askVendor, type VendorRequest } from './ask-for-socket.js';
import { reportVapiMessages } from './vapi-messages.js';

/** The assistant that `vapiCall` calls, and the account to bill. */
export interface VapiOptions {
  readonly assistantId: string;
  /** The default is `VAPI_API_KEY`. */
  readonly apiKey?: string;
  /** Passed to Vapi as they are, to try a setting without saving it. A function is given the assistant as Vapi has it. */
  readonly assistantOverrides?:
    | Readonly<Record<string, unknown>>
    | ((assistant: object) => Readonly<Record<string, unknown>>);
  /** In hertz. The default is 16000. */
  readonly sampleRate?: number;
  /** The default is `https://api.vapi.ai`. */
  readonly baseUrl?: string;
}

/**
 * Calls a Vapi assistant over a WebSocket. Vapi bills each call, so it needs `HOTATO_DRIVE_OPT_IN=1`.
 * @example
 * const agent = vapiCall({ assistantId: 'my-assistant', assistantOverrides: { stopSpeakingPlan: { numWords: 2 } } });
 */
export function vapiCall(options: VapiOptions): Transport {
  checkOptions('vapiCall()', options, {
    assistantId: TEXT,
    apiKey: API_KEY,
    assistantOverrides: {
      accepts: (value) => OBJECT.accepts(value) || FUNCTION.accepts(value),
      wanted: 'an object, or a function of the assistant that returns one',
    },
    sampleRate: SAMPLE_RATE,
    baseUrl: {
      accepts: (value) => /^https?:/.test(String(value)) && URL.canParse(String(value)),
      wanted: 'an HTTP URL',
    },
  });
  checkValue('"assistantId" in vapiCall()', options.assistantId, TEXT);
  const { assistantId, sampleRate = 16_000 } = options;
  const name = `the Vapi assistant ${assistantId}`;
  return {
    name,
    sampleRate,
    hasClear: false,
    isBilled: true,
    connect: dialling(connectVapi, async (signal) => ({
      protocol: 'vapi' as const,
      url: await createCall({ ...options, sampleRate }, signal),
      name,
    })),
  };
}

export interface VapiEndpoint extends Address {
  readonly protocol: 'vapi';
}

export const connectVapi = (endpoint: VapiEndpoint, line: Line, signal: AbortSignal): Promise<Connection> =>
  connectRawAudio(endpoint, line, signal, { goodbye: { type: 'end-call' }, take: reportVapiMessages(line) });

async function createCall(options: VapiOptions, signal: AbortSignal): Promise<string> {
  const { assistantId, assistantOverrides: given, sampleRate, baseUrl = 'https://api.vapi.ai' } = options;
  requireOptIn('vapiCall()', 'Vapi');
  const key = requireKey('vapiCall()', options.apiKey, 'VAPI_API_KEY', 'private key');
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const toRequest = (path: string, init: RequestInit, field: string): VendorRequest => {
    const endpoint = new URL(`${String(baseUrl).replace(/\/+$/, '')}${path}`);
    return {
      ...{ vendor: 'Vapi', endpoint, init: { ...init, headers }, field },
      // It lists the faults of a request that is not valid.
      quoteRefusal: ({ message }) =>
        hideEchoes(quote([message].flat().filter(TEXT.accepts).join(', '), [key]), endpoint),
      advise: (status) =>
        [401, 403].includes(status)
          ? 'Use your private key, not the public one.'
          : "Check the assistant's id, and your account's limits.",
    };
  };
  let assistantOverrides = given;
  if (typeof given === 'function') {
    const stored = await askVendor(toRequest(`/assistant/${encodeURIComponent(assistantId)}`, {}, 'id'), signal);
    assistantOverrides = await given(stored);
    checkValue('What "assistantOverrides" in vapiCall() returns', assistantOverrides, OBJECT);
  }
  const audioFormat = { format: 'pcm_s16le', container: 'raw', sampleRate };
  const body = JSON.stringify({
    assistantId,
    assistantOverrides,
    transport: { provider: 'vapi.websocket', audioFormat },
  });
  return askForSocket(toRequest('/call', { method: 'POST', body }, 'transport.websocketCallUrl'), signal);
}
