import { oneLine, seconds, section, table } from '@hotato/base';
import { maskTranscript } from '@hotato/conversation';
import type { Transcript } from '@hotato/core';
import type { TranscriptionJson } from '@hotato/schema';

/** The words of a call, and the engine that recognised them. */
export interface Transcription extends Pick<TranscriptionJson, 'model' | 'language'> {
  readonly transcript: Transcript;
}

export function renderTranscription({ transcript, model }: Transcription): string | false {
  const rows = maskTranscript(transcript).map(({ start, role, text, passages }) => [
    start === undefined ? '' : seconds(start),
    role ?? '',
    oneLine(text) || (passages ? '(not heard)' : '(no words recognised)'),
  ]);
  return section(oneLine(`Words, with ${model}`), rows.length > 0 ? table(rows) : ['Nobody speaks.']);
}

export function toTranscriptionJson({ transcript, model, language }: Transcription): TranscriptionJson {
  const segments = maskTranscript(transcript).map(({ start = null, end = null, role, text }) => ({
    start,
    end,
    role,
    text,
  }));
  const text = segments.flatMap((segment) => segment.text || []).join(' ');
  return { text, segments, model, language };
}
