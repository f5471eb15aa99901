import type { HotatoError } from '@hotato/base';
import { type Call, createCall, type Label, type Live, loadRecording, type Stack, type Trace } from '@hotato/core';
import type { CallRecord, CallSettings } from './converse.js';
import { joinEvidence, type LiveEvidence } from './evidence/join.js';
import { type SaveOptions, saveCall } from './evidence/save.js';
import { readLine } from './line-reading.js';
import { findReturnedVoice } from './returned-voice.js';
import { Tape, toWav } from './samples.js';
import type { Transport } from './transport.js';
import { hearLater } from './words.js';

/** A call that hotato placed. Every matcher takes it. */
export interface LiveCall extends Call {
  readonly live: Live;
  /** The scripted moments that were played. */
  readonly labels: readonly Label[];
  /** The events of the protocol, and what is known of the agent's tool calls and other work. */
  readonly trace: Trace;
  /** Writes the recording as a WAV, caller then agent, and the trace and the transcript if they are given paths too. */
  save(path: string | URL, options?: SaveOptions): void;
}

interface Circumstances extends CallSettings, Pick<Live, 'improvised'> {
  readonly stack: Stack;
  /** Set if no recogniser knows the call's language. */
  readonly cannotRecognise?: HotatoError;
}

export function toLiveCall(
  { name, sampleRate, hasClear, warnings }: Transport,
  record: CallRecord,
  { callId, seed, thresholds, stack, expectsGreeting, improvised, cannotRecognise }: Circumstances,
  evidence: LiveEvidence = joinEvidence(record),
): LiveCall {
  const { sent, heard, lengthSec, latenessSec, missed, ignored } = record;
  const wav = toWav([new Tape(sent), new Tape(heard)], Math.round(lengthSec * sampleRate), sampleRate);
  const line = readLine(record, sampleRate, thresholds.minStopSec);
  const { transcript, state, stateGap } = evidence;
  const trace = { ...evidence.trace, metadata: { ...evidence.trace.metadata, source: { format: 'live' }, seed } };
  const recording = loadRecording(wav, { thresholds });
  const returnedVoice = findReturnedVoice(record, recording, sampleRate);
  return createCall({
    name: `the call to ${name}`,
    stack,
    recording,
    hearing: hearLater(recording, record.sounds, cannotRecognise),
    transcript,
    trace,
    state,
    labels: line.cues.map(({ expect, at }) => ({ expect, at })),
    live: {
      callId,
      transport: name,
      hasClear,
      seed,
      latenessSec,
      missed,
      ignored,
      expectsGreeting,
      warnings,
      stateGap,
      improvised,
      ...line,
      ...(returnedVoice.length > 0 && { returnedVoice }),
    },
    // The stack's text is saved whole, and trimmed again by the audio. Without any, it is what was recognised since.
    save(this: Partial<Call> | undefined, path: string | URL, options?: SaveOptions): void {
      saveCall({ wav, trace, transcript: transcript ?? this?.transcript }, path, options);
    },
  });
}
