import { unescape as decode } from 'node:querystring';
import { oneLine } from '@hotato/base';
import { type Content, html, type Markup } from '@hotato/report/html';
import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { checkName } from '../store/index.js';
import { nameCookie, toCookieOptions } from './cookies.js';
import { readBody, toOwnPath } from './input.js';
import { linkTo } from './parts.js';
import { HttpRefusal } from './refusal.js';
import type { Visit } from './view.js';

const YEAR_SEC = 365 * 24 * 3600;

const toName = (given: unknown): string => checkName('a reviewer', typeof given === 'string' ? given : '');

/** The name that a script sends, or that this browser remembers. It is a claim: anyone with the token can make it. */
export function readReviewer(c: Context): string | undefined {
  const sent = c.req.header('x-hotato-reviewer');
  if (sent) return toName(decode(Buffer.from(sent, 'latin1').toString()));
  return oneLine(getCookie(c, nameCookie(c, 'reviewer')) ?? '').trim() || undefined;
}

export function requireReviewer({ reviewer }: Visit): string {
  if (reviewer !== undefined) return reviewer;
  throw new HttpRefusal(
    428,
    'A change is recorded under a name, and yours is not known yet. Enter it at the top of the page. From a script, send the header X-Hotato-Reviewer.',
  );
}

export async function rememberReviewer(c: Context): Promise<Response> {
  const { name, next } = await readBody(c);
  setCookie(c, nameCookie(c, 'reviewer'), toName(name), toCookieOptions(c, YEAR_SEC));
  return c.redirect(toOwnPath(next), 303);
}

export const renderNameForm = (visit: Visit): Markup =>
  html`<form class="fields" method="post" action="/reviewer">
    <input type="hidden" name="next" value="${linkTo(visit)}">
    <label><span>Your name</span><input name="name" value="${visit.reviewer}" required autocomplete="name"></label>
    <button>Save</button>
  </form>`;

/** For the top of a view that changes things. It is nothing once the name is known. */
export const renderNamePrompt = (visit: Visit): Content =>
  visit.reviewer === undefined &&
  !visit.isReadOnly &&
  html`<section class="panel prompt">
    <div><h2>Who is reviewing?</h2><p class="note">Your labels and notes are recorded under this name. This browser will remember it.</p></div>
    ${renderNameForm(visit)}
  </section>`;
