import { isIP } from 'node:net';
import { isLoopback, quoteCommand } from '@hotato/base';
import type { MiddlewareHandler } from 'hono';
import { HttpRefusal } from '../refusal.js';

export interface Names {
  /** Host names beside those of loopback, each with its port if that is not the scheme's own. */
  readonly allowedHosts?: readonly string[];
  /** Whether it listens beyond loopback, where it can be reached by any of the machine's addresses. */
  readonly isExposed?: boolean;
}

export const isRead = (method: string): boolean => method === 'GET' || method === 'HEAD';

/** A page whose own name has been pointed at this machine (DNS rebinding) gives itself away by that name. */
export function checkHost({ allowedHosts = [], isExposed }: Names): MiddlewareHandler {
  const names = allowedHosts.map((host) => host.replace(/:\d+$/, ''));
  const isOurs = (url: URL): boolean =>
    isLoopback(url) ||
    url.hostname.endsWith('.localhost') ||
    names.includes(url.hostname) ||
    (isExposed === true && isIP(url.hostname.replace(/^\[|\]$/g, '')) !== 0);
  return (c, next) => {
    if (isOurs(new URL(c.req.url))) return next();
    throw new HttpRefusal(
      421,
      `This server does not answer to that host name. If the name is yours, start ${quoteCommand('serve')} with --allow-host and the name.`,
    );
  };
}

/**
 * Hono's `csrf` looks only at forms, and would refuse a script. Here every change must come from our own pages, unless it
 * has a bearer token, which no browser adds by itself.
 */
export function checkOrigin({ allowedHosts = [] }: Names): MiddlewareHandler {
  return ({ req }, next) => {
    const origin = req.header('origin');
    const isAllowed =
      origin === undefined
        ? isRead(req.method) ||
          /^Bearer /i.test(req.header('authorization') ?? '') ||
          req.header('cookie') === undefined
        : URL.canParse(origin) && [new URL(req.url).host, ...allowedHosts].includes(new URL(origin).host);
    if (isAllowed) return next();
    throw new HttpRefusal(
      403,
      'This request did not come from the workspace\'s own pages. Open the workspace itself. From a script, send the token as "Authorization: Bearer". Behind a proxy, give the public name to --allow-host.',
    );
  };
}
