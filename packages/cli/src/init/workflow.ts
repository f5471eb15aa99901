// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are GitHub's expressions
import { join } from 'node:path';
import { shellWord } from '@hotato/base';
import type { Agent } from 'package-manager-detector';
import { nameConfig } from './config.js';
import { commandLine, type Installation } from './installation.js';
import { type Project, pathFrom } from './project.js';
import type { Runner } from './runner.js';

export const CONTRACTS = 'contracts';

/** GitHub's runners come with npm and Yarn 1. */
const MANAGER_SETUP: Partial<Record<Agent, string>> = {
  pnpm: 'npm install --global pnpm',
  'pnpm@6': 'npm install --global pnpm@6',
  'yarn@berry': 'npm install --global --force corepack',
  bun: 'npm install --global bun',
};

/** Each package of a monorepo gets its own. */
export function workflowPath({ root, folder }: Project): string {
  const suffix = folder === root ? '' : `-${pathFrom(root, folder).replace(/[^\p{L}\p{N}_]+/gu, '-')}`;
  return join(root, '.github', 'workflows', `hotato${suffix}.yml`);
}

export function workflowOf(project: Project, installation: Installation, runner: Runner, filter: string): string {
  const { Document }: typeof import('yaml') = require('yaml');
  const { root, folder } = project;
  const { action, manager, isLocked } = installation;
  const place = folder === root ? undefined : pathFrom(root, folder);
  const runIn = (where: string, run: string): object => ({
    run,
    'working-directory': where === root ? undefined : pathFrom(root, where),
  });
  const execute = (...args: string[]): object => runIn(folder, commandLine(installation, 'execute-local', ...args));
  const verify = action
    ? { uses: action, with: { contracts: pathFrom(root, join(folder, CONTRACTS)), 'comment-key': place } }
    : execute('hotato', 'contract', 'verify', CONTRACTS, '--step-summary', '"$GITHUB_STEP_SUMMARY"');
  const steps = [
    { uses: 'actions/checkout@v5', with: { 'persist-credentials': false } },
    {
      uses: 'actions/setup-node@v5',
      with: { 'node-version': Number.parseInt(process.versions.node, 10), 'package-manager-cache': false },
    },
    MANAGER_SETUP[manager] && { run: MANAGER_SETUP[manager] },
    runIn(installation.folder, commandLine(installation, isLocked ? 'frozen' : 'install')),
    {
      name: 'Run the voice tests',
      ...execute(...argumentsOf(runner, filter)),
      env: runner.hasVmModules ? { NODE_OPTIONS: '--experimental-vm-modules' } : undefined,
    },
    { name: 'Verify the contracts', if: '${{ !cancelled() }}', ...verify },
  ];
  const workflow = new Document({
    name: place ? `Voice tests (${place})` : 'Voice tests',
    on: ['pull_request', 'merge_group'],
    permissions: { contents: 'read', 'pull-requests': action && 'write' },
    concurrency: { group: '${{ github.workflow }}-${{ github.ref }}', 'cancel-in-progress': true },
    jobs: { voice: { 'runs-on': 'ubuntu-latest', 'timeout-minutes': 15, steps: steps.filter(Boolean) } },
  });
  const config = pathFrom(root, join(folder, nameConfig(project)));
  workflow.commentBefore = ` Contracts are scored as they were recorded. To replay them against your agent, fill in
 ${config}, and give the last step ${action ? `"config: ${config}"` : '--live'}.`;
  return workflow.toString({ lineWidth: 0 });
}

/** The project's other tests may need services, and its coverage thresholds need those tests. */
function argumentsOf({ name, config, configArgs }: Runner, filter: string): string[] {
  const noCoverage = name === 'jest' ? '--coverage=false' : '--coverage.enabled=false';
  return [
    ...(name === 'jest' ? [name] : [name, 'run']),
    filter,
    ...configArgs.map(shellWord),
    ...(/coverage/i.test(config) ? [noCoverage] : []),
  ];
}
