import { createHash } from 'node:crypto';
import { chmodSync, constants, copyFileSync, createReadStream, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { exists, withFile } from '@hotato/base';
import { audioPath, type Store } from '../store/index.js';

export interface AudioKey {
  readonly workspace: string;
  readonly hash: string;
}

/** Every file that a call of any workspace names. */
export async function listAudio({ db }: Store): Promise<AudioKey[]> {
  const select = (column: 'audioHash' | 'agentAudioHash') =>
    db
      .selectFrom('calls')
      .select(['workspace', `${column} as hash`])
      .where(column, 'is not', null);
  return (await select('audioHash').union(select('agentAudioHash')).execute()) as AudioKey[];
}

export const locateStoredAudio = (store: Store, { workspace, hash }: AudioKey): string =>
  audioPath({ ...store, workspace }, hash);

/** Copies what `to` lacks, and gives the paths of the files that `from` has lost or that no longer match their hash. */
export async function copyAudio(from: Store, to: Store, files: readonly AudioKey[]): Promise<string[]> {
  const lost: string[] = [];
  for (const file of files) {
    const [source, target] = [locateStoredAudio(from, file), locateStoredAudio(to, file)];
    if (!exists(target) && !(await copyIntact(source, target, file.hash))) lost.push(source);
  }
  return lost;
}

async function copyIntact(source: string, target: string, hash: string): Promise<boolean> {
  const draft = `${target}.part`;
  withFile('write', target, () => mkdirSync(dirname(target), { recursive: true, mode: 0o700 }));
  try {
    withFile('write', target, () => copyFileSync(source, draft, constants.COPYFILE_FICLONE));
  } catch (error) {
    if (!exists(source)) return false;
    throw error;
  }
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(draft)) digest.update(chunk);
  const isIntact = digest.digest('hex') === hash;
  withFile('write', target, () => {
    chmodSync(draft, 0o600);
    if (isIntact) renameSync(draft, target);
    else rmSync(draft);
  });
  return isIntact;
}
