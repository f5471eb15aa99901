import type { Call, Transcript } from '@hotato/core';
import { fitToSpeech } from './by-speech.js';
import { withFates } from './passages.js';

/** The stack's text, trimmed to what was played, with the recognised speech of each party that it did not report. */
export function alignToHeard(
  written: Transcript,
  recognised: Transcript,
  { recording, live }: Pick<Call, 'recording' | 'live' | 'hearing'>,
): Transcript {
  const fates = recording && fitToSpeech(written, recording, live);
  const unreported = recognised.filter(({ role }) => !written.some((line) => line.role === role));
  return [...written.map((line, turn) => withFates(line, fates?.get(turn) ?? [])), ...unreported];
}
