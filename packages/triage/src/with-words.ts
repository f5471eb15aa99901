import { HotatoError } from '@hotato/base';
import type { Call } from '@hotato/core';
import { type CallFile, openCall, performAutopsy } from './autopsy.js';
import type { Scanned } from './threads.js';

/**
 * As `examineAll`, but one file at a time, since there is one recogniser and it is the slow part. A file that cannot be
 * read is skipped, and a recogniser that fails ends the scan.
 */
export async function examineWithWords(
  addWords: (call: Call) => Promise<Call>,
  files: readonly CallFile[],
  onDone: (index: number, outcome: Scanned | string) => void,
): Promise<void> {
  for (const [index, file] of files.entries()) {
    const call = tryToOpen(file);
    onDone(
      index,
      typeof call === 'string' ? call : { autopsy: performAutopsy(file, await addWords(call)), decoded: [] },
    );
  }
}

function tryToOpen(file: CallFile): Call | string {
  try {
    return openCall(file);
  } catch (error) {
    if (error instanceof HotatoError) return error.message;
    throw error;
  }
}
