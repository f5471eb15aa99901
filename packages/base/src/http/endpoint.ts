import { HotatoError, isLoopback } from '@hotato/base';
import { asSubject, nameKey, type Service } from './service.js';

export interface Destination {
  /** The server's base URL. */
  readonly endpoint: string;
  readonly egressOptIn?: boolean;
}

/**
 * The URL of `path` under a base URL, which may already end with some or all of it. It refuses one that is off this
 * machine without the opt-in.
 */
export function resolveEndpoint({ endpoint, egressOptIn }: Destination, path: string, service: Service): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  // Neither message repeats the endpoint, which may hold a secret.
  const refuse = (fault: string): HotatoError =>
    new HotatoError('usage_error', `${asSubject(service)}'s endpoint ${fault}.`);
  if (!url || !/^https?:$/.test(url.protocol)) throw refuse('must be a URL that starts with http:// or https://');
  if (url.username || url.password)
    throw refuse(`has a name or password in it. Take that out, and set ${nameKey(service)}`);
  if (!egressOptIn && !isLoopback(url)) throw egressRefused(`${url.origin} is not on this machine`, service);
  const base = url.pathname.replace(/\/$/, '');
  const given = [`/${path}`, `/${path.split('/')[0]}`].find((ending) => base.endsWith(ending)) ?? '';
  url.pathname = `${base.slice(0, base.length - given.length)}/${path}`;
  return url;
}

export const egressRefused = (why: string, { sends, optIn }: Service): HotatoError =>
  new HotatoError('usage_error', `${why}, and would be sent ${sends}. Allow that with ${optIn}.`);
