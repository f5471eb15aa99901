import { exists, HotatoError } from '@hotato/base';
import { readEvidence } from '@hotato/conversation';
import { type Call, createCall, findAttribution, recordBeside, type Stack, type Trace } from '@hotato/core';
import type { CallRecord } from '@hotato/schema';
import { type Autopsy, type CallFile, openCall, performAutopsy, stemBeside } from '@hotato/triage';
import { type CallSketch, sketchCall } from '../calls/sketch.js';

export type IngestedEvidence = Pick<Call, 'transcript' | 'trace' | 'diarization'>;

export interface ExamineJob {
  readonly file: CallFile;
  /** What a stored call has. It stands in for what is not beside the file. */
  readonly evidence?: IngestedEvidence;
}

/** All that the store keeps of a call, apart from its audio. */
export interface Examined {
  readonly autopsy: Autopsy;
  readonly stack: Stack;
  readonly sketch?: CallSketch;
  readonly trace?: Trace;
  readonly record?: CallRecord;
}

export function examineFile({ file, evidence }: ExamineJob): Examined {
  const opened = openCall(file);
  const { warning, trace = evidence?.trace } = opened.trace ? { trace: opened.trace } : readTraceBeside(file);
  const { transcript = evidence?.transcript, diarization = evidence?.diarization } = opened;
  const fresh = createCall({ ...opened, transcript, diarization, trace });
  const stored = createCall({ ...opened, ...evidence, trace });
  // The speakers of a mix keep their names when its files are ingested again without them.
  const call = !findAttribution(fresh) && findAttribution(stored) ? stored : fresh;
  const autopsy = performAutopsy(file, call);
  return {
    autopsy: warning ? { ...autopsy, warnings: [...autopsy.warnings, warning] } : autopsy,
    stack: call.stack,
    sketch: sketchCall(call),
    trace: call.trace,
    record: typeof file.input === 'string' ? recordBeside(file.input)?.record : undefined,
  };
}

/** The trace of `X.wav`, under the name that a replay gives it, or as one JSON document. */
export const listTracePaths = (input: CallFile['input']): string[] =>
  ['jsonl', 'json'].map((extension) => `${stemBeside(input)}.trace.${extension}`);

function readTraceBeside({ input }: CallFile): { trace?: Trace; warning?: string } {
  const pulled = typeof input === 'string' ? recordBeside(input)?.record.trace : undefined;
  const trace = pulled ?? listTracePaths(input).find((path) => exists(path));
  try {
    return trace === undefined ? {} : { trace: readEvidence({ trace }).trace };
  } catch (error) {
    if (error instanceof HotatoError) return { warning: `The trace beside the call was left out. ${error.message}` };
    throw error;
  }
}
