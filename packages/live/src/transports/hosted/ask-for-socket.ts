import { asRecord, HotatoError, readDottedPath } from '@hotato/base';
import type { Message } from '../plain-data.js';

/** A request that comes before a call, such as that for the address of its socket. */
export interface VendorRequest {
  readonly vendor: string;
  readonly endpoint: URL;
  readonly init: RequestInit;
  /** What the reply must have, with a dot between each two keys. */
  readonly field: string;
  /** The vendor's own words in a refusal, with no secret in them. */
  quoteRefusal(reply: Message): string;
  advise(status: number): string;
}

export const placedNoCall = (vendor: string, why: string): HotatoError =>
  new HotatoError('backend_unavailable', `${vendor} placed no call: ${why}`);

export const inBrackets = (said: string): string => said && ` (${said})`;

export async function askForSocket(request: VendorRequest, signal: AbortSignal): Promise<string> {
  const reply = await askVendor(request, signal, (url) => /^wss?:[^#]*$/.test(url) && URL.canParse(url));
  return readDottedPath(reply, request.field) as string;
}

export async function askVendor(
  request: VendorRequest,
  signal: AbortSignal,
  accepts: (value: string) => boolean = Boolean,
): Promise<Message> {
  const { vendor, endpoint, init, field } = request;
  // A redirect would take the key with it.
  const response = await fetch(endpoint, { ...init, redirect: 'manual', signal }).catch(() =>
    Promise.reject(placedNoCall(vendor, `${endpoint.origin} cannot be reached. Check the network.`)),
  );
  const reply = asRecord(await response.json().catch(() => null));
  const value = readDottedPath(reply, field);
  const { ok, status } = response;
  if (ok && typeof value === 'string' && accepts(value)) return reply;
  if (ok) throw placedNoCall(vendor, `its reply has no ${field}. Check "baseUrl".`);
  throw placedNoCall(
    vendor,
    `it answered ${status}${inBrackets(request.quoteRefusal(reply))}. ${request.advise(status)}`,
  );
}
