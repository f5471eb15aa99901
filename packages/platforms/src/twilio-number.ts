import { HotatoError } from '@hotato/base';
import type { Entry } from '@hotato/conversation';
import type { Access } from './access.js';
import { Client } from './client.js';
import { readList } from './vendor.js';
import { toAccountPath } from './vendors/twilio.js';

/** What Twilio asks for instructions when a number is called. */
export interface VoiceWebhook {
  readonly url: string;
  readonly method: 'GET' | 'POST';
}

/** `number` is in E.164 form. No message repeats it. */
export async function findVoiceWebhook(access: Access, number: string): Promise<VoiceWebhook> {
  const client = new Client(access);
  const refuse = (fault: string): HotatoError => new HotatoError('usage_error', `That number ${fault}`);
  const page = await client.get(`${toAccountPath(client)}/IncomingPhoneNumbers.json`, { PhoneNumber: number });
  // Twilio's filter also matches a part of a number.
  const found = readList(page.get('incoming_phone_numbers')).find((each) => each.get('phone_number').value === number);
  if (!found)
    throw refuse('is not one of this Twilio account. Give it with its + and country code, and check the account.');
  if (found.get('trunk_sid').optionalText())
    throw refuse("sends its calls to a SIP trunk. Call the trunk's origination address with --stack sip.");
  const application = found.get('voice_application_sid').optionalText();
  const handler: Entry = application
    ? await client.get(`${toAccountPath(client)}/Applications/${encodeURIComponent(application)}.json`)
    : found;
  const url = handler.get('voice_url').optionalText();
  if (!url) throw refuse('has no voice webhook. Set one in the Twilio console.');
  return { url, method: handler.get('voice_method').value === 'GET' ? 'GET' : 'POST' };
}
