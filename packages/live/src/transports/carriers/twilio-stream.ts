import { checkOptions } from '@hotato/base';
import { createCallId, toStreamSid } from '../../evidence/call-id.js';
import { isTypeName } from '../../line.js';
import type { Connection, Line, Transport } from '../../transport.js';
import type { WireFormat } from '../codecs.js';
import { refuseOrCount, suggestDialects } from '../dialects.js';
import type { Message } from '../plain-data.js';
import { type Address, HEADERS, STRINGS } from '../socket.js';
import { describeChunk, isMediaEvent, numberEvents, takeMediaEvent } from './media-events.js';
import { createAccountSid } from './options.js';
import { bothWays, connectCarrier, type Stream, toTransport } from './stream.js';

/** What `twilioStream` tells the server as the call begins. */
export interface TwilioOptions {
  /** What `<Parameter>` elements in the TwiML would pass. Twilio has no other way: it takes no query in the address. */
  readonly customParameters?: Readonly<Record<string, string>>;
  /** Sent with the request that opens the socket. */
  readonly headers?: Readonly<Record<string, string>>;
}

const FORMAT: WireFormat = { encoding: 'mulaw', sampleRate: 8000 };

const HAS_QUERY =
  "The agent's address has a query, which Twilio does not support. If the agent needs those values on a real call, pass them as <Parameter> elements in the TwiML, and as customParameters here.";
const IS_UNSIGNED =
  'This request is not signed: if the agent checks X-Twilio-Signature, call it with twilioWebhook(url, { authToken }), which signs.';

/**
 * Calls a server that speaks Twilio Media Streams. The test caller takes Twilio's part, and dials `url`.
 * @example
 * const agent = twilioStream('ws://127.0.0.1:3000/media', { customParameters: { tenant: 'test' } });
 */
export function twilioStream(url: string | URL, options: TwilioOptions = {}): Transport {
  checkOptions('twilioStream()', options, { customParameters: STRINGS, headers: HEADERS });
  const endpoint = { ...options, protocol: 'twilio' as const, url: String(url) };
  const warnings = URL.canParse(endpoint.url) && new URL(url).search ? [HAS_QUERY] : undefined;
  return toTransport(connectTwilio, endpoint, { ...FORMAT, warnings });
}

export interface TwilioEndpoint extends TwilioOptions, Address {
  readonly protocol: 'twilio';
  /** The default is made up. */
  readonly accountSid?: string;
  /** What else to try if the agent will not let the caller in. The default is for a request that is not signed. */
  readonly whenDenied?: string;
}

export function connectTwilio(endpoint: TwilioEndpoint, line: Line, signal: AbortSignal): Promise<Connection> {
  const { customParameters = {}, accountSid = createAccountSid(), whenDenied = IS_UNSIGNED } = endpoint;
  const { callId: callSid = createCallId() } = line;
  const streamSid = toStreamSid(callSid);
  const wrap = numberEvents('sequenceNumber', { streamSid });
  const mediaFormat = { encoding: 'audio/x-mulaw', sampleRate: FORMAT.sampleRate, channels: 1 };
  const take = (message: Message, stream: Stream): string | undefined => {
    // Twilio only logs a warning for JSON with no event, such as Pipecat's messages for its own clients.
    if (message.event === undefined) return refuseOrCount('twilio', message, line);
    if (!isMediaEvent(message)) return suggestDialects(describeUnknownEvent(message.event), 'twilio', message);
    if (message.streamSid === streamSid) return takeMediaEvent(message, stream, { line, format: FORMAT, wrap });
    const fault = `a "${message.event}" message without the call's streamSid, which Twilio would drop. Copy it from the "start" message.`;
    return suggestDialects(fault, 'twilio', message);
  };
  return connectCarrier(endpoint, line, signal, {
    ...{ dialect: 'twilio', title: 'Twilio Media Streams', ...bothWays(FORMAT), whenDenied, take },
    opening: [
      { event: 'connected', protocol: 'Call', version: '1.0.0' },
      wrap('start', { streamSid, callSid, accountSid, tracks: ['inbound'], customParameters, mediaFormat }),
    ],
    wrapAudio: (payload, chunk) => wrap('media', { track: 'inbound', ...describeChunk(payload, chunk) }),
    wrapKey: (digit) => wrap('dtmf', { track: 'inbound_track', digit }),
    wrapGoodbye: () => wrap('stop', { accountSid, callSid }),
  });
}

function describeUnknownEvent(event: unknown): string {
  const named = isTypeName(event) ? `the event "${event}"` : 'an unknown event';
  return `${named}, which to Twilio is protocol error 31924. Send only "media", "mark" and "clear", or check that this is the right transport.`;
}
