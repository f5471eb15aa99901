import { HotatoError } from '@hotato/base';
import { nameServer } from './address.js';
import { isChallenge, listChallenges } from './digest.js';
import { MAX_MESSAGE_BYTES, readUri, type SipResponse } from './message.js';
import type { SdpFault } from './sdp.js';
import type { SipEndpoint } from './sip-call.js';

const NO_SRTP = 'hotato sends plain RTP, so let the agent or its trunk take calls without SRTP.';
const CHECK_ADDRESS = 'Check the part of the address before the @, and that the server has a route for it.';
const CHECK_CODEC = 'Let the agent take G.711 (PCMU or PCMA).';
const CHECK_RUNNING = 'Check that the agent is running, and registered with its server.';
const CHECK_LOG = "Check the server's log.";

export const NO_RTP =
  'The call was answered, but no RTP arrived. Behind NAT or in a container, give sipCall() "publicAddress" and "ports", and let UDP in on those ports.';

const NEXT_STEPS: readonly (readonly [statuses: readonly number[], meaning: string, nextStep: string])[] = [
  [[402], 'the account cannot pay for the call', "Check the trunk's balance."],
  [
    [403],
    'the caller is not allowed',
    'Check the username and password, that "from" is a caller that the server knows, and that it takes calls from this IP address.',
  ],
  [[404, 410, 484, 485, 604], 'it knows no such callee', CHECK_ADDRESS],
  [[408, 480], 'nobody took the call', CHECK_RUNNING],
  [[416], 'it does not take this kind of address', 'Try sip: with ;transport=tls in place of sips:.'],
  [[420, 421, 494], 'it needs an extension of SIP that hotato lacks', 'Turn off its demand for one, such as 100rel.'],
  [[482, 483], 'the call went round in a loop', 'Check the host in the address, and "proxy".'],
  [[486, 600], 'the agent is busy', 'Place fewer calls at once, or check that a trunk or a rule matches this call.'],
  [[415, 488, 606], 'it does not take the audio that was offered', `${CHECK_CODEC} It may also want SRTP: ${NO_SRTP}`],
  [[503], 'it is out of service or overloaded', `Place fewer calls at once. ${CHECK_RUNNING}`],
  [[603, 607, 608], 'the call was declined', `Check that "from" is a caller that the agent takes. ${CHECK_LOG}`],
];

const MISMATCHES: Readonly<Record<SdpFault, string>> = {
  none: `gave no description of its audio (SDP). ${CHECK_LOG}`,
  srtp: `demands SRTP. ${NO_SRTP}`,
  declined: `declined the audio. ${CHECK_CODEC}`,
  codec: `chose no codec that was offered. ${CHECK_CODEC}`,
  address:
    'gave an address for its audio that cannot be used. It must be an IP address, of the same version as the one that was called.',
};

export const describeSdpFault = (mismatch: SdpFault): string => MISMATCHES[mismatch];

/** The call was not answered, or not in a way that can be used. */
export const cannotCall = ({ server }: SipEndpoint, why: string): HotatoError =>
  new HotatoError('backend_unavailable', `Cannot call the agent at ${nameServer(server)}: ${why}`);

export function describeRefusal(endpoint: SipEndpoint, response: SipResponse): string {
  const { status, reason, headers } = response;
  const said = `it answered ${status}${isSafeReason(reason, endpoint) ? ` ${reason.trim()}` : ''}`;
  if (isChallenge(response)) return `${said}, ${describeChallenge(endpoint, response)}`;
  if (/srtp|savp|crypto|secure (media|rtp)|encrypt/i.test(`${reason} ${headers.warning} ${headers.reason}`))
    return `${said}, and ${MISMATCHES.srtp}`;
  if (status < 400)
    return `${said}. A redirect is followed only to the same callee, up to three times, and never from TLS to less or to a billed address. Give the final address.`;
  const [, meaning, nextStep = CHECK_LOG] = NEXT_STEPS.find(([statuses]) => statuses.includes(status)) ?? [];
  return `${said}${meaning ? `, which means that ${meaning}` : ''}. ${nextStep}`;
}

/** A server may quote the number or the name that it was given. */
function isSafeReason(reason: string, { uri, from, username, password }: SipEndpoint): boolean {
  const secrets = [readUri(uri)?.user, readUri(from)?.user, username, password];
  const isQuoted = (secret: string | undefined): boolean =>
    !!secret && reason.toLowerCase().includes(secret.toLowerCase());
  return /^[a-z][a-z /'-]{0,60}$/i.test(reason) && !secrets.some(isQuoted);
}

function describeChallenge({ username, password }: SipEndpoint, response: SipResponse): string {
  if (listChallenges(response).length === 0)
    return 'and asks for a kind of authentication that hotato lacks. Let it take digest authentication, with MD5 or SHA-256.';
  if (username && password) return 'and refused the username and password. Check them both.';
  const [variable, option] = username ? ['PASSWORD', 'password'] : ['USERNAME', 'username'];
  return username || password
    ? `and asks for a ${option} too. Set HOTATO_SIP_${variable}, or give "${option}".`
    : 'and asks who is calling. Set HOTATO_SIP_USERNAME and HOTATO_SIP_PASSWORD, or give "username" and "password".';
}

/** `code` is the system's or the link's. */
export function describeLinkFault({ server: { transport } }: SipEndpoint, code: string): string {
  const checkPort = `Check its port, and that it takes SIP over ${transport.toUpperCase()}.`;
  if (code === 'ECONNREFUSED') return `nothing listens there. Start the agent. ${checkPort}`;
  if (code === 'ETIMEDOUT') return `it did not reply. ${checkPort} A firewall may drop calls from this IP address.`;
  if (code === 'NOT_SIP') return `what it sent is not SIP. ${checkPort}`;
  if (code === 'CLOSED') return `it closed the connection. ${CHECK_LOG}`;
  if (code === 'FLOOD') return 'it flooded the line with SIP messages. Look for a loop that sends without end.';
  if (code === 'TOO_LARGE') return `it sent a SIP message of over ${MAX_MESSAGE_BYTES / 1024} KB. ${CHECK_LOG}`;
  if (code === 'EADDRINUSE') return 'no port in "ports" is free. Give a wider range, or place fewer calls at once.';
  if (/CERT|SIGN|ISSUER/.test(code))
    return `its certificate is not trusted (${code}). Call it by the name in the certificate, and give a private one in "ca".`;
  return `the connection failed (${code}). ${checkPort}`;
}

export function describeRinging(limitSec: number, hasEarlyMedia: boolean): string {
  const early = hasEarlyMedia
    ? ' It sent early media, which is not judged: the agent must answer before it speaks.'
    : '';
  return `it rang for ${limitSec} s, and nobody answered.${early} Check that the agent is running, or raise "ringTimeout".`;
}
