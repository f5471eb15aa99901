import { describe, expect, test } from 'vitest';
import { resultsFile, runAction } from '../support/action.js';
import { OUTAGE, primaryLimit, REFUSED, secondaryLimit, startGitHub, WORKFLOW_BOT } from '../support/github.js';
import { folderWith } from '../support/index.js';

const CREATE = 'POST /repos/acme/agent/issues/7/comments';
const event = { pull_request: { number: 7 } };

const run = (github, { checks = [{ status: 'fail' }], inputs = {}, ...options } = {}) =>
  runAction(folderWith({ 'results.json': resultsFile(checks) }), {
    event,
    github,
    inputs: { results: 'results.json', ...inputs },
    ...options,
  });
const passing = { checks: [{}] };
const warningsOf = ({ commands }) => commands.filter((line) => line.startsWith('::warning'));

/** Answers the first request to create a comment with `answer`. */
function atFirstCreate(answer) {
  let isFirst = true;
  return (route, proceed) => {
    if (route !== CREATE || !isFirst) return undefined;
    isFirst = false;
    return answer(proceed);
  };
}

test.each([
  ["the workflow's token", {}],
  ["an app's token", { login: 'acme-ci[bot]' }],
  ["a person's token", { login: 'maintainer' }],
  ['an Enterprise server', { prefix: '/api/v3', login: 'acme-ci[bot]' }],
  ['a server that will not say who asks', { interfere: (route) => (route === 'POST /graphql' ? REFUSED : undefined) }],
])('with %s the comment is found on its third page, and copies are left alone', async (_, settings) => {
  const github = await startGitHub(settings);
  await run(github);
  const own = github.comments.pop();
  github.add('contributor', own.body);
  github.add('other-app[bot]', own.body);
  github.add(own.user.login, `${own.body.replace(/^/gm, '> ')}\n\nWhy?`);
  for (let count = 0; count < 250; count++) github.add('contributor', 'Any news?');
  const others = structuredClone(github.comments);
  github.comments.push(own);

  expect(warningsOf(await run(github, passing))).toEqual([]);
  expect(github.comments).toEqual([...others, own]);
  expect(own.body).toMatch(/^.*PASS/);
});

test('each key has a comment of its own', async () => {
  const github = await startGitHub();
  const keys = ['', 'node', 'node 22', 'node-22', '--> <b>\nx'];
  for (const key of [...keys, 'node', '']) await run(github, { inputs: { 'comment-key': key } });
  expect(github.comments).toHaveLength(keys.length);
  for (const { body } of github.comments) expect(body).toMatch(/\n<!-- hotato[^\s<>]* -->\n$/);
});

test('2,000 failures fit, with their totals, and are found again', async () => {
  const github = await startGitHub();
  const checks = Array.from({ length: 2000 }, () => ({ status: 'fail', title: '電話'.repeat(60) }));
  await run(github, { checks });
  const { commands, summary } = await run(github, { checks });
  expect(github.comments).toMatchObject([
    { user: { login: WORKFLOW_BOT }, body: expect.stringContaining('2000 failed') },
  ]);
  expect(commands).toHaveLength(10);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(2 ** 20);
});

describe('the API never changes the verdict', () => {
  test.each([
    ['a fork', (route) => (route === CREATE ? REFUSED : undefined), 'pull-requests: write'],
    ['an outage', () => OUTAGE, 'API failed'],
    ['a rate limit that lasts an hour', () => primaryLimit(3600), 'rate limit'],
    ['a rate limit that never lifts', () => secondaryLimit(1, 429), 'rate limit'],
  ])('%s gives one warning', async (_, interfere, advice) => {
    const github = await startGitHub({ interfere });
    const [passed, failed] = await Promise.all([run(github, passing), run(github)]);
    expect([passed.status, failed.status]).toEqual([0, 1]);
    expect(passed.commands).toEqual([expect.stringMatching(`^::warning .*${advice}`)]);
    expect(passed.summary).toContain('PASS');
  });

  test.each([
    ['wrong', 'does not accept the token'],
    ['', 'is empty'],
  ])('the token "%s" gives one warning', async (token, advice) => {
    const { status, commands } = await run(await startGitHub(), { ...passing, inputs: { 'github-token': token } });
    expect([status, commands]).toEqual([0, [expect.stringMatching(`^::warning .*${advice}`)]]);
  });
});

test('a short rate limit is waited out', async () => {
  const github = await startGitHub({ interfere: atFirstCreate(() => secondaryLimit(4)) });
  await run(github);
  const [refused, accepted] = github.requests.filter(({ route }) => route === CREATE);
  expect(accepted.at - refused.at).toBeGreaterThan(3900);
  expect(github.comments).toHaveLength(1);
});

test.each([
  ['before', () => OUTAGE],
  ['after', (proceed) => proceed() && OUTAGE],
])('a request that fails %s it makes the comment leaves one comment', async (_, answer) => {
  const github = await startGitHub({ interfere: atFirstCreate(answer) });
  expect(warningsOf(await run(github))).toEqual([]);
  expect(github.comments).toHaveLength(1);
});

test.each([
  ['comment-pr is False', { inputs: { 'comment-pr': ' False ' } }],
  ['there is no pull request', { event: {}, eventName: 'push' }],
])('the API is not called when %s', async (_, options) => {
  const github = await startGitHub();
  const { status, commands } = await run(github, { ...passing, ...options });
  expect([status, commands, github.requests]).toEqual([0, [], []]);
});

test.each([
  ['a'.repeat(40), 1],
  ['b'.repeat(40), 0],
])("a workflow_run comments on a fork's pull request only if its head is still %s", async (sha, count) => {
  const github = await startGitHub({ pulls: [{ number: 7, head: { label: 'contributor:fix', sha: 'a'.repeat(40) } }] });
  const fork = { owner: { login: 'contributor' } };
  const workflow_run = { event: 'pull_request', head_sha: sha, head_branch: 'fix', head_repository: fork };
  await run(github, { eventName: 'workflow_run', event: { workflow_run } });
  expect(github.comments).toHaveLength(count);
});
