import { execFile, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inject } from 'vitest';
import { parse } from 'yaml';
import { runAsProcess } from './as-process.js';
import { git, ISOLATED } from './git.js';
import { listen, TOKEN } from './github.js';
import { folderWith, ROOT } from './index.js';

export const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

export { git };

/** Lets `change` work on the repository, commits the result, and returns the commit. */
function commit(repository, change = () => {}) {
  change(repository);
  git(repository, 'add', '--all');
  git(repository, 'commit', '--allow-empty', '--message', 'Change');
  return git(repository, 'rev-parse', 'HEAD');
}

/** A repository as GitHub keeps it for pull request 7. `later` changes main after the branch has left it. */
export function pullRequest({ base, head, later }) {
  const remote = folderWith({ 'README.md': 'An agent.' });
  git(remote, 'init', '--initial-branch=main');
  git(remote, 'config', 'uploadpack.allowFilter', 'true');
  const fork = commit(remote, base);
  git(remote, 'switch', '--create', 'feature');
  const tip = commit(remote, head);
  git(remote, 'switch', 'main');
  const main = later ? commit(remote, later) : fork;
  git(remote, 'switch', '--create', 'merge');
  git(remote, 'merge', '--no-ff', '--message', 'Merge', 'feature');
  const merge = git(remote, 'rev-parse', 'HEAD');
  const event = { pull_request: { number: 7, base: { sha: main }, head: { sha: tip } } };
  return { remote, fork, tip, main, merge, event };
}

/** One commit with no history, as actions/checkout leaves it. */
export function checkout(remote, sha, folder = folderWith()) {
  git(folder, 'init');
  git(folder, 'remote', 'add', 'origin', pathToFileURL(remote).href);
  git(folder, 'fetch', '--depth=1', 'origin', sha);
  git(folder, 'checkout', '--detach', sha);
  return folder;
}

/** Serves `remote` over HTTP on loopback, to the holder of the token alone. */
export function serveGit(remote) {
  const server = createServer((request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`x-access-token:${TOKEN}`)}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const isListing = request.method === 'GET';
    response.setHeader('content-type', `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`);
    const env = { ...ISOLATED, GIT_PROTOCOL: request.headers['git-protocol'] };
    const pack = spawn('git', ['upload-pack', '--stateless-rpc', ...(isListing ? ['--advertise-refs'] : []), remote], {
      env,
    });
    request.pipe(pack.stdin);
    return pack.stdout.pipe(response);
  });
  return listen(server);
}

export const BUNDLE = join(inject('actionFolder'), ACTION.runs.main);

const spawnBundle = (cwd, env) =>
  new Promise((resolve) => {
    execFile(process.execPath, [BUNDLE], { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, output: stdout + stderr }),
    );
  });

async function runSource(cwd, env) {
  const [{ runStep }, { summary }, { context }] = await Promise.all([
    import('../../action/src/run.js'),
    import('@actions/core'),
    import('@actions/github'),
  ]);
  const main = () => {
    // The toolkit reads the event and the summary's path once for each process.
    Object.assign(context, new context.constructor());
    summary._filePath = undefined;
    return runStep();
  };
  return runAsProcess(main, { cwd, env });
}

/**
 * Runs the Action in `cwd` as the runner would. With no `github`, it is told not to comment. The source runs in this
 * process, unless the bundle is asked for or there is a server to talk to.
 */
export async function runAction(
  cwd,
  {
    inputs = {},
    event = {},
    eventName,
    github,
    env = {},
    isBundled = Boolean(github || env.GITHUB_SERVER_URL || inputs['agent-url'] || inputs.config),
  } = {},
) {
  const runner = folderWith({ 'event.json': event, output: '', summary: '', 'temp/.keep': '' });
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  const given = { ...Object.fromEntries(defaults), 'github-token': TOKEN, 'comment-pr': Boolean(github), ...inputs };
  const variables = {
    ...ISOLATED,
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    GITHUB_EVENT_NAME: eventName ?? (event.pull_request ? 'pull_request' : 'schedule'),
    GITHUB_EVENT_PATH: join(runner, 'event.json'),
    GITHUB_OUTPUT: join(runner, 'output'),
    GITHUB_STEP_SUMMARY: join(runner, 'summary'),
    GITHUB_REPOSITORY: 'acme/agent',
    GITHUB_WORKSPACE: cwd,
    GITHUB_API_URL: github?.url ?? 'http://127.0.0.1',
    GITHUB_SERVER_URL: 'http://127.0.0.1',
    RUNNER_TEMP: join(runner, 'temp'),
    ...env,
  };
  const { status, output: log } = await (isBundled ? spawnBundle : runSource)(cwd, variables);
  const read = (name) => readFileSync(join(runner, name), 'utf8');
  const set = [...read('output').matchAll(/^(.+)<<(.+)\n([^\0]*?)\n\2$/gm)];
  const outputs = Object.fromEntries(set.map(([, name, , value]) => [name, value]));
  const commands = log.split(/\r\n?|\n/).filter((line) => line.trimStart().startsWith('::'));
  const results = existsSync(outputs.output ?? '') ? JSON.parse(readFileSync(outputs.output, 'utf8')) : undefined;
  return { status, log, commands, outputs, results, summary: read('summary'), temp: variables.RUNNER_TEMP };
}

/** A results file whose checks pass, but for what each of `checks` changes. */
export function resultsFile(checks) {
  const plain = { source: 'matcher', title: 'stops', status: 'pass', evidence: 'live', reasons: [], measurements: [] };
  return {
    kind: 'hotato.results',
    version: 1,
    checks: checks.map((check, at) => ({ ...plain, key: `test-${at}`, id: `test-${at}`, ...check })),
  };
}
