import type { Store } from '../store/index.js';
import { type AppOptions, createApp } from './app.js';
import { Credentials } from './guards/keys.js';
import { listen } from './listen.js';
import type { App } from './view.js';
import { VIEWS } from './views/index.js';

export const TEST_TOKEN = 'a-token-that-only-the-tests-use';

type Options = Partial<Omit<AppOptions, 'store' | 'keys'>>;
type Send = (url: string, init: RequestInit) => Response | Promise<Response>;

/** A client that has the token. `html` and `json` throw on any status but 200. */
export interface Site {
  readonly app: App;
  readonly keys: Credentials;
  request(path: string, init?: RequestInit): Promise<Response>;
  post(path: string, body?: object): Promise<Response>;
  html(path: string): Promise<string>;
  json(path: string): Promise<unknown>;
}

interface ListeningSite extends Site, AsyncDisposable {
  readonly url: string;
  /** Signs a browser in, and sends it on to `path`. */
  signInUrl(path?: string): string;
}

const withParameter = (path: string, pair: string): string => `${path}${path.includes('?') ? '&' : '?'}${pair}`;

function createClient(base: string, send: Send): Omit<Site, 'app' | 'keys'> {
  async function request(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (!headers.has('authorization')) headers.set('authorization', `Bearer ${TEST_TOKEN}`);
    return send(base + path, { redirect: 'manual', ...init, headers });
  }
  async function read(path: string): Promise<string> {
    const response = await request(path);
    if (response.status === 200) return response.text();
    throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
  }
  return {
    request,
    post: (path, body = {}) =>
      request(path, { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }),
    html: read,
    json: async (path) => JSON.parse(await read(withParameter(path, 'format=json'))),
  };
}

export function serveInProcess(store: Store, options: Options = {}): Site {
  const keys = new Credentials(TEST_TOKEN);
  const app = createApp({ store, keys, reviewer: 'dana', ...options });
  return { app, keys, ...createClient('http://127.0.0.1:8321', app.request) };
}

export async function serveOnLoopback(store: Store, options: Options = {}): Promise<ListeningSite> {
  const { app, keys } = serveInProcess(store, options);
  const { url, close } = await listen(app, '127.0.0.1', 0);
  return {
    app,
    keys,
    url,
    ...createClient(url, fetch),
    signInUrl: (path = '/') => url + withParameter(path, `token=${TEST_TOKEN}`),
    [Symbol.asyncDispose]: close,
  };
}

/** An address for each view, by its path. One that takes an id is found by following links, and is missing if none leads to it. */
export async function findPages(site: Site): Promise<Map<string, string>> {
  const pages = new Map(VIEWS.filter(({ path }) => !path.includes(':')).map(({ path }) => [path, path]));
  // A Map's iterator also visits what is added on the way.
  for (const page of pages.values()) {
    const links = [...(await site.html(page)).matchAll(/href="(\/[^"?#]*)/g)].map(([, link]) => link as string);
    for (const { path } of VIEWS.filter(({ path }) => !pages.has(path))) {
      const link = links.find((each) => new RegExp(`^${path.replace(/:[^/]+/g, '[^/]+')}$`).test(each));
      if (link) pages.set(path, link);
    }
  }
  return pages;
}
