import { HotatoError } from '@hotato/base';
import type { StoreSettings } from '@hotato/workspace';
import { type Command, Option } from 'commander';

/** The flags that choose a workspace. */
export interface StoreFlags extends StoreSettings {
  readonly registry?: string;
}

export const addStoreFlags = (command: Command): Command =>
  command
    .optionsGroup('Workspace flags:')
    .option('--home <dir>', 'the folder that holds your workspaces (default: $HOTATO_FLEET_HOME, or ~/.hotato/fleet)')
    .addOption(new Option('--registry <dir>', 'the same as --home'))
    .option('-w, --workspace <id>', 'which workspace to use (default: "default")')
    .option('--database <url>', 'a PostgreSQL database in place of SQLite (default: $HOTATO_DATABASE_URL)')
    .optionsGroup('');

export function storeFrom({ home, registry, workspace, database }: StoreFlags): StoreSettings {
  if (home !== undefined && registry !== undefined)
    throw new HotatoError('mode_conflict', '--home and --registry are two names for one flag. Give only one.');
  return { home: home ?? registry, workspace, database };
}
