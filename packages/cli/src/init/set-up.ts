import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadCall } from '@hotato/api';
import { HotatoError, packageFile, readBytes, withFile, writeFile, writeJson } from '@hotato/base';
import { createContract } from '@hotato/contracts';
import type { Stack } from '@hotato/core';
import { nameConfig, renderConfig } from './config.js';
import { firstTest } from './first-test.js';
import { CONTRACTS, hasOwnContracts } from './folders.js';
import { isIgnored } from './git.js';
import { ignoreRulesFor } from './ignore-rules.js';
import { detectInstallation, type Installation } from './installation.js';
import { createUnlessPresent, type FileChange, writeOwnFile } from './own-file.js';
import { findUp, type Project, projectIn, textIn } from './project.js';
import { remainingSteps } from './remaining.js';
import { detectRunner, listTests, type Runner, type RunnerName } from './runner.js';
import { detectStack } from './stack.js';
import { lacksTestScript, testScriptFor, withTestScript } from './test-script.js';
import { renderWorkflow, workflowPath } from './workflow.js';

export interface Wishes {
  readonly out?: string;
  readonly stack?: Stack;
  readonly runner?: RunnerName;
  readonly force?: boolean;
}

interface SetUp {
  readonly folder: string;
  readonly runner: RunnerName;
  readonly stack: Stack;
  readonly installation: Installation;
  readonly changes: readonly FileChange[];
  readonly remaining: readonly string[];
}

export async function setUp(wishes: Wishes): Promise<SetUp> {
  const folder = chooseProjectFolder(wishes.out);
  const project = projectIn(folder);
  const runner = detectRunner(project, wishes.runner);
  const stack = wishes.stack ?? detectStack(project);
  const installation = await detectInstallation(project);
  const test = firstTest(project, runner, listTests(project, runner) ?? [], stack);
  const ignored = readIgnoreFile(join(folder, '.gitignore'));

  const changes = [
    ...addTestScript(project, runner),
    writeOwnFile(test.path, test.source, wishes.force),
    writeOwnFile(join(folder, nameConfig(project)), renderConfig(project, installation), wishes.force),
    addFirstContract(folder, stack),
    writeOwnFile(workflowPath(project), renderWorkflow(project, installation, runner, test.filter), wishes.force),
    extendIgnoreFile(project, ignored),
  ];
  const remaining = remainingSteps(project, installation, detectRunner(projectIn(folder), runner.name), test.path);
  return { folder, runner: runner.name, stack, installation, changes, remaining };
}

/** The folder that was named, or else the package that the user is in. */
export function chooseProjectFolder(out: string | undefined): string {
  if (out === undefined) {
    const manifest = findUp(projectIn(process.cwd()), ['package.json']);
    return manifest ? dirname(manifest) : process.cwd();
  }
  return withFile('write', out, () => {
    mkdirSync(out, { recursive: true });
    return realpathSync(out);
  });
}

function addTestScript({ folder, manifest }: Project, runner: Runner): FileChange[] {
  if (!lacksTestScript(manifest, runner)) return [];
  const path = join(folder, 'package.json');
  const starter = { private: true, type: 'module', scripts: { test: testScriptFor(runner) } };
  if (!existsSync(path)) return [createUnlessPresent(path, () => writeJson(path, starter))];
  writeFile(path, withTestScript(textIn(path), runner));
  return [{ path, action: 'extended' }];
}

/** With a contract there from the start, the gate need not be told to skip an empty folder, so deleting them all fails it. */
function addFirstContract(folder: string, stack: Stack): FileChange {
  const parent = join(folder, CONTRACTS);
  if (hasOwnContracts(folder)) return { path: parent, action: 'kept' };
  const id = 'sample-interruption';
  const call = loadCall(packageFile('corpus/barge-in/audio/hard-interruption.example.wav'), { stack });
  return createUnlessPresent(join(parent, `${id}.hotato`), (path) =>
    createContract(path, call, { id, label: { expect: 'yield', at: 2 }, clip: true, preSec: 2, postSec: 6 }),
  );
}

/** git cannot read UTF-16, so its rules would keep no call out, and rules added in UTF-8 would garble the file. */
function readIgnoreFile(path: string): string {
  if (!existsSync(path) || !readBytes(path).includes(0)) return textIn(path);
  throw new HotatoError(
    'invalid_file',
    `${path} is saved as UTF-16, which git cannot read. Save it as UTF-8, and run this again.`,
  );
}

function extendIgnoreFile({ folder }: Project, text: string): FileChange {
  const path = join(folder, '.gitignore');
  const rules = ignoreRulesFor(text, { hidesModules: isIgnored(folder, 'node_modules/') });
  if (rules === '') return { path, action: 'kept' };
  const action = existsSync(path) ? 'extended' : 'created';
  withFile('write', path, () => appendFileSync(path, rules));
  return { path, action };
}
