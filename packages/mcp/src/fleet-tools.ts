import { INCIDENT_KINDS, SEVERITIES, STACKS } from '@hotato/core';
import { int, enum as oneOf } from 'zod';
import { CHANNELS, MIN_EVIDENCE, optional, text } from './parameters.js';
import type { Tool } from './tool.js';

/** There is none for the home or the database: whoever starts the server chooses those, in its environment. */
const WORKSPACE: Tool['parameters'] = {
  workspace_id: optional('--workspace', text(), 'The workspace. The default is default.'),
};
const AGENT: Tool['parameters'] = { agent_id: optional('--agent', text(), "Only this agent's.") };
const EXPERIMENT: Tool['parameters'] = {
  experiment_id: { type: text().describe('An experiment that a person made with "fleet experiment create".') },
};

const fleetStatus: Tool = {
  name: 'fleet_status',
  title: "Count a workspace's calls",
  description:
    "Counts the team workspace's calls, moments and contracts, with real, live-test and mock calls apart. An unscored call is not a healthy one.",
  annotations: { readOnlyHint: true },
  command: 'fleet status',
  parameters: WORKSPACE,
};

const candidateList: Tool = {
  name: 'candidate_list',
  title: 'List the moments that wait for a label',
  description:
    "Lists the workspace's unreviewed moments, worst first. Each is only a candidate: a person must listen to it and label it, which no tool does.",
  annotations: { readOnlyHint: true },
  command: 'fleet review',
  listName: 'candidates',
  parameters: {
    ...WORKSPACE,
    ...AGENT,
    release: optional('--release', text(), "Only this release's."),
    kind: optional('--kind', oneOf(INCIDENT_KINDS), 'Only this kind.'),
    severity: optional('--severity', oneOf(SEVERITIES), 'Only this severe.'),
    limit: optional('--limit', int().min(1).max(100), 'How many to list. The default is 5.'),
    after: optional('--after', text(), 'The cursor of the last moment that was listed, to go on from there.'),
  },
};

const contractList: Tool = {
  name: 'contract_list',
  title: "List a workspace's contracts",
  description:
    'Lists the contracts that were made from labelled moments, and where each was written. It checks none of them: contract_verify does.',
  annotations: { readOnlyHint: true },
  command: 'fleet contract list',
  parameters: { ...WORKSPACE, ...AGENT },
};

const trialExplain: Tool = {
  name: 'trial_explain',
  title: "Explain an experiment's trials",
  description:
    "Gives an experiment's frozen terms, and each of its trials with its verdict, its reason, any refusal and any approval. The exit_code is 0 whatever the verdicts were, so read them.",
  annotations: { readOnlyHint: true },
  command: 'fleet experiment show',
  parameters: { ...EXPERIMENT, ...WORKSPACE },
};

const artifactVerify: Tool = {
  name: 'artifact_verify',
  title: 'Check a saved run against its hashes',
  description:
    "Checks that no file has changed in a folder that a conversation test saved with --out. That says nothing of whether the test passed. For a contract's seal, use contract_verify.",
  annotations: { readOnlyHint: true },
  command: 'conversation verify',
  parameters: { dir: { type: text().describe('The path of the folder.') } },
};

const experimentPropose: Tool = {
  name: 'experiment_propose',
  title: 'Propose settings to try',
  description:
    'Lists up to six settings to try against the failures of a run. It changes no agent, and proves nothing.',
  annotations: { readOnlyHint: true },
  command: 'fleet experiment propose',
  parameters: {
    source: {
      type: text().describe('The path of a saved run, of a folder of contracts or fixtures, or of the JSON of "tune".'),
    },
    stack: optional('--stack', oneOf(STACKS), 'The platform whose settings to propose.'),
    agent_id: optional('--agent', text(), 'An agent of the workspace, to take the stack from.'),
    ...WORKSPACE,
  },
};

const experimentRun: Tool = {
  name: 'experiment_run',
  title: 'Put a change on trial',
  description:
    "Scores recordings from before and after a change against an experiment's frozen battery, and keeps the verdict in the workspace for good. It calls no agent, and approves and deploys nothing. The exit_code is 0 only if the change is an improvement.",
  annotations: { destructiveHint: false },
  command: 'fleet experiment run',
  parameters: {
    ...EXPERIMENT,
    before: {
      flag: '--before',
      type: text().describe('The path of fixtures, contracts or a saved run with its audio, from before the change.'),
    },
    after: { flag: '--after', type: text().describe('The path of the same from after it, under the same names.') },
    scenarios: optional('--scenarios', text(), 'The path of a folder of labels for the recordings in both.'),
    ...CHANNELS,
    ...MIN_EVIDENCE,
    ...WORKSPACE,
  },
};

const cloneCleanup: Tool = {
  name: 'clone_cleanup',
  title: 'Name the staging copy to delete',
  description:
    'Says which staging copy of an agent a person should delete once an experiment is over, and which original to keep. It deletes nothing, and opens no connection.',
  annotations: { readOnlyHint: true },
  command: 'fleet experiment cleanup',
  parameters: {
    receipt: { type: text().describe('The path of what "apply --clone --yes --format json" printed.') },
  },
};

export const FLEET_TOOLS: readonly Tool[] = [
  fleetStatus,
  candidateList,
  contractList,
  trialExplain,
  artifactVerify,
  experimentPropose,
  experimentRun,
  cloneCleanup,
];
