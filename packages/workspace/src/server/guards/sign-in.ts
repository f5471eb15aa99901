import { setTimeout } from 'node:timers/promises';
import type { HttpBindings } from '@hono/node-server';
import { html, type Markup } from '@hotato/report/html';
import type { Context, MiddlewareHandler } from 'hono';
import { readBody, toOwnPath } from '../input.js';
import { HttpRefusal } from '../refusal.js';
import { FailedTries, WINDOW_SEC } from './failed-tries.js';
import type { Credentials } from './keys.js';
import { isRead } from './origin.js';
import { hasSession, startSession } from './session.js';

const SIGN_IN = '/sign-in';
const PENALTY_MS = 1000;
const WHERE = 'When the server starts, it says where the token is kept.';

/** The address that was asked for, without what signed the browser in. */
function withoutSecrets(c: Context): string {
  const url = new URL(c.req.url);
  for (const name of ['token', 'ticket']) url.searchParams.delete(name);
  return isRead(c.req.method) ? toOwnPath(url.pathname + url.search) : '/';
}

export const renderSignInForm = (c: Context): Markup =>
  html`<form class="fields" method="post" action="${SIGN_IN}">
    <input type="hidden" name="next" value="${withoutSecrets(c)}">
    <label><span>Token</span><input type="password" name="token" required autofocus autocomplete="current-password"></label>
    <button>Sign in</button>
  </form>`;

/** Lets through a bearer token or a session. A token in the address or the form, or a ticket, is traded for a session. */
export function requireToken(keys: Credentials): MiddlewareHandler {
  const tries = new FailedTries();

  /** Strangers may share the owner's address, as behind a proxy. So past the limit the right token is slowed, and never refused. */
  async function checkToken(c: Context, given: unknown): Promise<void> {
    const address = (c.env as HttpBindings | undefined)?.incoming.socket.remoteAddress ?? '';
    const isOverLimit = tries.isOverLimit(address);
    if (isOverLimit) await setTimeout(PENALTY_MS);
    if (typeof given === 'string' && keys.isToken(given.trim())) return;
    tries.add(address);
    if (!isOverLimit) throw refuse(c, `That is not this workspace's token. ${WHERE}`);
    c.header('Retry-After', String(WINDOW_SEC));
    throw new HttpRefusal(
      429,
      `Too many wrong tokens have come from your address. The right one still works. ${WHERE}`,
    );
  }

  async function admit(c: Context, path: string): Promise<Response> {
    await startSession(c, keys.token);
    return c.redirect(path, 303);
  }

  return async (c, next) => {
    const { token, ticket } = isRead(c.req.method) ? c.req.query() : {};
    const authorization = c.req.header('authorization');
    const bearer = /^Bearer +(.*)$/i.exec(authorization ?? '')?.[1];
    if (c.req.method === 'POST' && c.req.path === SIGN_IN) {
      const form = await readBody(c);
      await checkToken(c, form.token);
      return admit(c, toOwnPath(form.next));
    }
    if (token !== undefined) {
      await checkToken(c, token);
      return admit(c, withoutSecrets(c));
    }
    if (ticket !== undefined) {
      if (keys.redeemTicket(ticket)) return admit(c, withoutSecrets(c));
      if (await hasSession(c, keys.token)) return c.redirect(withoutSecrets(c), 303);
      throw refuse(c, `That link has been used, or is too old. Give the token instead. ${WHERE}`);
    }
    if (bearer !== undefined) await checkToken(c, bearer);
    else if (!(await hasSession(c, keys.token))) {
      throw refuse(c, `This workspace needs its token. ${WHERE} A script sends it as "Authorization: Bearer".`);
    }
    return next();
  };
}

function refuse(c: Context, message: string): HttpRefusal {
  c.header('WWW-Authenticate', 'Bearer realm="hotato"');
  return new HttpRefusal(401, message);
}
