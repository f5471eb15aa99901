import { counted, HotatoError, oneLine, paragraphs, reportProgress, section, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { backUp, type Copied, findLocalUser, restore, type StoreSettings, toStoreFlags } from '@hotato/workspace';
import { type CommandDefinition, type Outcome, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

const EXIT_CODES = { 0: 'done', 1: 'done, but some audio is missing or damaged', 2: 'bad input' };
const MOST_LISTED = 5;

export const fleetBackup: CommandDefinition<StoreFlags> = {
  name: 'fleet backup',
  summary: 'back up every workspace, with its audio, even while it is in use',
  exitCodes: EXIT_CODES,
  schema: 'fleet-store.schema.json',
  configure: (command) => addStoreFlags(command).argument('<folder>', 'a new folder for the backup'),
  async run(flags, [folder = '']) {
    reportProgress('Backing up', { willBlock: true });
    const copied = await backUp(wholeStoreFrom(flags), folder);
    const next = `It holds callers' voices, and no token. To bring it back as a new store, run: ${hotatoCommand(`fleet restore ${shellPath(folder)} --home restored`)}`;
    return toCopyOutcome('fleet-backup', folder, copied, `Saved ${describeCopied(copied)} in ${folder}`, next);
  },
};

export const fleetRestore: CommandDefinition<StoreFlags> = {
  name: 'fleet restore',
  summary: 'fill an empty store, on either database, from a backup',
  exitCodes: EXIT_CODES,
  schema: 'fleet-store.schema.json',
  configure: (command) => addStoreFlags(command).argument('<folder>', 'what "fleet backup" made'),
  async run(flags, [folder = '']) {
    reportProgress('Restoring', { willBlock: true });
    const copied = await restore(folder, wholeStoreFrom(flags), findLocalUser());
    const workspace = copied.workspaces.includes('default') ? undefined : copied.workspaces[0];
    const next = paragraphs(
      'A call that was deleted or redacted after this backup was made is back as it was. Do that again.',
      `To see it, run: ${hotatoCommand(`serve${toStoreFlags({ ...storeFrom(flags), workspace })}`)}`,
    );
    return toCopyOutcome('fleet-restore', folder, copied, `Restored ${describeCopied(copied)} from ${folder}`, next);
  },
};

function wholeStoreFrom(flags: StoreFlags): StoreSettings {
  if (flags.workspace === undefined) return storeFrom(flags);
  throw new HotatoError('usage_error', 'A backup holds every workspace of the store. Leave out -w.');
}

const describeCopied = ({ workspaces, calls, audioFiles }: Copied): string =>
  `${counted(workspaces.length, 'workspace')}, with ${counted(calls, 'call')} and ${counted(audioFiles, 'audio file')},`;

function toCopyOutcome(kind: string, folder: string, copied: Copied, done: string, next: string): Outcome {
  const { workspaces, calls, audioFiles, lostAudio } = copied;
  const lost = section(
    `Left out ${counted(lostAudio.length, 'audio file')}, missing or damaged. To put one back, delete it from the store if it is there, and ingest its recording again.`,
    [...lostAudio.slice(0, MOST_LISTED).map(oneLine), ...(lostAudio.length > MOST_LISTED ? ['…'] : [])],
  );
  return toOutcome(
    { kind, folder, workspaces, calls, audio_files: audioFiles, lost_audio: lostAudio },
    paragraphs(oneLine(done), lost, next),
    lost ? 1 : 0,
  );
}
