import { checkOptions, checkValue, TEXT, writeFile } from '@hotato/base';
import { toTraceJsonl } from '@hotato/conversation';
import {
  type Call,
  createCall,
  type Label,
  type Live,
  loadRecording,
  noteSavedLive,
  pathOf,
  type Stack,
  type Trace,
} from '@hotato/core';
import type { CallRecord, CallSettings } from './converse.js';
import { LINE_EVENTS } from './line.js';
import { readLine } from './line-reading.js';
import { Tape, toWav } from './samples.js';
import type { Transport } from './transport.js';

/** A call that hotato placed. Every matcher takes it. */
export interface LiveCall extends Call {
  readonly live: Live;
  /** The scripted moments that were played. */
  readonly labels: readonly Label[];
  /** The events of the protocol. */
  readonly trace: Trace;
  /** Writes the recording as a WAV, caller then agent, and the trace if it is given a path too. */
  save(path: string | URL, options?: { readonly trace?: string | URL }): void;
}

export function toLiveCall(
  { name, sampleRate, hasClear, warnings }: Transport,
  record: CallRecord,
  { seed, thresholds, stack, expectsGreeting }: CallSettings & { readonly stack: Stack },
): LiveCall {
  const { sent, heard, lengthSec, events, latenessSec, missed, ignored } = record;
  const wav = toWav([new Tape(sent), new Tape(heard)], Math.round(lengthSec * sampleRate), sampleRate);
  const line = readLine(record, sampleRate, thresholds.minStopSec);
  const trace = { spans: events, onlyTypes: LINE_EVENTS, metadata: { source: { format: 'live' }, seed } };
  return createCall({
    name: `the call to ${name}`,
    stack,
    recording: loadRecording(wav, { thresholds }),
    trace,
    labels: line.cues.map(({ expect, at }) => ({ expect, at })),
    live: { transport: name, hasClear, seed, latenessSec, missed, ignored, expectsGreeting, warnings, ...line },
    save(path: string | URL, options: { readonly trace?: string | URL } = {}): void {
      const PATH = { accepts: (value: unknown) => TEXT.accepts(pathOf(value as string)), wanted: 'the path of a file' };
      checkValue('The first argument of save()', path, PATH);
      checkOptions('save()', options, { trace: PATH });
      writeFile(pathOf(path) as string, wav);
      noteSavedLive(pathOf(path) as string);
      if (options.trace) writeFile(pathOf(options.trace) as string, toTraceJsonl(trace));
    },
  });
}
