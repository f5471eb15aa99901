import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readContract, updateContract } from '@hotato/contracts';
import { hashFile } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import { checkout, git, pullRequest, runAction, serveGit } from '../support/action.js';
import { contractWith, editContract } from '../support/contracts.js';
import { startGitHub, TOKEN } from '../support/github.js';
import { fixtureFiles, folderWith } from '../support/index.js';

const [QUICK, SLOW] = [0.3, 1.6];
const ONLY_NEW = { 'fail-on': 'new-failure' };

const at = (repository, id) => join(repository, 'contracts', `${id}.hotato`);
const remove = (path) => rmSync(path, { recursive: true, force: true });
const update = (folder, changes) => updateContract(readContract(folder), changes);

/** A change that pins each id with an agent that stops after so many seconds. */
const pin =
  (stops, folder = 'contracts') =>
  (repository) => {
    for (const [id, stopAfter] of Object.entries(stops)) {
      remove(join(repository, folder, `${id}.hotato`));
      contractWith({ parent: join(repository, folder), id, stopAfter });
    }
  };

const runOn = ({ remote, merge, event }, options = {}) =>
  runAction(checkout(remote, merge), { event, inputs: ONLY_NEW, ...options });

const snapshot = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => `${path} ${hashFile(join(folder, path))}`);

test('a pull request in a shallow checkout goes red, with one comment on all that it changed', async () => {
  const { remote, merge, event } = pullRequest({
    base: pin({ broken: QUICK, fixed: SLOW, old: 1.9, eased: 1.3, dropped: 0.6, flipped: null }),
    head(repository) {
      pin({ broken: SLOW, fixed: QUICK })(repository);
      update(at(repository, 'eased'), { within: 2.5 });
      update(at(repository, 'flipped'), { expect: 'hold' });
      remove(at(repository, 'dropped'));
    },
  });
  const [workspace, github] = [checkout(remote, merge), await startGitHub()];
  const before = snapshot(workspace);
  const { status, outputs, summary, commands, temp } = await runAction(workspace, { event, github });

  expect(status).toBe(1);
  expect(outputs).toMatchObject({ status: 'fail', 'exit-code': '1', passed: '3', failed: '2', regressed: '1' });
  expect(github.comments).toHaveLength(1);
  const { body } = github.comments[0];
  expect(body.split('\n')[0]).toContain(outputs.summary);
  expect(body).toContain(summary.trim());
  expect(body).toContain('1 newly failing, 1 still failing, 1 fixed, 2 passing with no proof of a fix');
  for (const change of [/deleted.*dropped/, /relabelled.*flipped/, /loosened.*eased.*1\.00 s to 2\.50 s/])
    expect(body).toMatch(change);
  expect(commands[0]).toMatch(/^::error title=.*,file=contracts\/broken\.hotato\/contract\.json::.*too late/);
  expect(snapshot(workspace)).toEqual(before);
  expect(readdirSync(temp, { recursive: true }).join()).not.toContain('.git');
});

describe('under new-failure', () => {
  const tamper = (repository) =>
    editContract(at(repository, 'old'), (file) => Object.assign(file.label, { rationale: 'Edited.' }));
  const unscorable = (repository) =>
    editContract(at(repository, 'old'), (file) => {
      remove(join(at(repository, 'old'), 'attestation.json'));
      Object.assign(file, { attestation: undefined, event: { onset_sec: 0.05 } });
      delete file.policy.onset_sec;
    });
  const base = pin({ old: SLOW, good: QUICK });

  test.each([
    ['an old failure', 'pass', undefined],
    ['an old failure that is renamed', 'pass', (repository) => renameSync(at(repository, 'old'), at(repository, 'x'))],
    ['a new contract that fails', 'fail', pin({ added: SLOW })],
    ['an old failure that is tampered', 'fail', tamper],
    ['an old failure that cannot be scored', 'inconclusive', unscorable],
    ['an old failure under a new label', 'fail', (repository) => update(at(repository, 'old'), { expect: 'hold' })],
    [
      'a failure moved into the place of an old one',
      'fail',
      (repository) => {
        remove(at(repository, 'old'));
        update(at(repository, 'good'), { within: 0.05 });
        renameSync(at(repository, 'good'), at(repository, 'old'));
      },
    ],
    [
      'an old failure that cannot be read',
      'error',
      (repository) => remove(join(at(repository, 'old'), 'contract.json')),
    ],
  ])('%s is %s', async (_, verdict, head) => {
    const { outputs, status, summary } = await runOn(pullRequest({ base, head }));
    expect([outputs.status, status === 0]).toEqual([verdict, verdict === 'pass']);
    if (verdict === 'pass') expect(summary).not.toMatch(/deleted|No longer checked/);
  });

  test.each([
    ['tampered', tamper],
    ['not scorable', unscorable],
  ])('a contract that was %s in the base too still counts', async (_, spoil) => {
    const { outputs, status } = await runOn(
      pullRequest({ base: (repository) => [base, spoil].map((step) => step(repository)) }),
    );
    expect([outputs.regressed, status > 0]).toEqual(['1', true]);
  });

  test('deleting every contract is an error that lists them', async () => {
    const { outputs, summary } = await runOn(
      pullRequest({ base, head: (repository) => remove(join(repository, 'contracts')) }),
    );
    expect(outputs.status).toBe('error');
    expect(summary.match(/\*\*deleted\*\*/g)).toHaveLength(2);
  });

  test('a folder that the base lacks is all new', async () => {
    const { outputs, summary } = await runOn(pullRequest({ head: base }));
    expect(outputs).toMatchObject({ status: 'fail', regressed: '1' });
    expect(summary).toContain('2 added');
  });

  test('an old failure in one folder does not excuse its namesake in another', async () => {
    const pull = pullRequest({ base: pin({ same: SLOW }, 'a'), head: pin({ same: SLOW }, 'my [b]') });
    const { outputs } = await runOn(pull, { inputs: { ...ONLY_NEW, contracts: 'a\nmy [b]' } });
    expect(outputs).toMatchObject({ status: 'fail', failed: '2', regressed: '1' });
  });

  test('committed fixtures have a base too', async () => {
    const add = (stopAfter) => (repository) =>
      cpSync(folderWith(fixtureFiles(stopAfter)), repository, { recursive: true });
    const inputs = { ...ONLY_NEW, scenarios: 'own/scenarios', audio: 'own/audio' };
    expect((await runOn(pullRequest({ base: add(SLOW) }), { inputs })).outputs.status).toBe('pass');
    expect((await runOn(pullRequest({ base: add(QUICK), head: add(SLOW) }), { inputs })).outputs.status).toBe('fail');
  });
});

describe('the base', () => {
  const pull = pullRequest({ base: pin({ old: SLOW }), head: pin({ mine: QUICK }), later: pin({ theirs: 0.6 }) });
  const { remote, fork, tip, main, merge, event } = pull;
  const repository = { default_branch: 'main' };
  const expectBase = ({ log, outputs, summary }, sha) => {
    expect(log).toContain(`is commit ${sha}.`);
    expect(outputs).toMatchObject({ status: 'pass', failed: '1', regressed: '0' });
    expect(summary).not.toContain('**deleted**');
  };
  const expectNoBase = ({ outputs, summary }, reason) => {
    expect(outputs).toMatchObject({ status: 'fail', regressed: '1' });
    expect(summary).toMatch(/No base to compare with.*Every failure counts as new/);
    expect(summary).toContain(reason);
  };

  test.each([
    [
      'a test merge is its first parent',
      merge,
      main,
      { event: { pull_request: { ...event.pull_request, base: { sha: fork } } } },
    ],
    ["a pull request's own tip is where it left main", tip, fork, { event }],
    [
      'a merge queue is what the event names',
      merge,
      main,
      { eventName: 'merge_group', event: { merge_group: { base_sha: main } } },
    ],
    [
      'a push to main is the commit before',
      main,
      fork,
      { eventName: 'push', event: { before: fork, repository }, env: { GITHUB_REF: 'refs/heads/main' } },
    ],
    [
      'a push to a branch is where it left main',
      tip,
      fork,
      { eventName: 'push', event: { before: '0'.repeat(40), repository }, env: { GITHUB_REF: 'refs/heads/feature' } },
    ],
  ])('of %s', async (_, head, base, options) => {
    expectBase(await runAction(checkout(remote, head), { inputs: ONLY_NEW, ...options }), base);
  });

  test('is read from a full clone with no remote', async () => {
    expectBase(await runAction(remote, { event, inputs: ONLY_NEW }), main);
  });

  test('is completed from the remote in a partial clone, which stays as it was', async () => {
    const changed = pullRequest({ base: pin({ old: 1.9 }), head: pin({ old: SLOW }) });
    const workspace = folderWith();
    git(workspace, 'clone', '--filter=blob:none', pathToFileURL(changed.remote).href, '.');
    const before = snapshot(workspace);
    expectBase(await runAction(workspace, { event: changed.event, inputs: ONLY_NEW }), changed.main);
    expect(snapshot(workspace)).toEqual(before);
  });

  test('is found for a checkout in a subfolder', async () => {
    const workspace = folderWith();
    mkdirSync(join(workspace, 'my app'));
    checkout(remote, merge, join(workspace, 'my app'));
    const inputs = { ...ONLY_NEW, contracts: join(workspace, 'my app/contracts/') };
    expectBase(await runAction(workspace, { event, inputs }), main);
  });

  test('is fetched with the token when the checkout kept none, and the token is left nowhere', async () => {
    const [workspace, server] = [checkout(remote, merge), await serveGit(remote)];
    git(workspace, 'remote', 'set-url', 'origin', `${server}/acme/agent`);
    const before = snapshot(workspace);
    const run = await runAction(workspace, { event, inputs: ONLY_NEW, env: { GITHUB_SERVER_URL: server } });
    expectBase(run, main);
    expect(snapshot(workspace)).toEqual(before);
    for (const secret of [TOKEN, btoa(`x-access-token:${TOKEN}`)]) expect(JSON.stringify(run)).not.toContain(secret);
  });

  test("is not fetched with the token from a server that is not GitHub's", async () => {
    const workspace = checkout(remote, merge);
    git(workspace, 'remote', 'set-url', 'origin', `${await serveGit(remote)}/acme/agent`);
    const env = { GITHUB_SERVER_URL: (await startGitHub()).url };
    expectNoBase(await runAction(workspace, { event, inputs: ONLY_NEW, env }), '"git fetch" failed');
  });

  test.each([
    ['a scheduled run', 'no earlier commit', () => runOn(pull, { event: {} })],
    ['a first push', 'no earlier commit', () => runOn(pull, { eventName: 'push', event: { before: '0'.repeat(40) } })],
    ['a checkout of the base', 'the base itself', () => runAction(checkout(remote, main), { event, inputs: ONLY_NEW })],
    [
      'a folder with no repository',
      'not in a git repository',
      () =>
        runAction(join(contractWith({ parent: join(folderWith(), 'contracts'), stopAfter: SLOW }), '../..'), {
          event,
          inputs: ONLY_NEW,
        }),
    ],
  ])('is missing for %s, so every failure counts', async (_, reason, run) => {
    expectNoBase(await run(), reason);
  });

  test('cannot pass for the pull request under pull_request_target', async () => {
    const { outputs, summary } = await runAction(checkout(remote, main), { event, eventName: 'pull_request_target' });
    expect(outputs.status).toBe('error');
    expect(summary).toContain('has not checked out the pull request');
  });
});

describe('through a link', () => {
  test('the base is followed inside the repository', async () => {
    const base = (repository) => {
      pin({ old: SLOW }, 'data')(repository);
      symlinkSync('data', join(repository, 'contracts'));
    };
    expect((await runOn(pullRequest({ base }))).outputs).toMatchObject({ status: 'pass', failed: '1' });
  });

  test('files outside the repository are not taken for the base', async () => {
    const outside = contractWith({ stopAfter: SLOW });
    const base = (repository) => {
      pin({ good: QUICK })(repository);
      symlinkSync(outside, at(repository, 'linked'));
    };
    expect((await runOn(pullRequest({ base }))).outputs).toMatchObject({ status: 'fail', regressed: '1' });
  });
});

describe('with audio in Git LFS', () => {
  const audioOf = (repository) => join(at(repository, 'old'), 'audio/event.wav');
  const stored = new Map();
  const pinInLfs = (stopAfter) => (repository) => {
    pin({ old: stopAfter })(repository);
    const [audio, oid] = [readFileSync(audioOf(repository)), hashFile(audioOf(repository))];
    stored.set(stopAfter, audio);
    writeFileSync(
      audioOf(repository),
      `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${audio.length}\n`,
    );
  };
  const runPulled = ({ remote, merge, event }) => {
    const workspace = checkout(remote, merge);
    writeFileSync(audioOf(workspace), stored.get(SLOW));
    return runAction(workspace, { event, inputs: ONLY_NEW });
  };

  test('audio that has not changed serves the base too', async () => {
    expect((await runPulled(pullRequest({ base: pinInLfs(SLOW) }))).outputs).toMatchObject({
      status: 'pass',
      failed: '1',
    });
  });

  test('a base whose audio cannot be had excuses nothing', async () => {
    expect((await runPulled(pullRequest({ base: pinInLfs(QUICK), head: pinInLfs(SLOW) }))).outputs.status).toBe('fail');
  });

  test('a checkout that holds only pointers fails, and says so', async () => {
    const { outputs, summary } = await runOn(pullRequest({ base: pinInLfs(SLOW) }));
    expect(outputs.status).toBe('fail');
    expect(summary).toContain('Git LFS pointer');
  });
});
