import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { HotatoError, shellWord } from '@hotato/base';
import { checkStoreId } from './names.js';

/** Which store, and which workspace in it. What is left out comes from the environment, or is the default. */
export interface StoreSettings {
  readonly home?: string;
  readonly workspace?: string;
  /** The URL of a PostgreSQL database. Without one the store is a SQLite file in `home`, and null ensures that. */
  readonly database?: string | null;
}

interface ResolvedSettings {
  readonly database?: string;
  readonly home: string;
  readonly workspace: string;
}

export function resolveSettings(settings: StoreSettings): ResolvedSettings {
  const { home = process.env.HOTATO_FLEET_HOME || join(homedir(), '.hotato', 'fleet'), workspace = 'default' } =
    settings;
  const database =
    settings.database === null ? undefined : (settings.database ?? (process.env.HOTATO_DATABASE_URL || undefined));
  if (home === '')
    throw new HotatoError('missing_input', "The store's folder is empty. Check any variable that should hold it.");
  if (/^[a-z][\w+]+:\/\//i.test(home))
    throw new HotatoError(
      'usage_error',
      "The store's folder is a URL. Give a folder to --home, and a database's URL to --database.",
    );
  if (database !== undefined) checkUrl(database);
  // No shell expands the tilde in --home=~/x, or in a file of variables.
  const expanded = home.replace(/^~(?=$|[\\/])/, () => homedir());
  return { home: resolve(expanded), database, workspace: checkStoreId('a workspace', workspace) };
}

/** The message never quotes it. An @ past the host shows that a password's own / ? or # was taken for its end. */
function checkUrl(url: string): void {
  if (url === '')
    throw new HotatoError('missing_input', "The database's URL is empty. Set the variable that should hold it.");
  if (/^postgres(ql)?:\/\/[^/?#]*([/?#][^@]*)?$/.test(url) && URL.canParse(url)) return;
  throw new HotatoError(
    'usage_error',
    'The database must be the URL of a PostgreSQL server. That starts with "postgres:", and has any / ? # or @ of its password percent-encoded. For SQLite, give no URL.',
  );
}

/** What a printed command needs to reach the same workspace. */
export const toStoreFlags = ({ home, workspace, database }: StoreSettings): string =>
  [
    home === undefined ? '' : ` --home ${shellWord(home)}`,
    workspace === undefined || workspace === 'default' ? '' : ` -w ${workspace}`,
    database ? ` --database ${spellUrl(database)}` : '',
  ].join('');

/** The variable stands for it only if it holds it: otherwise it is empty, or leads to another database. */
function spellUrl(database: string): string {
  if (database === process.env.HOTATO_DATABASE_URL) return '"$HOTATO_DATABASE_URL"';
  const url = Object.assign(new URL(database), { password: '' });
  for (const name of ['password', 'sslpassword']) if (url.searchParams.has(name)) url.searchParams.delete(name);
  return shellWord(url.href);
}
