import { paragraphs } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Channels } from '@hotato/core';
import { DEFAULT_MIN_FAILURES } from '@hotato/ladder';
import { renderTiers } from '@hotato/report';
import {
  approveExperiment,
  createExperiment,
  findLocalUser,
  proposeSettings,
  readExperiment,
  renderExperiment,
  renderProposed,
  renderTried,
  requireAgent,
  runExperiment,
  type StoredTrial,
  toExperimentJson,
  toProposedJson,
  toStoredTrialJson,
  withStore,
} from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { addChannelFlags, addRunStackFlag, type SourceFlags } from '../../flags/call.js';
import { addMinEvidenceFlag, addRuleFlags, type MinEvidenceFlags, type RuleFlags } from '../../flags/rules.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

const create: CommandDefinition<StoreFlags & RuleFlags & { readonly battery: string; readonly agent?: string }> = {
  name: 'fleet experiment create',
  summary: 'fix in advance the checks and rules that will judge a change',
  exitCodes: TASK_CODES,
  schema: 'fleet-experiment.schema.json',
  configure(command) {
    command
      .argument('<id>', 'what to call the experiment')
      .requiredOption(
        '--battery <path>',
        'the checks that will judge the change: labels, fixtures, contracts or a saved run',
      )
      .option('--agent <id>', 'the agent that will be changed');
    addStoreFlags(addRuleFlags(command, DEFAULT_MIN_FAILURES));
  },
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const { battery, agent, policy, minN: minFailures } = flags;
      const experiment = await createExperiment(store, id, {
        battery,
        agent,
        policy,
        minFailures,
        actor: findLocalUser(),
      });
      return toOutcome(
        { kind: 'fleet-experiment', ...toExperimentJson(experiment) },
        paragraphs(
          renderExperiment(experiment),
          `Next, change the agent, record the same calls again, and run: ${hotatoCommand(`fleet experiment run ${id} --before before --after after${store.flags}`)}`,
        ),
      );
    }),
};

interface RunFlags extends StoreFlags, Channels, MinEvidenceFlags {
  readonly before: string;
  readonly after: string;
  readonly scenarios?: string;
  readonly battery?: string;
}

const run: CommandDefinition<RunFlags> = {
  name: 'fleet experiment run',
  summary: "judge a change by an experiment's checks, and store the verdict",
  exitCodes: { 0: 'improved', 1: 'regressed or inconclusive', 2: 'refused, or bad input' },
  schema: 'fleet-experiment.schema.json',
  configure(command) {
    command
      .argument('<id>', 'the experiment')
      .requiredOption('--before <path>', 'fixtures, contracts or a saved run with its audio, from before the change')
      .requiredOption('--after <path>', 'the same checks from after the change, under the same names')
      .option('--scenarios <dir>', 'labels for the recordings in both folders')
      .option('--battery <path>', "where the experiment's checks are, if they have moved");
    addStoreFlags(addMinEvidenceFlag(addChannelFlags(command)));
  },
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const { experiment, ...tried } = await runExperiment(store, id, { ...flags, actor: findLocalUser() });
      return toOutcome(
        {
          kind: 'fleet-experiment-run',
          experiment_id: id,
          ...toStoredTrialJson(experiment.trials.at(-1) as StoredTrial),
        },
        paragraphs(renderTried(tried, experiment), renderTiers(tried.trial.findings, flags.minEvidence)),
        tried.trial.exitCode,
      );
    }),
};

const propose: CommandDefinition<StoreFlags & SourceFlags & { readonly agent?: string }> = {
  name: 'fleet experiment propose',
  summary: 'list up to six settings to try',
  exitCodes: { ...TASK_CODES, 0: 'done, even if there is nothing to try' },
  schema: 'fleet-experiment.schema.json',
  configure(command) {
    command
      .argument('<source>', 'a saved run, a folder of contracts or fixtures, or the JSON of "tune"')
      .option('--agent <id>', 'take the stack from this agent of the workspace');
    addStoreFlags(addRunStackFlag(command));
  },
  async run({ agent, stack, ...flags }, [source = '']) {
    const known =
      agent === undefined ? undefined : await withStore(storeFrom(flags), (store) => requireAgent(store, agent));
    const proposed = await proposeSettings(source, {
      stack: stack ?? (known?.stack === 'generic' ? undefined : known?.stack),
    });
    return toOutcome({ kind: 'fleet-experiment-propose', ...toProposedJson(proposed) }, renderProposed(proposed));
  },
};

const approve: CommandDefinition<StoreFlags & { readonly approver: string }> = {
  name: 'fleet experiment approve',
  summary: 'record who accepts a change that proved better; it deploys nothing',
  exitCodes: { 0: 'it was noted', 2: 'the latest trial showed no improvement, or bad input' },
  schema: 'fleet-experiment.schema.json',
  configure: (command) =>
    addStoreFlags(command.argument('<id>', 'the experiment').requiredOption('--approver <name>', 'who accepts it')),
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const experiment = await approveExperiment(store, id, flags.approver);
      return toOutcome(
        { kind: 'fleet-experiment', ...toExperimentJson(experiment) },
        paragraphs(renderExperiment(experiment), 'The approval is noted. Nothing was deployed.'),
      );
    }),
};

const show: CommandDefinition<StoreFlags> = {
  name: 'fleet experiment show',
  summary: "show an experiment's terms, and the verdict of each of its trials",
  exitCodes: TASK_CODES,
  schema: 'fleet-experiment.schema.json',
  configure: (command) => addStoreFlags(command.argument('<id>', 'the experiment')),
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const experiment = await readExperiment(store, id);
      return toOutcome({ kind: 'fleet-experiment', ...toExperimentJson(experiment) }, renderExperiment(experiment));
    }),
};

export const EXPERIMENT_COMMANDS: readonly CommandDefinition[] = [create, run, propose, approve, show];
