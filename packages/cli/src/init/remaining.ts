import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '@hotato/base';
import { isConfigOutsideRootDir, nameConfig } from './config.js';
import { CONTRACTS, DEMO_CONTRACT } from './folders.js';
import { isIgnored, trackedDespite } from './git.js';
import { IGNORE_RULES } from './ignore-rules.js';
import { type Installation, spellForManager } from './installation.js';
import { findDependency, type Project, pathFrom } from './project.js';
import { listTests, type Runner } from './runner.js';

/** What the user has still to do, once the files are written. First comes what stands in the way of a green run. */
export function remainingSteps(project: Project, installation: Installation, runner: Runner, test: string): string[] {
  const { folder } = project;
  const { name, isDeclared, script } = runner;
  const add = (what: string): string => spellForManager(installation, 'add', '-D', what);
  const execute = (program: string, ...args: string[]): string =>
    spellForManager(installation, 'execute-local', program, ...args);
  const isUnseen = listTests(project, runner)?.includes(test) === false;
  const tracked = trackedDespite(folder, IGNORE_RULES);
  const steps = [
    ...listGateSteps(project, installation),
    !isDeclared && `Install the test runner: ${add(name)}`,
    isUnseen &&
      `The ${name} config does not cover ${pathFrom(folder, test)}. Move the file, or add it to ${name === 'jest' ? 'testMatch' : 'include'}.`,
    isIgnored(folder, `${CONTRACTS}/any.hotato/audio/event.wav`) &&
      `Another ignore rule keeps contracts out of git. Find it with: git check-ignore -v ${CONTRACTS}/any.hotato/audio/event.wav`,
    tracked.length > 0 &&
      `git already tracks ${counted(tracked.length, 'file')} that the new rules cover, such as ${tracked[0]}. Take any customer's call out with "git rm --cached"; it stays in the history.`,
    isConfigOutsideRootDir(project) &&
      `${nameConfig(project)} lies outside the "rootDir" of tsconfig.json, so tsc would refuse it. Add it to "exclude" there.`,
    `Run the test: ${script ? spellForManager(installation, 'run', script) : execute(name, ...(name === 'vitest' ? ['run'] : []))}`,
    `So far only sample calls are checked. Put your agent's address in ${nameConfig(project)}, and call it: ${execute('hotato', 'run', '--suite', 'barge-in', '--live')}`,
    `Give one of your recordings to "${execute('hotato', 'autopsy')}", and pin a bad moment.`,
    `Replay the contracts against your agent: ${execute('hotato', 'contract', 'verify', CONTRACTS, '--live')}`,
    configAdvice(runner),
    'Commit these files, and make the "voice" job a required check.',
  ];
  return steps.filter((step) => typeof step === 'string');
}

/** What would fail the gate on any CI system. */
export function listGateSteps(project: Project, installation: Installation): string[] {
  const { outOfReach } = installation;
  return [
    !findDependency(project, 'hotato') &&
      `Install hotato here: give its git URL or a tarball to "${spellForManager(installation, 'add', '-D')}".`,
    outOfReach &&
      `CI cannot install hotato from ${outOfReach}, which a clone will not have. Install it from its git URL, or from a tarball that you commit.`,
    existsSync(join(project.folder, DEMO_CONTRACT)) &&
      `Delete ${DEMO_CONTRACT}, which is the demo's and fails on purpose.`,
  ].filter((step) => typeof step === 'string');
}

function configAdvice({ name, config }: Runner): string | undefined {
  if (config.includes('hotato')) return undefined;
  const jest = /\bpreset\b/.test(config) ? "setupFilesAfterEnv: ['hotato/jest']" : "preset: 'hotato'";
  const setting = name === 'jest' ? jest : "plugins: [hotato()], from 'hotato/vitest/plugin',";
  return `To have the matchers in every test without an import, add ${setting} to the ${name} config.`;
}
