import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError, hideAddresses, withFile, writeFile } from '@hotato/base';
import type { Platform } from '@hotato/schema';
import pLimit from 'p-limit';
import type { Access } from './access.js';
import { isSafeId } from './addresses.js';
import { Client } from './client.js';
import { listPlatformCalls, type Selection } from './list.js';
import { type DownloadOptions, downloadCall, isSaved, type PulledCall } from './save.js';

export interface PullRequest extends Selection, DownloadOptions {
  /** Whether git is told to ignore the folder, if the pull makes it. */
  readonly isIgnored?: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Pull {
  readonly platform: Platform;
  readonly title: string;
  readonly folder: string;
  /** Undefined where the calls were named. */
  readonly since?: number;
  readonly calls: readonly PulledCall[];
  readonly listError?: string;
}

const AT_ONCE = 4;
const SCRATCH_PREFIX = '.pulling-';
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

export async function pullCalls(access: Access, request: PullRequest): Promise<Pull> {
  const { name, title, isMono } = access.vendor;
  const { folder, callIds, allowMono } = request;
  if (isMono && !allowMono)
    throw new HotatoError(
      'mono_as_stereo',
      `${title} records one mix of both parties, which gets no verdict on timing. Add --allow-mono to pull it for its transcript and silences.`,
    );
  const client = new Client(access);
  const { ids, error } = await listPlatformCalls(client, request);
  const calls = ids.length === 0 ? [] : await saveAll(client, ids, request);
  return { platform: name, title, folder, since: callIds ? undefined : request.since, calls, listError: error };
}

/** A quiet week is no error, but calls of which none could be had are. */
export const exitCodeOfPull = ({ calls }: Pull): 0 | 2 => (calls.length === 0 || calls.some(isSaved) ? 0 : 2);

async function saveAll(client: Client, ids: readonly string[], request: PullRequest): Promise<PulledCall[]> {
  const scratch = makeScratch(request);
  let done = 0;

  async function attempt(id: string, index: number): Promise<PulledCall> {
    const failed = (reason: string): PulledCall => ({ id, status: 'failed', reason });
    if (!isSafeId(id)) return failed('Its id has characters that are not safe in a file name. Download it yourself.');
    const download = join(scratch, String(index));
    try {
      return await downloadCall(client, id, download, request);
    } catch (thrown) {
      return failed(describeError(thrown).replaceAll(download, 'the recording'));
    } finally {
      rmSync(download, { force: true });
      request.onProgress?.(++done, ids.length);
    }
  }

  try {
    return await pLimit(AT_ONCE).map(ids, attempt);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const describeError = (error: unknown): string =>
  error instanceof HotatoError
    ? error.message
    : `This is a bug in hotato; please report it. ${hideAddresses(String(error))}`;

/** It is hidden from `scan`, and on the same disk as the calls. A pull that was killed leaves its own behind. */
function makeScratch({ folder, isIgnored }: PullRequest): string {
  return withFile('write', folder, () => {
    const isNew = mkdirSync(folder, { recursive: true }) !== undefined;
    if (isNew && isIgnored) writeFile(join(folder, '.gitignore'), '*\n');
    for (const name of readdirSync(folder).filter((each) => each.startsWith(SCRATCH_PREFIX))) {
      const path = join(folder, name);
      const changedMs = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (changedMs < Date.now() - ABANDONED_AFTER_MS) rmSync(path, { recursive: true, force: true });
    }
    return mkdtempSync(join(folder, SCRATCH_PREFIX));
  });
}
