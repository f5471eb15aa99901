import { checkOptions, checkValue, HotatoError, type OptionRule, TEXT, writeFile, writeJson } from '@hotato/base';
import { toTraceJsonl, toTranscriptJson } from '@hotato/conversation';
import { noteSavedLive, pathOf } from '@hotato/core';
import type { LiveEvidence } from './join.js';

/** Where `save` writes the rest of a call. `loadCall` takes the same options, and reads the files back. */
export interface SaveOptions {
  readonly trace?: string | URL;
  readonly transcript?: string | URL;
}

const PATH: OptionRule = { accepts: (value) => TEXT.accepts(pathOf(value as string)), wanted: 'the path of a file' };

export function saveCall(
  { wav, trace, transcript }: LiveEvidence & { readonly wav: Buffer },
  path: string | URL,
  options: SaveOptions = {},
): void {
  checkValue('The first argument of save()', path, PATH);
  checkOptions('save()', options, { trace: PATH, transcript: PATH });
  if (options.transcript && !transcript) {
    throw new HotatoError(
      'missing_input',
      'This call has no transcript to save. Give callAgent() "evidence" that has one, or the "speech" option, or leave "transcript" out.',
    );
  }
  writeFile(pathOf(path) as string, wav);
  noteSavedLive(pathOf(path) as string);
  if (options.trace) writeFile(pathOf(options.trace) as string, toTraceJsonl(trace, { includeText: true }));
  if (options.transcript && transcript) writeJson(pathOf(options.transcript) as string, toTranscriptJson(transcript));
}

/** An id comes from a file, so it is no safe name for another. */
export const toFileName = (id: string): string =>
  id
    .toLowerCase()
    .replace(/[^a-z\d-]+/g, '-')
    .slice(0, 100);
