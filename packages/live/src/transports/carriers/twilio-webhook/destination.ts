import { isLoopback, withoutSecretParts } from '@hotato/base';
import { badTwiml } from './twiml.js';

/** An address as Twilio would know it, and the one that reaches the same place from here. */
export interface TwilioAddress {
  readonly known: URL;
  readonly dialled: URL;
}

export function moveTo(url: URL, { protocol, host }: Pick<URL, 'protocol' | 'host'>): URL {
  const moved = new URL(`${protocol}//${host}${url.pathname}${url.search}`);
  return Object.assign(moved, { username: url.username, password: url.password });
}

const toSocketScheme = ({ protocol }: URL): string => protocol.replace('http', 'ws');

/** Agents often build an address from the request's host name, and leave out its port, as Twilio's own samples do. */
function isOnHost(url: URL, { known, dialled }: TwilioAddress): boolean {
  if (!isLoopback(url) || !isLoopback(dialled)) return [known.host, dialled.host].includes(url.host);
  return url.host === known.host || ['', dialled.port].includes(url.port);
}

/**
 * Follows an address in the TwiML that came from `from`. One on the webhook's own host goes where the webhook went, so a
 * server on this machine can write wss:// and its public name, as it must for Twilio.
 */
export function follow(
  verb: 'Stream' | 'Redirect',
  address: string,
  from: TwilioAddress,
  webhook: TwilioAddress,
  egressOptIn = false,
): TwilioAddress {
  const isStream = verb === 'Stream';
  const base = isStream ? moveTo(from.known, { protocol: 'wss:', host: from.known.host }) : from.known;
  const known = URL.canParse(address, base.href) ? new URL(address, base) : undefined;
  const isLocal = known !== undefined && isLoopback(known);
  const schemes = isStream ? ['wss:', ...(isLocal ? ['ws:'] : [])] : ['https:', 'http:'];
  if (!known || !schemes.includes(known.protocol))
    throw badTwiml(`has a <${verb}> whose address Twilio would refuse. Start it with ${schemes[0]}//.`);
  // Twilio sends no query to a stream.
  if (isStream) Object.assign(known, { search: '', hash: '' });

  const { dialled } = webhook;
  if (isOnHost(known, webhook))
    return {
      known,
      dialled: moveTo(known, { protocol: isStream ? toSocketScheme(dialled) : dialled.protocol, host: dialled.host }),
    };
  if (isLocal && !isLoopback(dialled))
    throw badTwiml(
      `sends the call to ${withoutSecretParts(known)}, which Twilio could not reach. Have it give its public address.`,
    );
  if (!isLocal && isLoopback(dialled) && !egressOptIn)
    throw badTwiml(
      `sends the call off this machine, to ${withoutSecretParts(known)}, so the test might not reach the code that it is meant for. If that is this server's public name, give twilioWebhook() { publicOrigin: 'https://${known.host}' }. To call that host itself, give { egressOptIn: true }.`,
    );
  return { known, dialled: known };
}
