import { BOOLEAN, checkOptions, checkValue, type OptionRule, oneOf, TEXT, withoutSecretParts } from '@hotato/base';
import { createCallId, nameCallInHeaders } from '../../../evidence/call-id.js';
import type { Transport } from '../../../transport.js';
import { dialling } from '../../endpoint.js';
import { HEADERS, STRINGS } from '../../socket.js';
import { createAccountSid, NUMBERS } from '../options.js';
import { connectTwilio, type TwilioEndpoint } from '../twilio-stream.js';
import { follow, moveTo, type TwilioAddress } from './destination.js';
import { adviseOnSignature, fetchTwiml, signRequest } from './request.js';
import { badTwiml, readTwiml } from './twiml.js';

/** The call that `twilioWebhook` announces, and how it signs. */
export interface TwilioWebhookOptions {
  /** Signs the webhook's request and the stream's. The default is `TWILIO_AUTH_TOKEN`; with neither, they are not signed. */
  readonly authToken?: string;
  /** The default is `TWILIO_ACCOUNT_SID`, or else one that is made up. */
  readonly accountSid?: string;
  /** The caller's number. The default is one that nobody has. */
  readonly from?: string;
  /** The number that was called. The default is one that nobody has. */
  readonly to?: string;
  /** More fields for the request, such as `ForwardedFrom`. */
  readonly fields?: Readonly<Record<string, string>>;
  /** The default is `POST`. */
  readonly method?: 'GET' | 'POST';
  /** The scheme and host by which Twilio knows this server. Requests are signed for it, and addresses on it come back to `url`. */
  readonly publicOrigin?: string;
  /** Lets a webhook on this machine send the call to another host. */
  readonly egressOptIn?: boolean;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
}

const HTTP_URL: OptionRule = {
  accepts: (value) => /^https?:\/\//i.test(String(value)) && URL.canParse(String(value)),
  wanted: 'a URL that starts with http:// or https://',
};
const MAX_REDIRECTS = 10;

/**
 * Calls an agent as Twilio does: it posts to the voice webhook, and opens the `<Stream>` that the TwiML names.
 * @example
 * const agent = twilioWebhook('http://127.0.0.1:3000/voice', { authToken: 'a-token-for-tests' });
 */
export function twilioWebhook(url: string | URL, options: TwilioWebhookOptions = {}): Transport {
  checkValue("The address of Twilio's webhook", url, HTTP_URL);
  checkOptions('twilioWebhook()', options, {
    ...{ authToken: TEXT, accountSid: TEXT, from: TEXT, to: TEXT, fields: STRINGS, headers: HEADERS },
    ...{ method: oneOf(['GET', 'POST']), publicOrigin: HTTP_URL, egressOptIn: BOOLEAN },
  });
  const dialled = new URL(url);
  const webhook = { dialled, known: moveTo(dialled, new URL(options.publicOrigin ?? url)) };
  return {
    name: withoutSecretParts(dialled),
    ...{ sampleRate: 8000, hasClear: true, hasMarks: true, hasKeys: true },
    connect: dialling(connectTwilio, (signal, callId = createCallId()) => findStream(webhook, options, callId, signal)),
  };
}

async function findStream(
  webhook: TwilioAddress,
  options: TwilioWebhookOptions,
  callId: string,
  signal: AbortSignal,
): Promise<TwilioEndpoint> {
  const authToken = (options.authToken ?? process.env.TWILIO_AUTH_TOKEN)?.trim();
  const accountSid = options.accountSid ?? (process.env.TWILIO_ACCOUNT_SID?.trim() || createAccountSid());
  const headers = { ...nameCallInHeaders(callId), ...options.headers };
  let [place, { method = 'POST' }] = [webhook, options];
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const fields = { ...describeCall(callId, accountSid, options), ...options.fields };
    const next = readTwiml(await fetchTwiml({ ...place, method, fields, headers, authToken }, signal));
    place = follow(next.verb, next.url, place, webhook, options.egressOptIn);
    if (next.verb === 'Redirect') {
      method = next.method;
      continue;
    }
    const lostQuery = next.url.includes('?')
      ? " The query of the stream's address was left off, as Twilio does: use <Parameter>."
      : '';
    return {
      protocol: 'twilio',
      url: place.dialled.href,
      name: withoutSecretParts(place.dialled),
      headers: { ...signRequest(authToken, place.known), ...headers },
      customParameters: next.parameters,
      accountSid,
      whenDenied: adviseOnSignature(authToken) + lostQuery,
    };
  }
  throw badTwiml(
    `redirected the call over ${MAX_REDIRECTS} times, and never to a stream. Look for a loop of <Redirect>.`,
  );
}

function describeCall(
  callId: string,
  accountSid: string,
  { from = NUMBERS.from, to = NUMBERS.to }: TwilioWebhookOptions,
): Record<string, string> {
  return {
    ...{
      CallSid: callId,
      AccountSid: accountSid,
      ApiVersion: '2010-04-01',
      Direction: 'inbound',
      CallStatus: 'ringing',
    },
    ...{ From: from, Caller: from, To: to, Called: to },
  };
}
