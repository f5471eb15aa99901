import { once } from 'node:events';
import { request } from 'node:http';
import { html } from '@hotato/report/html';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { describeEachDatabase, serveInProcess, serveOnLoopback, TEST_TOKEN } from '../../testing/index.js';
import { readBody, toOwnPath } from '../input.js';
import { requireReviewer } from '../reviewer.js';
import { FailedTries } from './failed-tries.js';

const HERE = 'http://127.0.0.1:8321';
const WRONG = 'a-token-that-is-not-the-right-one';
const PAGE = { accept: 'text/html' };

/** The guards never reach the database. */
const store = { workspace: 'acme' };
const notes = {
  path: '/notes/:id',
  kind: 'notes',
  async load({ params }) {
    if (params.id === 'broken') throw new TypeError('near "my card is 4111"');
    return {};
  },
  toJson: () => ({}),
  render: () => ({ title: 'Notes', body: html`<p>Words</p>` }),
  addRoutes(app) {
    app.post('/notes', async (c) => c.json({ by: requireReviewer(c.var.visit), body: await readBody(c) }));
  },
};
const serve = (options = {}) => serveInProcess(store, { views: [notes], ...options });

/** As a stranger or a browser asks: with no bearer token. */
const ask = ({ app }, path, init = {}) => app.request(new URL(path, HERE).href, init);
const toCookie = (response) => response.headers.get('set-cookie').split(';')[0];
const signIn = async (site) => toCookie(await ask(site, `/?token=${TEST_TOKEN}`));
const post = (site, path, headers, body = '{}') => ask(site, path, { method: 'POST', headers, body });
const form = (site, path, fields, headers = {}) =>
  post(site, path, { origin: HERE, ...headers }, new URLSearchParams(fields));

afterEach(() => vi.useRealTimers());

describeEachDatabase('every route of the real app', (database) => {
  /** A route for all methods shows up as middleware does, but with a path of its own. */
  const listRoutes = ({ app }) =>
    app.routes
      .filter(({ method, path }) => method !== 'ALL' || path !== '/*')
      .flatMap(({ method, path }) =>
        (method === 'ALL' ? ['GET', 'POST'] : [method]).map((each) => ({
          method: each,
          path: path.replace(/:\w+(\{.*?\})?\??|\*/g, 'x'),
        })),
      );
  const listChanges = (site) => listRoutes(site).filter(({ method }) => method !== 'GET');
  const listOthers = async (routes, status, send) => {
    expect(routes.length).toBeGreaterThan(0);
    const statuses = await Promise.all(routes.map(async (route) => (await send(route)).status));
    return routes.filter((_, at) => statuses[at] !== status);
  };

  test('needs the token, our host name and, for a change, our origin', async () => {
    const site = serveInProcess(await database.open());
    const [routes, cookie] = [listRoutes(site), await signIn(site)];
    expect(routes).toContainEqual({ method: 'GET', path: '/assets/style.css' });
    expect(await listOthers(routes, 401, ({ method, path }) => ask(site, path, { method }))).toEqual([]);
    const misnamed = ({ method, path }) =>
      ask(site, `http://rebound.example:8321${path}`, { method, headers: { authorization: `Bearer ${TEST_TOKEN}` } });
    expect(await listOthers(routes, 421, misnamed)).toEqual([]);
    const foreign = ({ method, path }) =>
      ask(site, path, { method, headers: { cookie, origin: 'http://127.0.0.1:3000' } });
    expect(await listOthers(listChanges(site), 403, foreign)).toEqual([]);
  });

  test('refuses a change under --read-only, but for signing out', async () => {
    const site = serveInProcess(await database.open(), { isReadOnly: true });
    expect(await listOthers(listChanges(site), 403, ({ method, path }) => site.request(path, { method }))).toEqual([
      { method: 'POST', path: '/sign-out' },
    ]);
  });
});

describe('signing in', () => {
  test('trades the token for a cookie that does not hold it, and drops it from the address', async () => {
    const site = serve();
    const response = await ask(site, `/notes/1?agent=a&token=${TEST_TOKEN}`);
    expect([response.status, response.headers.get('location')]).toEqual([303, '/notes/1?agent=a']);
    expect(response.headers.get('set-cookie')).toMatch(/^hotato_session_8321=.*; HttpOnly; SameSite=Lax$/);
    expect(toCookie(response)).not.toContain(TEST_TOKEN);
    expect((await ask(site, '/notes/1', { headers: { cookie: toCookie(response) } })).status).toBe(200);
  });

  test('gives a cookie that is no good changed, at another address, or after a week', async () => {
    const site = serve();
    const cookie = await signIn(site);
    const readStatus = async (url, sent = cookie) => (await ask(site, url, { headers: { cookie: sent } })).status;
    expect(await readStatus('/notes/1', cookie.replace('=1', '=2'))).toBe(401);
    expect(await readStatus('http://127.0.0.1:9000/notes/1', cookie.replace('8321', '9000'))).toBe(401);
    vi.setSystemTime(Date.now() + 6 * 86_400_000);
    expect(await readStatus('/notes/1')).toBe(200);
    vi.setSystemTime(Date.now() + 2 * 86_400_000);
    expect(await readStatus('/notes/1')).toBe(401);
  });

  test('gives a cookie for HTTPS alone behind a proxy that has it', async () => {
    const response = await ask(serve(), `/?token=${TEST_TOKEN}`, { headers: { 'x-forwarded-proto': 'https' } });
    expect(response.headers.get('set-cookie')).toContain('; Secure');
  });

  test('takes a ticket once, and not after ten minutes', async () => {
    const site = serve();
    const [first, second] = [site.keys.issueTicket(), site.keys.issueTicket()];
    expect((await ask(site, `/?ticket=${first}`)).headers.get('location')).toBe('/');
    expect((await ask(site, `/?ticket=${first}`)).status).toBe(401);
    vi.setSystemTime(Date.now() + 11 * 60_000);
    expect((await ask(site, `/?ticket=${second}`)).status).toBe(401);
  });

  test('shows a stranger a form, which names nothing of the workspace and echoes no token', async () => {
    const site = serve();
    const page = await (await ask(site, `/notes/1?agent=a&token=${WRONG}`, { headers: PAGE })).text();
    expect(page).toContain('name="next" value="/notes/1?agent=a"');
    expect(page).not.toMatch(new RegExp(`acme|${WRONG}`));
    const response = await form(site, '/sign-in', { token: ` ${TEST_TOKEN}\n`, next: '/notes/1?agent=a' });
    expect([response.status, response.headers.get('location')]).toEqual([303, '/notes/1?agent=a']);
  });

  test.each(['', TEST_TOKEN.slice(0, -1), `${TEST_TOKEN}x`, TEST_TOKEN.toUpperCase()])(
    'refuses "%s"',
    async (token) => {
      const site = serve();
      const responses = await Promise.all([
        ask(site, `/notes/1?token=${token}`),
        ask(site, '/notes/1', { headers: { authorization: `Bearer ${token}` } }),
        form(site, '/sign-in', { token }),
      ]);
      expect(responses.map(({ status, headers }) => [status, headers.get('set-cookie')])).toEqual(
        Array(3).fill([401, null]),
      );
    },
  );

  test('never sends the browser on to another host', () => {
    const address = fc.array(fc.constantFrom('/', '\\', '\t', '\n', ' ', '.', '@', 'http:', 'x.example', '?', '#'));
    fc.assert(
      fc.property(address, (parts) => new URL(toOwnPath(parts.join('')), HERE).origin === HERE),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('ends when the user signs out', async () => {
    const site = serve();
    const response = await form(site, '/sign-out', {}, { cookie: await signIn(site) });
    expect(response.headers.get('set-cookie')).toMatch(/^hotato_session_8321=; Max-Age=0/);
  });
});

describe('wrong tokens', () => {
  test('get 429 after ten, and lock nobody out', async () => {
    const site = serve();
    const cookie = await signIn(site);
    for (let tries = 0; tries < 10; tries++) expect((await ask(site, `/?token=${WRONG}`)).status).toBe(401);
    const [wrong, ...right] = await Promise.all([
      ask(site, `/?token=${WRONG}`),
      site.request('/notes/1'),
      ask(site, '/notes/1', { headers: { cookie } }),
    ]);
    expect([wrong.status, wrong.headers.get('retry-after')]).toEqual([429, '60']);
    expect(right.map(({ status }) => status)).toEqual([200, 200]);
  });

  test('are counted for each address, for a minute, in bounded memory', () => {
    vi.setSystemTime(0);
    const tries = new FailedTries();
    for (let count = 0; count < 10; count++) tries.add('a');
    expect([tries.isOverLimit('a'), tries.isOverLimit('b')]).toEqual([true, false]);
    vi.setSystemTime(60_000);
    expect(tries.isOverLimit('a')).toBe(false);
    for (let address = 0; address < 12_000; address++) tries.add(String(address));
    expect(tries.size).toBe(10_000);
  });
});

describe('a host name', () => {
  test.each([
    ['localhost:9000', {}, 200],
    ['[::1]:8321', {}, 200],
    ['hotato.localhost:8321', {}, 200],
    ['127.0.0.1.example.com', {}, 421],
    ['notlocalhost', {}, 421],
    ['192.0.2.7:8321', {}, 421],
    ['192.0.2.7:8321', { isExposed: true }, 200],
    ['qa.example.com', { isExposed: true }, 421],
    ['qa.example.com', { allowedHosts: ['qa.example.com'] }, 200],
    ['x.qa.example.com', { allowedHosts: ['qa.example.com'] }, 421],
  ])('%s with %o gives %d', async (host, options, status) => {
    const headers = { authorization: `Bearer ${TEST_TOKEN}` };
    expect((await ask(serve(options), `http://${host}/notes/1`, { headers })).status).toBe(status);
  });
});

describe('a change by a signed-in browser', () => {
  test.each([
    [{ origin: HERE }, 200],
    [{ origin: 'https://qa.example.com' }, 200],
    [{ origin: 'https://qa.example.com:8443' }, 403],
    [{ origin: 'http://127.0.0.1:3000' }, 403],
    [{ origin: 'null' }, 403],
    [{}, 403],
    [{ authorization: 'Basic ZGFuYQ==' }, 403],
    [{ authorization: `Bearer ${WRONG}` }, 401],
  ])('with %o gives %d', async (headers, status) => {
    const site = serve({ allowedHosts: ['qa.example.com'] });
    expect((await post(site, '/notes', { cookie: await signIn(site), ...headers })).status).toBe(status);
  });
});

describe('on a socket', () => {
  async function send({ url }, headers, chunks) {
    const sent = request(`${url}/notes`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TEST_TOKEN}`, ...headers },
    });
    for (const chunk of chunks) sent.write(chunk);
    const [response] = await once(sent.end(), 'response');
    sent.on('error', () => {}).destroy();
    return response.statusCode;
  }

  test('a large body is refused, whether or not it gives its length, and so is a forged Host', async () => {
    await using site = await serveOnLoopback(store, { views: [notes] });
    expect((await site.post('/notes', { note: 'x'.repeat(70_000) })).status).toBe(413);
    expect(await send(site, {}, ['{"note":"', 'x'.repeat(70_000), '"}'])).toBe(413);
    expect(await send(site, {}, ['{"note":"', 'x'.repeat(60_000), '"}'])).toBe(200);
    expect(await send(site, { host: 'rebound.example' }, ['{}'])).toBe(421);
  });
});

describe('a reviewer', () => {
  let [site, cookie] = [];
  beforeEach(async () => {
    site = serve({ reviewer: undefined });
    cookie = await signIn(site);
  });

  test('must have a name, which the browser then remembers', async () => {
    expect((await site.post('/notes')).status).toBe(428);
    expect((await form(site, '/reviewer', { name: ' ' }, { cookie })).status).toBe(400);
    const named = await form(site, '/reviewer', { name: ' Zoë; 李 ', next: '/notes/1' }, { cookie });
    expect(named.headers.get('location')).toBe('/notes/1');
    const response = await post(site, '/notes', { origin: HERE, cookie: `${cookie}; ${toCookie(named)}` });
    expect(await response.json()).toMatchObject({ by: 'Zoë; 李' });
  });

  test.each(['Zo%C3%AB', Buffer.from('Zoë').toString('latin1')])('can be named by a script as %s', async (name) => {
    const response = await site.request('/notes', {
      method: 'POST',
      body: '{}',
      headers: { 'x-hotato-reviewer': name },
    });
    expect(await response.json()).toMatchObject({ by: 'Zoë' });
  });
});

describe('an answer', () => {
  test.each(['/notes/1', '/notes/1?format=json', '/nothing', '/notes/broken', `/?token=${TEST_TOKEN}`, '/?token=x'])(
    'to %s may not be kept, framed or sniffed, and lets its page load nothing from elsewhere',
    async (path) => {
      const { headers } = await serve().request(path);
      expect(Object.fromEntries(headers)).toMatchObject({
        'cache-control': 'no-store',
        'x-frame-options': 'DENY',
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
        'cross-origin-resource-policy': 'same-origin',
      });
      expect(headers.get('content-security-policy').replace(/nonce-[^']+/, 'nonce')).toBe(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce'; connect-src 'self'; media-src 'self' blob: data:; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
      );
    },
  );

  test('to a fault is a page or JSON with a next step, and the log holds neither words nor tokens', async () => {
    const lines = [];
    const site = serve({ log: (line) => lines.push(line) });
    const page = await site.request('/notes/broken?search=my+card', { headers: PAGE });
    expect([page.status, page.headers.get('content-type')]).toEqual([500, 'text/html; charset=UTF-8']);
    expect(await page.text()).not.toMatch(/4111|guards\.test/);
    expect(await (await site.request('/notes/broken?format=json', { headers: PAGE })).json()).toMatchInlineSnapshot(`
      {
        "message": "The server could not answer. Check that its database is running, and try again. If this goes on, it is a bug in hotato: please report it with the line from the server's log.",
        "ok": false,
        "schema_version": "1",
        "status": 500,
        "tool": "hotato",
      }
    `);
    await site.request(`/notes/1?token=${TEST_TOKEN}`);
    await site.request(`/${TEST_TOKEN}`);
    await site.request('/notes/1?format=xml');
    await site.request('/notes', { method: 'POST', body: '{"note":' });
    expect(lines.map((line) => line.replace(/^\S+ | \d+ ms|:\d+:\d+$/g, ''))).toMatchInlineSnapshot(`
      [
        "GET /notes/:id 500 TypeError at guards.test.ts",
        "GET /notes/:id 500 TypeError at guards.test.ts",
        "GET /notes/:id 303",
        "GET (no route) 404",
        "GET /notes/:id 400",
        "POST /notes 400",
      ]
    `);
  });
});
