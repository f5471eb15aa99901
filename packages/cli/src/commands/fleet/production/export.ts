import { once } from 'node:events';
import { oneLine, writeStream } from '@hotato/base';
import { exportWorkspace, withStore } from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';
import { addStoreFlags, storeFrom } from '../../../flags/store.js';
import { refuseExisting } from '../../../output/overwriting.js';
import { addDayFlags, addNameFlags, type FilterFlags } from './flags.js';

interface Flags extends FilterFlags {
  readonly out?: string;
  readonly force?: boolean;
  readonly includePersonal?: boolean;
}

export const fleetExport: CommandDefinition<Flags> = {
  name: 'fleet export',
  summary: "write the workspace's calls, moments and labels as JSON",
  exitCodes: TASK_CODES,
  schema: 'fleet-store.schema.json',
  configure(command) {
    command
      .option('--out <file>', 'write to this file, and not to standard output')
      .option('--force', 'replace that file')
      .option('--include-personal', "add file names, transcripts, notes, reviewers and contracts' paths");
    addStoreFlags(addDayFlags(addNameFlags(command, 'all')));
  },
  run(flags) {
    const { out, force, origin, agent, release, since, until, includePersonal } = flags;
    if (out !== undefined) refuseExisting([out], force);
    return withStore(storeFrom(flags), async (store) => {
      const pieces = exportWorkspace(store, { origin, agent, release, since, until, includePersonal });
      await (out === undefined ? print(pieces) : writeStream(out, pieces, 0o600));
      const outcome = toOutcome({ kind: 'fleet-export', path: out }, oneLine(`Wrote ${out}.`));
      return { ...outcome, isPrinted: out === undefined };
    });
  },
};

/** It stops when the reader has gone, as `head` does. */
async function print(pieces: AsyncIterable<string>): Promise<void> {
  const { stdout } = process;
  for await (const piece of pieces) {
    if (!stdout.writable) return;
    if (!stdout.write(piece) && !(await once(stdout, 'drain').catch(() => false))) return;
  }
}
