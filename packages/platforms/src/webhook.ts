import { HotatoError, parseJson } from '@hotato/base';
import { Entry } from '@hotato/conversation';
import type { Vendor } from './vendor.js';

/**
 * The id of the call whose end a webhook's body reports, or undefined for any other event. Anyone can post to a webhook,
 * so nothing else in it is used.
 */
export function readWebhook(vendor: Vendor, body: string, name: string): string | undefined {
  const text = body.trim();
  const isForm = /^[\w.%-]+=/.test(text);
  const document = isForm
    ? { value: Object.fromEntries(new URLSearchParams(text)), placeOf: () => name }
    : parseJson(text, name);
  const event = vendor.webhook(Entry.of(document));
  if (event && !event.isEndOfCall) return undefined;
  if (event?.id !== undefined) return event.id;
  throw new HotatoError(
    'invalid_file',
    `${name} is not a webhook from ${vendor.title} that names a call. Give the request's body as it came, and check --stack.`,
  );
}
