import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const TOKEN = 'ghs_tokenForTheLoopbackApi';
export const WORKFLOW_BOT = 'github-actions[bot]';

const userOf = (login) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });
const reply = (status, message, headers = {}) => ({ status, body: { message }, headers });

export const REFUSED = reply(403, 'Resource not accessible by integration');
export const OUTAGE = reply(502, 'Server Error');
export const secondaryLimit = (seconds, status = 403) =>
  reply(status, 'You have exceeded a secondary rate limit.', { 'retry-after': seconds });
export const primaryLimit = (seconds) =>
  reply(403, 'API rate limit exceeded for installation.', {
    'x-ratelimit-remaining': 0,
    'x-ratelimit-reset': Math.floor(Date.now() / 1000) + seconds,
  });

/**
 * GitHub's API for pull request 7 of acme/agent, on loopback. `login` owns the token. `interfere` may answer a request
 * in the API's place, before or after letting it `proceed`.
 */
export async function startGitHub({ login = WORKFLOW_BOT, prefix = '', pulls = [], interfere = () => {} } = {}) {
  const comments = [];
  const requests = [];
  let lastId = 0;
  const add = (author, body) => comments[comments.push({ id: ++lastId, user: userOf(author), body }) - 1];

  function page(url) {
    const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
    const number = Number(url.searchParams.get('page') ?? 1);
    url.searchParams.set('page', number + 1);
    const headers = number * size < comments.length ? { link: `<${url}>; rel="next"` } : {};
    return { status: 200, body: comments.slice((number - 1) * size, number * size), headers };
  }

  function answer(route, url, { body }) {
    if (body?.length > 65_536) return reply(422, 'Body is too long (maximum is 65536 characters)');
    if (route === 'GET /user') return login.endsWith('[bot]') ? REFUSED : { status: 200, body: userOf(login) };
    if (route === 'POST /graphql') return { status: 200, body: { data: { viewer: { login } } } };
    if (route === 'GET /repos/acme/agent/pulls')
      return { status: 200, body: pulls.filter(({ head }) => head.label === url.searchParams.get('head')) };
    if (route === 'GET /repos/acme/agent/issues/7/comments') return page(url);
    if (route === 'POST /repos/acme/agent/issues/7/comments') return { status: 201, body: add(login, body) };
    // As on GitHub, a token that may write can edit anyone's comment.
    const edited = comments.find(({ id }) => route === `PATCH /repos/acme/agent/issues/comments/${id}`);
    return edited ? { status: 200, body: Object.assign(edited, { body }) } : reply(404, 'Not Found');
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const sent = JSON.parse((await text(request)) || '{}');
    const root = url.pathname.endsWith('/graphql') ? prefix.replace('/v3', '') : prefix;
    const route = `${request.method} ${url.pathname.startsWith(root) ? url.pathname.slice(root.length) : '?'}`;
    requests.push({ route, at: Date.now() });
    const proceed = () => answer(route, url, sent);
    const isKnown = request.headers.authorization === `token ${TOKEN}`;
    const { status, body, headers } = isKnown
      ? (interfere(route, proceed) ?? proceed())
      : reply(401, 'Bad credentials');
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  const origin = await listen(server);
  return { url: origin + prefix, comments, requests, add };
}

/** Serves on loopback until the test ends, and returns the origin. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
