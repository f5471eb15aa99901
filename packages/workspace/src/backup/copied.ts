import type { Store } from '../store/index.js';
import type { AudioKey } from './copy-audio.js';

/** What a backup holds, or a restore brought back. */
export interface Copied {
  readonly workspaces: readonly string[];
  readonly calls: number;
  readonly audioFiles: number;
  /** The paths of audio that a call names, and that is missing or damaged where it was to be copied from. */
  readonly lostAudio: readonly string[];
}

export async function describeCopy(
  { db }: Store,
  named: readonly AudioKey[],
  lostAudio: readonly string[],
): Promise<Copied> {
  const workspaces = await db.selectFrom('workspaces').select('id').orderBy('id').execute();
  const { calls } = await db
    .selectFrom('calls')
    .select(({ fn }) => fn.countAll<number>().as('calls'))
    .executeTakeFirstOrThrow();
  return { workspaces: workspaces.map(({ id }) => id), calls, audioFiles: named.length - lostAudio.length, lostAudio };
}
