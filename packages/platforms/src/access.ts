import { HotatoError, quoteCommand } from '@hotato/base';
import type { Credentials } from '@hotato/schema';
import { isSafeId, parseBaseUrl } from './addresses.js';
import { credentialsPath, readCredentials } from './credentials.js';
import type { Vendor } from './vendor.js';

export interface GivenAccess {
  readonly apiKey?: string;
  readonly accountSid?: string;
  readonly baseUrl?: string;
}

/** The way into one account. */
export interface Access {
  readonly vendor: Vendor;
  readonly key: string;
  /** Where the key came from, for messages. */
  readonly keySource: string;
  readonly accountSid?: string;
  readonly base: URL;
}

const readStored = ({ name }: Vendor): Partial<Credentials> => readCredentials()[name] ?? {};

/** Where requests go. It needs no key. */
export const resolveBase = (vendor: Vendor, given: GivenAccess, stored = readStored(vendor)): URL =>
  parseBaseUrl(given.baseUrl ?? stored.base_url ?? vendor.baseUrl);

/** A flag beats the store, which beats the environment. An empty variable counts as unset, as CI leaves a missing secret. */
export function resolveAccess(
  vendor: Vendor,
  given: GivenAccess,
  stored: Partial<Credentials> = readStored(vendor),
): Access {
  const { name, title, keyVariable, accountVariable } = vendor;
  const base = resolveBase(vendor, given, stored);
  const sources = [
    ['--api-key', given.apiKey],
    [credentialsPath(), stored.api_key],
    [keyVariable, process.env[keyVariable] || undefined],
  ] as const;
  const [keySource, key] = sources.find(([, key]) => key !== undefined) ?? [];
  if (keySource === undefined || key === undefined)
    throw new HotatoError(
      'missing_input',
      `There is no key for ${title}. Set ${keyVariable}, give --api-key, or store one with ${quoteCommand(`connect ${name}`)}.`,
    );
  if (!/^[!-~]+$/.test(key.trim()))
    throw new HotatoError(
      'usage_error',
      `The key from ${keySource} is empty, or has a space or a character that no key has. Copy it again.`,
    );
  const access = { vendor, key: key.trim(), keySource, base };
  if (accountVariable === undefined) return access;

  const accountSid = (given.accountSid ?? stored.account_sid ?? process.env[accountVariable])?.trim() ?? '';
  if (isSafeId(accountSid)) return { ...access, accountSid };
  throw new HotatoError(
    'missing_input',
    `${title} also needs your account's SID, which starts with AC. Set ${accountVariable}, or give --account-sid.`,
  );
}
