import type { Connection, Line } from '../transport.js';
import { connectPcm, type PcmEndpoint } from './pcm-socket.js';
import { connectTwilio, type TwilioEndpoint } from './twilio-stream.js';
import { connectVapi, type VapiEndpoint } from './vapi-call.js';

/** A socket to dial, and how to speak on it. It is plain data, so that another thread can place the call. */
export type Endpoint = TwilioEndpoint | PcmEndpoint | VapiEndpoint;

const PROTOCOLS = { twilio: connectTwilio, pcm: connectPcm, vapi: connectVapi } as const;

export const connectTo = (endpoint: Endpoint, line: Line, signal: AbortSignal): Promise<Connection> =>
  PROTOCOLS[endpoint.protocol](endpoint as never, line, signal);
