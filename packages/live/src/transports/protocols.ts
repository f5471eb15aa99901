import { connectExotel, type ExotelEndpoint } from './carriers/exotel-stream.js';
import { connectJambonz, type JambonzEndpoint } from './carriers/jambonz-stream.js';
import { connectPlivo, type PlivoEndpoint } from './carriers/plivo-stream.js';
import { connectTelnyx, type TelnyxEndpoint } from './carriers/telnyx-stream.js';
import { connectTwilio, type TwilioEndpoint } from './carriers/twilio-stream.js';
import { connectVonage, type VonageEndpoint } from './carriers/vonage-stream.js';
import type { Connect } from './endpoint.js';
import { connectDeepgram, type DeepgramEndpoint } from './hosted/deepgram-call.js';
import { connectElevenLabs, type ElevenLabsEndpoint } from './hosted/eleven-labs-call.js';
import { connectOpenAI, type OpenAIEndpoint } from './hosted/openai-realtime-call.js';
import { connectVapi, type VapiEndpoint } from './hosted/vapi-call.js';
import { connectPcm, type PcmEndpoint } from './pcm-socket.js';
import { connectSip } from './sip/connect.js';
import type { SipEndpoint } from './sip/sip-call.js';

/** A socket to dial, and how to speak on it. It is plain data, so that another thread can place the call. */
export type Endpoint =
  | TwilioEndpoint
  | TelnyxEndpoint
  | PlivoEndpoint
  | VonageEndpoint
  | ExotelEndpoint
  | JambonzEndpoint
  | PcmEndpoint
  | VapiEndpoint
  | ElevenLabsEndpoint
  | DeepgramEndpoint
  | OpenAIEndpoint
  | SipEndpoint;

const PROTOCOLS: { readonly [Kind in Endpoint as Kind['protocol']]: Connect<Kind> } = {
  twilio: connectTwilio,
  telnyx: connectTelnyx,
  plivo: connectPlivo,
  vonage: connectVonage,
  exotel: connectExotel,
  jambonz: connectJambonz,
  pcm: connectPcm,
  vapi: connectVapi,
  elevenlabs: connectElevenLabs,
  deepgram: connectDeepgram,
  openai: connectOpenAI,
  sip: connectSip,
};

export const connectTo: Connect<Endpoint> = (endpoint, ...rest) =>
  PROTOCOLS[endpoint.protocol](endpoint as never, ...rest);
