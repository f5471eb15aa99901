import { HotatoError } from '@hotato/base';
import type { Stack } from '../advice/knobs.js';
import type { Diarization } from '../mono/speakers.js';
import type { State, Trace, Transcript } from './evidence.js';
import type { Hearing } from './hearing.js';
import type { Live } from './live.js';
import type { Recording } from './recording.js';

// A registered symbol survives the several copies of this module that test runners load.
export const CALL: unique symbol = Symbol.for('hotato.call');
/** Marks the result of `explore`, so that a matcher can tell one without loading the test caller. */
export const EXPLORATION: unique symbol = Symbol.for('hotato.exploration');

/** The evidence of one call. Make one with `loadCall`. */
export interface Call {
  readonly [CALL]: true;
  /** What messages call it. */
  readonly name: string;
  readonly stack: Stack;
  readonly recording?: Recording;
  readonly transcript?: Transcript;
  readonly trace?: Trace;
  readonly state?: State;
  /** Who speaks when in a mono mix, if a diariser has said. */
  readonly diarization?: Diarization;
  /** Set on a call that hotato placed itself. */
  readonly live?: Live;
  /** Set on a live call, and by `transcribe`. */
  readonly hearing?: Hearing;
}

export function createCall<T extends Omit<Call, typeof CALL>>(evidence: T): T & Call {
  return { ...evidence, [CALL]: true };
}

export function isCall(value: unknown): value is Call {
  return typeof value === 'object' && value !== null && CALL in value;
}

/** The call, to be measured by what its audio shows even where that hides a failure. */
export const takeAtFaceValue = (call: Call): Call => ({
  ...call,
  recording: { ...requireRecording(call), hidesFailure: false },
});

export function requireRecording(call: Call): Recording {
  if (!isCall(call)) throw new HotatoError('usage_error', 'This is not a call. Pass the result of loadCall().');
  if (call.recording) return call.recording;
  throw new HotatoError(
    'missing_input',
    `${call.name} has no audio, so its timing cannot be measured. Load it with a two-channel recording.`,
  );
}
