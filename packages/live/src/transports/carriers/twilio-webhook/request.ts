import { createHmac } from 'node:crypto';
import { unescape as unescapeUrl } from 'node:querystring';
import { HotatoError, withoutSecretParts } from '@hotato/base';
import type { TwilioAddress } from './destination.js';

export interface WebhookRequest extends TwilioAddress {
  readonly method: 'GET' | 'POST';
  readonly fields: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly authToken?: string;
}

/** Twilio's own limits. */
const MAX_TWIML_BYTES = 64 * 1024;
const TIMEOUT_SEC = 15;
const TWIML_TYPE = /^(text\/(xml|html)|application\/xml)\b/i;

/** Twilio signs the address that it knows, with no name or password in it, and then the form's fields in order. */
export function signRequest(
  authToken: string | undefined,
  { origin, pathname, search }: URL,
  form: Readonly<Record<string, string>> = {},
): Record<string, string> {
  if (!authToken) return {};
  const fields = Object.keys(form)
    .sort()
    .map((name) => name + form[name]);
  const signed = [origin, pathname, search, ...fields].join('');
  return { 'x-twilio-signature': createHmac('sha1', authToken).update(signed).digest('base64') };
}

export const adviseOnSignature = (authToken: string | undefined): string =>
  authToken
    ? `The request was signed. Check that the agent has the same auth token. If it checks the signature against a public address, give that as "publicOrigin".`
    : 'The request was not signed. If the agent checks X-Twilio-Signature, set TWILIO_AUTH_TOKEN, or give "authToken".';

/** Asks for TwiML as Twilio does when a call comes in. */
export async function fetchTwiml(request: WebhookRequest, signal: AbortSignal): Promise<string> {
  const name = `The webhook at ${withoutSecretParts(request.dialled)}`;
  const refuse = (fault: string): HotatoError => new HotatoError('backend_unavailable', `${name} ${fault}`);
  const patience = AbortSignal.timeout(1000 * TIMEOUT_SEC);
  try {
    const response = await send(request, AbortSignal.any([signal, patience]));
    const fault = findFault(response, request.authToken);
    if (fault) {
      await response.body?.cancel();
      throw refuse(fault);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > MAX_TWIML_BYTES) throw refuse("sent over 64 kB, which is Twilio's limit for TwiML. Send less.");
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  } catch (error) {
    if (error instanceof HotatoError) throw error;
    if (patience.aborted) throw refuse(`did not answer in ${TIMEOUT_SEC} s, when Twilio gives up. Check its log.`);
    if (signal.aborted)
      throw refuse(`had not answered when the call's time was up. Check its log, or raise "timeout".`);
    const { message = 'a header is not valid', code = message } = Object(Object(error).cause);
    throw refuse(`cannot be reached (${code}). Start the agent, and check its address.`);
  }
}

function send(
  { dialled, known, method, fields, headers, authToken }: WebhookRequest,
  signal: AbortSignal,
): Promise<Response> {
  const form = new URLSearchParams(fields);
  const [url, signed] = [dialled, known].map(({ origin, pathname, search }) => {
    const query = [search.slice(1), method === 'GET' ? String(form) : ''].filter(Boolean).join('&');
    return new URL(`${origin}${pathname}${query && `?${query}`}`);
  }) as [URL, URL];
  const login = [dialled.username, dialled.password].map((part) => unescapeUrl(part)).join(':');
  return fetch(url, {
    method,
    headers: {
      'user-agent': 'TwilioProxy/1.1',
      connection: 'close',
      ...(login !== ':' && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
      ...(known.origin !== dialled.origin && {
        'x-forwarded-host': known.host,
        'x-forwarded-proto': known.protocol.slice(0, -1),
      }),
      ...signRequest(authToken, signed, method === 'POST' ? fields : {}),
      ...headers,
    },
    body: method === 'POST' ? form : undefined,
    redirect: 'manual',
    signal,
  });
}

function findFault({ ok, status, headers }: Response, authToken: string | undefined): string | undefined {
  if (ok && TWIML_TYPE.test(headers.get('content-type') ?? '')) return undefined;
  if (ok) return 'answered with a Content-Type that Twilio does not take for TwiML. Send it as text/xml.';
  const next = [400, 401, 403].includes(status)
    ? adviseOnSignature(authToken)
    : status < 400
      ? 'Redirects are not followed, so give the final address.'
      : [404, 405, 426].includes(status)
        ? `Give the address that the number's "A call comes in" has, and its "method". For the address of the stream itself, use twilioStream().`
        : 'Check its log.';
  return `answered HTTP ${status}. ${next}`;
}
