import { HotatoError } from '@hotato/base';

/** The URL of `path` under a base URL, which may already end with some or all of it. */
export function urlOf(endpoint: string, path: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  // Neither message repeats the endpoint, which may hold a secret.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new HotatoError('usage_error', "The judge's endpoint must be a URL that starts with http:// or https://.");
  if (url.username || url.password) {
    throw new HotatoError(
      'usage_error',
      "The judge's endpoint has a name or password in it. Take that out, and set HOTATO_JUDGE_API_KEY.",
    );
  }
  const base = url.pathname.replace(/\/$/, '');
  const given = [`/${path}`, `/${path.split('/')[0]}`].find((ending) => base.endsWith(ending)) ?? '';
  url.pathname = `${base.slice(0, base.length - given.length)}/${path}`;
  return url;
}

/** Goes by the name alone, as `URL` has normalised it: to look it up would already be to reach out. */
export function isOnThisMachine({ hostname }: URL): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}

export function egressRefused(destination: string): HotatoError {
  return new HotatoError(
    'usage_error',
    `${destination} is not on this machine, and would be sent the call's evidence. ` +
      'Allow that with --judge-egress-opt-in (in code, egressOptIn: true), or use a local judge.',
  );
}
