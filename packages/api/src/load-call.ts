import {
  type AudioInput,
  type Call,
  checkOptions,
  checkValue,
  createCall,
  HotatoError,
  isRecord,
  loadRecording,
  OBJECT,
  type OptionRule,
  oneOf,
  type RecordingInput,
  resolveThresholds,
  STACKS,
  type Stack,
  type Thresholds,
} from '@hotato/core';

export interface ScoringOptions {
  /** The platform the agent runs on. It changes the advice, never a number. */
  readonly stack?: Stack;
  readonly thresholds?: Partial<Thresholds>;
}

export interface CallOptions extends ScoringOptions {
  /** The default is 0. */
  readonly callerChannel?: number;
  /** The default is 1. */
  readonly agentChannel?: number;
}

/** A call in parts: one recording for each party. */
export interface CallParts extends CallOptions {
  readonly caller?: AudioInput;
  readonly agent?: AudioInput;
}

const isAudio = (value: unknown): value is AudioInput =>
  typeof value === 'string' ||
  ArrayBuffer.isView(value) ||
  /^\[object (URL|ArrayBuffer)]$/.test(Object.prototype.toString.call(value));

const AUDIO: OptionRule = { accepts: isAudio, wanted: 'the path or the bytes of a recording' };
const CHANNEL: OptionRule = {
  accepts: (value) => Number.isInteger(value) && (value as number) >= 0,
  wanted: 'a channel number, counting from 0',
};

export const SCORING_RULES = { stack: oneOf(STACKS), thresholds: OBJECT };
const CALL_RULES = { ...SCORING_RULES, callerChannel: CHANNEL, agentChannel: CHANNEL };

/**
 * Reads a call: a recording with the caller on one channel and the agent on another, or `{ caller, agent }` with one
 * recording each. The format is told from the bytes.
 */
export function loadCall(source: AudioInput | CallParts, options: CallOptions = {}): Call {
  checkValue('The first argument of loadCall()', source, {
    ...AUDIO,
    accepts: (value) => isAudio(value) || isRecord(value),
  });
  checkOptions('loadCall()', options, CALL_RULES);
  const parts: CallParts = isAudio(source) ? options : { ...source, ...options };
  checkOptions('loadCall()', parts, { ...CALL_RULES, caller: AUDIO, agent: AUDIO });

  const { stack = 'generic', callerChannel, agentChannel } = parts;
  const thresholds = resolveThresholds(parts.thresholds);
  const recording = loadRecording(isAudio(source) ? source : pairOf(parts), {
    callerChannel,
    agentChannel,
    thresholds,
  });
  return createCall({ name: recording.name, stack, recording });
}

function pairOf({ caller, agent }: CallParts): RecordingInput {
  if (caller !== undefined && agent !== undefined) return { caller, agent };
  throw new HotatoError('missing_input', 'loadCall() needs a two-channel recording, or both "caller" and "agent".');
}
