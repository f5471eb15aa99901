import { quoteCommand, table } from '@hotato/base';
import {
  listPinned,
  readWorkspaceStatus,
  renderStatus,
  requireAgent,
  toStatusJson,
  withStore,
} from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../../flags/store.js';

export const fleetStatus: CommandDefinition<StoreFlags> = {
  name: 'fleet status',
  summary: "count the workspace's calls, moments and contracts",
  exitCodes: TASK_CODES,
  schema: 'fleet-health.schema.json',
  configure: addStoreFlags,
  run: (flags) =>
    withStore(storeFrom(flags), async (store) => {
      const status = await readWorkspaceStatus(store);
      return toOutcome(
        { kind: 'fleet-status', workspace_id: store.workspace, ...toStatusJson(status) },
        renderStatus(store, status),
      );
    }),
};

export const fleetContractList: CommandDefinition<StoreFlags & { readonly agent?: string }> = {
  name: 'fleet contract list',
  summary: "list the contracts that were made from the workspace's moments",
  exitCodes: TASK_CODES,
  schema: 'fleet-contracts.schema.json',
  configure(command) {
    addStoreFlags(command.option('--agent <id>', 'only those of this agent'));
  },
  run: (flags) =>
    withStore(storeFrom(flags), async (store) => {
      if (flags.agent !== undefined) await requireAgent(store, flags.agent);
      const contracts = (await listPinned(store, flags.agent)).map((moment) => ({
        path: moment.contract,
        candidate_id: moment.id,
        call_id: moment.callId,
        agent_id: moment.agent,
        kind: moment.kind,
        expect: moment.contractDecision,
        label_changed: moment.decision !== moment.contractDecision,
      }));
      const rows = contracts.map(({ candidate_id, agent_id, expect, label_changed, path }) =>
        [candidate_id, agent_id, label_changed ? `${expect}, since relabelled` : expect, path].map(String),
      );
      return toOutcome(
        { kind: 'fleet-contract-list', workspace_id: store.workspace, contracts },
        rows.length > 0
          ? table([['Moment', 'Agent', 'Label', 'Written to'], ...rows]).join('\n')
          : `No moment has become a contract yet. ${quoteCommand(`fleet contract create --labelled${store.flags}`)} makes them.`,
      );
    }),
};
