import { oneLine, paragraphs } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { audioFolder, withStore } from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

export const fleetInit: CommandDefinition<StoreFlags> = {
  name: 'fleet init',
  summary: 'start a workspace, or check that it can be opened',
  exitCodes: TASK_CODES,
  schema: 'fleet-store.schema.json',
  configure: addStoreFlags,
  run: (flags) =>
    withStore({ ...storeFrom(flags), create: true }, async (store) =>
      toOutcome(
        { kind: 'fleet-init', workspace_id: store.workspace, home: store.home, database: store.engine },
        paragraphs(
          oneLine(`The workspace "${store.workspace}" is ready in ${store.location}.`),
          oneLine(`Its audio is kept in ${audioFolder(store)}.`),
          `Next, give it a folder of your agent's calls: ${hotatoCommand(`fleet ingest --agent my-agent calls${store.flags}`)}`,
        ),
      ),
    ),
};
