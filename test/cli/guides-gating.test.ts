import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { buzz } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkout, pullRequest, runAction } from '../support/action.js';
import { expectPrinted, followGuide } from '../support/guide.js';
import { folderWith } from '../support/index.js';
import { ollamaChat, serveJudge } from '../support/judge.js';
import { homeAt } from '../support/keys.js';
import { blocksOf } from '../support/markdown.js';

/** It runs until it is stopped, and has tests of its own. */
const SERVE = /^npx hotato serve\b/;

test('checking what the agent did', () => followGuide('docs/guides/check-what-it-did.md'));

test('judging with a model', async () => {
  const judge = await serveJudge(({ messages }) => {
    const verdict = messages.at(-1).content.includes('sorry') ? 'pass' : 'fail';
    return ollamaChat({ verdict, rationale: 'It is in the reply.', turns: [1] });
  });
  await followGuide('docs/guides/judge-with-a-model.md', {
    prepare: ({ text }) => text.replace(/^npx hotato rubric \w+/, `$& --judge-endpoint ${judge.url}`),
  });
});

test('gating pull requests', async () => {
  const page = 'docs/guides/gate-pull-requests.md';
  const [ACTION_OUTPUT, merged] = [/^hotato FAIL/, folderWith()];
  const copyContracts = (from) => (to) => cpSync(join(from, 'contracts'), join(to, 'contracts'), { recursive: true });
  const { cwd } = await followGuide(page, {
    skip: [ACTION_OUTPUT],
    prepare({ text }, folder) {
      if (text.includes('contract update')) copyContracts(folder)(merged);
    },
  });

  const findBlock = (pattern) => blocksOf(page).find(({ text }) => pattern.test(text)).text;
  const inputs = parse(findBlock(/^jobs:/m)).jobs.voice.steps.at(-1).with;
  const { remote, merge, event } = pullRequest({ base: copyContracts(merged), head: copyContracts(cwd) });
  const { status, outputs, summary } = await runAction(checkout(remote, merge), { event, inputs });
  expect(status).toBe(1);
  expectPrinted(`${outputs.summary}\n${summary}`, findBlock(ACTION_OUTPUT));
});

test('signing contracts', () => followGuide('docs/guides/sign-contracts.md', { env: homeAt() }));

test('reviewing as a team', () => followGuide('docs/guides/review-as-a-team.md', { skip: [SERVE] }));

test('comparing releases', () =>
  followGuide('docs/guides/compare-releases.md', {
    agent: ({ status }) => ({ stopAfter: status === 0 ? 0.3 : Infinity, greeting: buzz(9) }),
  }));

test('hosting the workspace', () =>
  followGuide('docs/guides/host-the-workspace.md', { skip: [SERVE, /^Serving the workspace/] }));
