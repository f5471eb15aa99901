import { paragraphs, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { STACKS, type Stack } from '@hotato/core';
import { type Agent, addAgent, checkStoreId, findLocalUser, listAgents, withStore } from '@hotato/workspace';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

const toAgentJson = ({ id, stack, createdAt }: Agent): object => ({ agent_id: id, stack, created_at: createdAt });

const SENTENCES = {
  added: ({ id, stack }: Agent) => `Added the agent "${id}", on the stack ${stack}`,
  changed: ({ id, stack }: Agent) => `The agent "${id}" is now on the stack ${stack}`,
  unchanged: ({ id, stack }: Agent) => `The agent "${id}" is there already, on the stack ${stack}`,
};

export const fleetAgentAdd: CommandDefinition<StoreFlags & { readonly agentId: string; readonly stack?: Stack }> = {
  name: 'fleet agent add',
  summary: 'add an agent to the workspace, or change its stack',
  exitCodes: TASK_CODES,
  schema: 'fleet-store.schema.json',
  configure(command) {
    command
      .requiredOption('--agent-id <id>', 'a name of your choice, such as support-line')
      .addOption(new Option('--stack <name>', 'the platform to give advice for (default: generic)').choices(STACKS));
    addStoreFlags(command);
  },
  run(flags) {
    const id = checkStoreId('an agent', flags.agentId);
    return withStore({ ...storeFrom(flags), create: 'unless-misspelt' }, async (store) => {
      const { outcome, ...agent } = await addAgent(store, { id, stack: flags.stack }, findLocalUser());
      return toOutcome(
        { kind: 'fleet-agent-add', workspace_id: store.workspace, ...toAgentJson(agent), outcome },
        paragraphs(
          `${SENTENCES[outcome](agent)}, in the workspace "${store.workspace}".`,
          `Next, give it a folder of calls: ${hotatoCommand(`fleet ingest --agent ${id} calls${store.flags}`)}`,
        ),
      );
    });
  },
};

export const fleetAgentList: CommandDefinition<StoreFlags> = {
  name: 'fleet agent list',
  summary: "list the workspace's agents",
  exitCodes: TASK_CODES,
  schema: 'fleet-store.schema.json',
  configure: addStoreFlags,
  run: (flags) =>
    withStore(storeFrom(flags), async (store) => {
      const agents = await listAgents(store);
      const rows = agents.map(({ id, stack, createdAt }) => [id, stack, createdAt.slice(0, 10)]);
      return toOutcome(
        { kind: 'fleet-agent-list', workspace_id: store.workspace, agents: agents.map(toAgentJson) },
        rows.length > 0
          ? table([['Agent', 'Stack', 'Added'], ...rows]).join('\n')
          : `The workspace "${store.workspace}" has no agents. Add one: ${hotatoCommand(`fleet agent add --agent-id my-agent${store.flags}`)}`,
      );
    }),
};
