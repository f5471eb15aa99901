import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { contractWith } from '../support/contracts.js';
import { git } from '../support/git.js';
import { addFiles, fixtureFiles, folderWith, hotato, hotatoJson } from '../support/index.js';
import { projectWith, shell } from '../support/project.js';
import { screen } from '../support/screen.js';

const MANIFEST = { devDependencies: { hotato: '0.1.0' } };
const read = (...path) => readFileSync(join(...path), 'utf8');
const first = (jobs) => Object.values(jobs)[0];

/** Reads each system's file as that system does: the lines that it runs, and the JUnit that it takes after a failure too. */
const SYSTEMS = {
  github(text) {
    const { steps } = first(parse(text).jobs);
    return [steps.flatMap(({ run }) => run ?? []), steps.find((step) => step.if?.includes('!cancelled()')).with.path];
  },
  gitlab(text) {
    const { script, artifacts } = first(parse(text));
    return [script, artifacts.when === 'always' && artifacts.reports.junit];
  },
  azure(text) {
    const { steps } = first(parse(text).jobs);
    const publish = steps.find(({ condition }) => condition === 'succeededOrFailed()');
    return [steps.flatMap(({ bash }) => bash ?? []), publish.inputs.testResultsFiles];
  },
  circleci(text) {
    const { steps } = first(parse(text).jobs);
    return [
      steps.flatMap(({ run }) => run?.command ?? run ?? []),
      `${steps.at(-1).store_test_results.path}/hotato.xml`,
    ];
  },
  jenkins(text) {
    const unescaped = (pattern) => pattern.exec(text)[1].replace(/\\(.)/g, '$1');
    return [
      unescaped(/sh '''\n(.*)\n *'''/s)
        .split('\n')
        .map((line) => line.trim()),
      unescaped(/always \{ junit '(.*)' \}/),
    ];
  },
};

async function initCi(system, cwd, flags = '') {
  const { json } = await hotatoJson(`init ci --system ${system}${flags}`, cwd);
  return { ...json, text: read(cwd, json.files[0].path) };
}

function bare(files) {
  const cwd = folderWith(files);
  git(cwd, 'init');
  return cwd;
}

/** Stands in for npm, whose install would need a registry, and for npx, which takes a second to start. */
const PACKAGE_MANAGER = 'npm() { test "$*" = ci && test -f package-lock.json; }; npx() { "$BINS/$@"; }';

test.skipIf(process.platform === 'win32')(
  'every pipeline has the same lines, which pass, fail and write JUnit, in a package of a monorepo',
  async () => {
    const root = projectWith({ 'package-lock.json': {}, 'package.json': {}, "apps/dana's bot/package.json": MANIFEST });
    const app = join(root, "apps/dana's bot");
    const jobs = {};
    for (const [system, readJob] of Object.entries(SYSTEMS)) jobs[system] = readJob((await initCi(system, app)).text);
    const { jenkins, ...others } = jobs;
    const [lines, junit] = jobs.gitlab;
    for (const job of [...Object.values(others), [jenkins[0].slice(-lines.length), jenkins[1]]])
      expect(job).toEqual([lines, junit]);

    const run = async (script) => {
      rmSync(join(root, junit), { force: true });
      const env = { BINS: join(root, 'node_modules/.bin'), TMPDIR: root };
      const { status } = await shell(['set -e', PACKAGE_MANAGER, ...script].join('\n'), root, env);
      const counts = read(root, junit).match(/(?<=<testsuites [^>]*(?:tests|failures)=")\d+/g);
      return [status, ...counts.map(Number)];
    };
    expect((await run(lines))[0], 'with no contracts').toBe(2);
    contractWith({ parent: join(app, 'contracts') });
    expect(await run(jenkins[0]), "after Jenkins's own first lines").toEqual([0, 1, 0]);
    cpSync(join(folderWith(fixtureFiles(null)), 'own'), join(app, 'fixtures'), { recursive: true });
    expect(await run(lines)).toEqual([1, 2, 1]);
  },
);

test.each([
  ['pnpm-lock.yaml', ['npm install --global pnpm', 'pnpm i --frozen-lockfile', 'pnpm exec hotato prove']],
  ['yarn.lock', ['yarn install --frozen-lockfile', 'yarn exec hotato -- prove']],
  ['bun.lock', ['npm install --global bun', 'bun install --frozen-lockfile', 'bun x hotato prove']],
])('with %s it installs and runs by that manager, and fixtures that are there may not go', async (lockfile, wanted) => {
  const cwd = bare({ 'package.json': MANIFEST, [lockfile]: '', 'fixtures/scenarios/a.json': {} });
  const [lines] = SYSTEMS.gitlab((await initCi('gitlab', cwd)).text);
  expect(lines.map((line) => line.split(' --contracts contracts --fixtures fixtures ')[0])).toEqual(wanted);
});

test('a pipeline of your own is kept even with --force, and the job to add is shown', async () => {
  const cwd = bare({ 'package.json': MANIFEST, '.gitlab-ci.yml': 'build: { script: make }\n' });
  const shown = screen(await hotato('init ci --system gitlab --force', cwd));
  expect(shown.replace(/node:\d+/, 'node:N')).toMatchInlineSnapshot(`
    ".gitlab-ci.yml is there already, and was left as it is. Add this job to it, with one of your stages if you have none named "test":

      voice:
        image: node:N
        script:
          - npm i
          - npx hotato prove --contracts contracts $(test -d fixtures/scenarios && echo --fixtures fixtures) --junit hotato-output/junit/hotato.xml
        artifacts:
          when: always
          reports:
            junit: hotato-output/junit/hotato.xml

    Left to do:
      1. The job fails until there is a contract. Give a recording to "npx hotato autopsy", and pin a bad moment.
      2. Commit .gitlab-ci.yml, and turn on "Pipelines must succeed" for merge requests.
    [exit 0]"
  `);
  expect(read(cwd, '.gitlab-ci.yml')).toBe('build: { script: make }\n');
});

test('an edit to its own pipeline is kept, unless --force is given', async () => {
  const cwd = bare({ 'package.json': MANIFEST });
  const { text } = await initCi('jenkins', cwd);
  expect(await initCi('jenkins', cwd)).toMatchObject({ files: [{ action: 'kept' }], to_add: null });
  addFiles(cwd, { Jenkinsfile: `${text}// edited\n` });
  expect(await initCi('jenkins', cwd)).toMatchObject({ text: `${text}// edited\n`, to_add: text.replace(/.*\n/, '') });
  expect(await initCi('jenkins', cwd, ' --force')).toMatchObject({ files: [{ action: 'replaced' }], text });
});

test('init --force replaces the files that init wrote, and no others', async () => {
  const cwd = bare({ 'package.json': MANIFEST, 'hotato.config.ts': '// mine' });
  await hotato('init', cwd);
  const [workflow, testFile] = ['.github/workflows/hotato.yml', 'test/hotato.test.js'];
  const written = read(cwd, workflow);
  addFiles(cwd, { [workflow]: `${written}# edited\n`, [testFile]: '// rewritten' });
  const { files } = (await hotatoJson('init starter --force', cwd)).json;
  expect(files.filter(({ action }) => action !== 'kept')).toEqual([{ path: workflow, action: 'replaced' }]);
  expect([workflow, testFile, 'hotato.config.ts'].map((path) => read(cwd, path))).toEqual([
    written,
    '// rewritten',
    '// mine',
  ]);
});
