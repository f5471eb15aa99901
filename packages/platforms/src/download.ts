import { closeSync, openSync, writeFileSync } from 'node:fs';
import { withFile } from '@hotato/base';
import type { Client } from './client.js';
import { RequestFailure } from './failures.js';
import { monoRefused } from './prepare.js';
import type { Details } from './vendor.js';

/** Takes two channels if there are two. False if the call has no recording. */
export async function downloadAudio(
  client: Client,
  { audio: { stereo, mono } }: Details,
  path: string,
  { maxMb, allowMono }: { readonly maxMb: number; readonly allowMono?: boolean },
): Promise<boolean> {
  for (const address of [stereo, mono].filter((each) => each !== undefined)) {
    try {
      // A mix that is not wanted is asked for but not read, which tells it from no recording at all.
      await client.download(address, maxMb, (chunks) =>
        address === stereo || allowMono ? writeDownload(path, chunks) : Promise.reject(monoRefused()),
      );
      return true;
    } catch (error) {
      // Twilio answers 400 when a recording has no second channel.
      const absent = address === stereo ? [400, 404] : [404];
      if (!(error instanceof RequestFailure && absent.includes(error.status ?? 0))) throw error;
    }
  }
  return false;
}

async function writeDownload(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const file = withFile('write', path, () => openSync(path, 'w'));
  try {
    for await (const chunk of chunks) withFile('write', path, () => writeFileSync(file, chunk));
  } finally {
    closeSync(file);
  }
}
