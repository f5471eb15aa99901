import { paragraphs } from '@hotato/base';
import type { Call } from '@hotato/core';
import { renderTranscription, toTranscriptionJson } from '@hotato/report';
import type { Outcome } from '../command.js';
import type { Transcriber } from '../flags/transcribe.js';

/** Adds the call's words, masked, to what a command prints, if `--transcribe` was given. */
export function withTranscription<Shown extends Outcome>(
  outcome: Shown,
  transcriber: Transcriber | undefined,
  call: Call | undefined,
): Shown {
  if (!transcriber || !call?.transcript) return outcome;
  const transcription = { ...transcriber, transcript: call.transcript };
  return {
    ...outcome,
    text: () => paragraphs(renderTranscription(transcription), outcome.text()),
    json: () => ({ ...outcome.json(), transcript: toTranscriptionJson(transcription) }),
  };
}
