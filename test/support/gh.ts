import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { git, ISOLATED } from './git.js';
import { listen, TOKEN } from './github.js';
import { folderWith } from './index.js';

/** gh speaks plain HTTP to this name alone, which no other machine can have. */
const HOST = 'github.localhost';
const REMOTE_URL = `http://${HOST}/acme/agent.git`;

const REPOSITORY = {
  id: 'R_1',
  name: 'agent',
  owner: { login: 'acme' },
  hasIssuesEnabled: true,
  viewerPermission: 'WRITE',
  defaultBranchRef: { name: 'main' },
};
const LABELS = ['voice', '--web', 'a, "b"'];
const toPage = (nodes) => ({ nodes, pageInfo: { hasNextPage: false, endCursor: null } });

/**
 * What gh asks of GitHub to create an issue or a pull request in acme/agent. It is gh's proxy for every host, so that gh
 * can reach nothing else, and git may use only files. `env` is for both.
 */
export async function startGitHubForGh({ refusesPulls = false } = {}) {
  const [requests, issues, pulls] = [[], [], []];

  function answer({ query, variables }) {
    if (query.includes('createIssue('))
      return { createIssue: { issue: { url: `http://${HOST}/acme/agent/issues/${issues.push(variables.input)}` } } };
    if (query.includes('createPullRequest(')) {
      if (refusesPulls) return undefined;
      const url = `http://${HOST}/acme/agent/pull/${pulls.push(variables.input)}`;
      return { createPullRequest: { pullRequest: { id: 'PR_1', url } } };
    }
    if (query.includes('pullRequests(')) return { repository: { pullRequests: toPage([]) } };
    if (query.includes('labels('))
      return { repository: { labels: toPage(LABELS.map((name) => ({ id: name, name }))) } };
    const asked = [...query.matchAll(/(l\d+): label\(name:("(?:[^"\\]|\\.)*")/g)];
    if (asked.length > 0) {
      const names = asked.map(([, key, name]) => [key, JSON.parse(name)]);
      return { repository: Object.fromEntries(names.map(([key, name]) => [key, { id: name, name }])) };
    }
    return query.includes('repo_000')
      ? { viewer: { login: 'test' }, repo_000: REPOSITORY }
      : { repository: REPOSITORY };
  }

  const server = createServer(async (request, response) => {
    const sent = await text(request);
    requests.push(request.url);
    const reply = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (!request.headers.authorization?.endsWith(TOKEN)) return reply(401, { message: 'Bad credentials' });
    if (request.url === `http://api.${HOST}/repos/acme/agent`) return reply(200, {});
    if (request.url !== `http://api.${HOST}/graphql`) return reply(404, { message: 'Not Found' });
    const data = answer(JSON.parse(sent));
    return reply(200, data ? { data } : { errors: [{ message: 'Pull requests are closed' }] });
  });
  const proxy = await listen(server);
  const variables = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: '' };
  const env = {
    ...ISOLATED,
    ...variables,
    ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toLowerCase(), value])),
    GH_HOST: HOST,
    GH_TOKEN: TOKEN,
    GITHUB_TOKEN: '',
    GH_CONFIG_DIR: folderWith(),
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
    GIT_ALLOW_PROTOCOL: 'file',
  };
  return { env, requests, issues, pulls };
}

/** A repository whose first commit holds `files`, and the bare one that stands for acme/agent, which has that commit. */
export function cloneOfAcme(files) {
  const [clone, remote] = [folderWith(files), join(folderWith(), 'agent.git')];
  git(clone, 'init', '--initial-branch=main');
  git(clone, 'add', '.');
  git(clone, 'commit', '-m', 'Start');
  git(clone, 'clone', '--bare', '.', remote);
  const settings = {
    'remote.upstream.url': REMOTE_URL,
    [`url.${remote}.insteadOf`]: REMOTE_URL,
    'user.name': 'test',
    'user.email': 'test@example.com',
    'maintenance.auto': 'false',
  };
  for (const setting of Object.entries(settings)) git(clone, 'config', ...setting);
  return { clone, remote };
}
