// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are GitHub's expressions
import { join } from 'node:path';
import { shellWord } from '@hotato/base';
import { nameConfig } from './config.js';
import { CONTRACTS } from './folders.js';
import { type Installation, MANAGER_SETUP, spellForManager } from './installation.js';
import { type Project, pathFrom } from './project.js';
import type { Runner } from './runner.js';

export const workflowPath = ({ root, suffix }: Project): string =>
  join(root, '.github', 'workflows', `hotato${suffix}.yml`);

export const listSetUpSteps = (): object[] => [
  { uses: 'actions/checkout@v5', with: { 'persist-credentials': false } },
  {
    uses: 'actions/setup-node@v5',
    with: { 'node-version': Number.parseInt(process.versions.node, 10), 'package-manager-cache': false },
  },
];

export const toWorkflow = (
  name: string,
  job: string,
  steps: readonly unknown[],
  { canComment = false } = {},
): object => ({
  name,
  on: ['pull_request', 'merge_group'],
  permissions: { contents: 'read', 'pull-requests': canComment ? 'write' : undefined },
  concurrency: { group: '${{ github.workflow }}-${{ github.ref }}', 'cancel-in-progress': true },
  jobs: { [job]: { 'runs-on': 'ubuntu-latest', 'timeout-minutes': 15, steps } },
});

export function renderWorkflow(project: Project, installation: Installation, runner: Runner, filter: string): string {
  const { Document }: typeof import('yaml') = require('yaml');
  const { root, folder } = project;
  const { action, manager, isLocked } = installation;
  const place = folder === root ? undefined : pathFrom(root, folder);
  const runIn = (where: string, run: string): object => ({
    run,
    'working-directory': where === root ? undefined : pathFrom(root, where),
  });
  const execute = (...args: string[]): object => runIn(folder, spellForManager(installation, 'execute-local', ...args));
  const verify = action
    ? { uses: action, with: { contracts: pathFrom(root, join(folder, CONTRACTS)), 'comment-key': place } }
    : execute('hotato', 'contract', 'verify', CONTRACTS, '--step-summary', '"$GITHUB_STEP_SUMMARY"');
  const steps = [
    ...listSetUpSteps(),
    MANAGER_SETUP[manager] && { run: MANAGER_SETUP[manager] },
    runIn(installation.folder, spellForManager(installation, isLocked ? 'frozen' : 'install')),
    {
      name: 'Run the voice tests',
      ...execute(...listTestArguments(runner, filter)),
      env: runner.hasVmModules ? { NODE_OPTIONS: '--experimental-vm-modules' } : undefined,
    },
    { name: 'Verify the contracts', if: '${{ !cancelled() }}', ...verify },
  ];
  const name = place ? `Voice tests (${place})` : 'Voice tests';
  const workflow = new Document(toWorkflow(name, 'voice', steps.filter(Boolean), { canComment: action !== undefined }));
  const config = pathFrom(root, join(folder, nameConfig(project)));
  workflow.commentBefore = ` Contracts are scored as they were recorded. To replay them against your agent, fill in
 ${config}, and give the last step ${action ? `"config: ${config}"` : '--live'}.`;
  return workflow.toString({ lineWidth: 0 });
}

/** The project's other tests may need services, and its coverage thresholds need those tests. */
function listTestArguments({ name, config, configArgs }: Runner, filter: string): string[] {
  const noCoverage = name === 'jest' ? '--coverage=false' : '--coverage.enabled=false';
  return [
    ...(name === 'jest' ? [name] : [name, 'run']),
    filter,
    ...configArgs.map(shellWord),
    ...(/coverage/i.test(config) ? [noCoverage] : []),
  ];
}
