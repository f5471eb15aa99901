import { HEADER } from '@hotato/report';
import { html, type Markup } from '@hotato/report/html';
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { renderSignInForm } from './guards/sign-in.js';
import { readChoice } from './input.js';
import { renderDoor, renderLayout } from './layout.js';
import type { HttpRefusal } from './refusal.js';
import type { AppContext, View, Visit } from './view.js';

const TITLES: Partial<Record<ContentfulStatusCode, string>> = {
  401: 'Sign in',
  403: 'Not allowed',
  404: 'Not found',
  421: 'Unknown host name',
  429: 'Too many wrong tokens',
};

const sendPage = (c: Context, page: Markup, status: ContentfulStatusCode = 200): Response =>
  c.html(page.pieces.join(''), status);

/** Loads a view's data once, and gives it as a page or, for `?format=json`, as JSON. */
export async function answerView(c: AppContext, view: View, views: readonly View[]): Promise<Response> {
  const visit: Visit = { ...c.var.visit, params: c.req.param() };
  const format = readChoice(visit, 'format', ['html', 'json']);
  const data = await view.load(visit);
  if (format === 'json') {
    return c.json({ ...HEADER, kind: view.kind, workspace: visit.store.workspace, ...view.toJson(data) });
  }
  return sendPage(c, renderLayout(view.render(data, visit), { visit, views, view }));
}

/** A browser that opens a page gets a page. Everything else gets JSON. */
export function answerRefusal(c: AppContext, { status, message }: HttpRefusal, views: readonly View[]): Response {
  if (c.req.query('format') === 'json' || !c.req.header('accept')?.includes('text/html')) {
    return c.json({ ...HEADER, ok: false, status, message }, status);
  }
  const title = TITLES[status] ?? (status < 500 ? 'That cannot be done' : 'Something went wrong');
  const visit: Visit | undefined = c.var.visit;
  const next = visit
    ? html`<p><a href="/">Go to the first page</a></p>`
    : [401, 429].includes(status) && renderSignInForm(c);
  const sheet = { title, body: html`<section class="panel refusal"><p>${message}</p>${next}</section>` };
  const page = visit
    ? renderLayout(sheet, { visit: c.req.method === 'GET' ? visit : { ...visit, path: '/', query: {} }, views })
    : renderDoor(sheet, c.get('secureHeadersNonce'));
  return sendPage(c, page, status);
}
