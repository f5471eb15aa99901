import { checkOptions, checkValue, HotatoError, isRecord, OBJECT, type OptionRule, oneOf } from '@hotato/base';
import { type EvidenceSources, readEvidence, readTurns, withSpeakers } from '@hotato/conversation';
import {
  type AudioInput,
  type Call,
  createCall,
  isAudioInput,
  loadRecording,
  loadRecordingOrMix,
  type RecordingInput,
  recordBeside,
  resolveStack,
  resolveThresholds,
  type SpeakerTurn,
  STACKS,
  type Stack,
  type Thresholds,
} from '@hotato/core';

/** How a recording is scored. */
export interface ScoringOptions {
  /** The platform the agent runs on. It changes the advice, never a number. */
  readonly stack?: Stack;
  readonly thresholds?: Partial<Thresholds>;
}

/** Which channel each party is on, and what else is known of the call. */
export interface CallOptions extends ScoringOptions, EvidenceSources {
  /** The default is 0. */
  readonly callerChannel?: number;
  /** The default is 1. */
  readonly agentChannel?: number;
  /** Who speaks when in a mono mix: the path of an RTTM file, or the turns. `roles` says who their speakers are. */
  readonly turns?: string | URL | readonly SpeakerTurn[];
}

/** A call in parts: one recording for each party, or no audio at all. */
export interface CallParts extends CallOptions {
  readonly caller?: AudioInput;
  readonly agent?: AudioInput;
}

const AUDIO: OptionRule = { accepts: isAudioInput, wanted: 'the path or the bytes of a recording' };
const CHANNEL: OptionRule = {
  accepts: (value) => Number.isInteger(value) && (value as number) >= 0,
  wanted: 'a channel number, counting from 0',
};

export const SCORING_RULES = { stack: oneOf(STACKS), thresholds: OBJECT };
export const PATH_OR_DATA: OptionRule = {
  accepts: (value) =>
    (typeof value === 'string' && value !== '') || (typeof value === 'object' && value !== null && !('then' in value)),
  wanted: 'the path of a file, or the data itself',
};
const STATE: OptionRule = {
  accepts: (value) => typeof value === 'function' || PATH_OR_DATA.accepts(value),
  wanted: 'the path of a file, an object or a function',
};
export const LOAD_RULES = {
  ...SCORING_RULES,
  callerChannel: CHANNEL,
  agentChannel: CHANNEL,
  transcript: PATH_OR_DATA,
  trace: PATH_OR_DATA,
  state: STATE,
  roles: OBJECT,
  turns: PATH_OR_DATA,
};

/**
 * Reads a call: a recording with the caller on one channel and the agent on another, or `{ caller, agent }` with one
 * recording each, and any of its `transcript`, `trace` and `state`. Each format is told from the content. A recording
 * that `hotato pull` saved brings its own transcript, tool calls and stack. A mono mix needs a transcript or `turns`,
 * and its timing gets no verdict.
 * @example
 * const call = loadCall('calls/refund.wav', { transcript: 'calls/refund.json', stack: 'vapi' });
 * expect(call).toYield({ at: 12.4 });
 */
export function loadCall(source: AudioInput | CallParts, options: CallOptions = {}): Call {
  return readCall('loadCall()', source, options);
}

/** `owner` is the function that messages name. By default a mix is loaded only with a transcript or turns. */
export function readCall(
  owner: string,
  source: AudioInput | CallParts,
  options: CallOptions,
  load?: typeof loadRecording,
): Call {
  checkValue(`The first argument of ${owner}`, source, {
    ...AUDIO,
    accepts: (value) => isAudioInput(value) || isRecord(value),
  });
  checkOptions(owner, options, LOAD_RULES);
  const parts: CallParts = isAudioInput(source) ? options : { ...source, ...options };
  checkOptions(owner, parts, { ...LOAD_RULES, caller: AUDIO, agent: AUDIO });

  const pulled = isAudioInput(source) ? recordBeside(source) : undefined;
  const { stack, callerChannel, agentChannel, transcript = pulled?.transcriptPath, trace, state, roles, turns } = parts;
  const thresholds = resolveThresholds(parts.thresholds);
  const hasEvidence = (transcript ?? trace ?? state) !== undefined;
  const audio = isAudioInput(source) ? source : requirePair(owner, parts, hasEvidence);
  const open = load ?? ((transcript ?? turns) === undefined ? loadRecording : loadRecordingOrMix);
  const recording = audio === undefined ? undefined : open(audio, { callerChannel, agentChannel, thresholds });
  const call = createCall({
    name: recording?.name ?? [transcript, trace, state].find((path) => typeof path === 'string') ?? 'the call',
    stack: resolveStack(stack, pulled),
    recording,
    ...(hasEvidence && readEvidence({ transcript, trace, state, roles: turns ? undefined : roles })),
  });
  return turns ? withSpeakers(requireMix(call, '"turns"'), readTurns(turns, call.name), roles) : call;
}

export function requireMix(call: Call, owner: string): Call {
  if (call.recording?.speech.isOneMix) return call;
  throw new HotatoError(
    'mode_conflict',
    `${owner} is for a recording with both parties in one channel, and ${call.name} is none. Use loadCall() without it.`,
  );
}

function requirePair(owner: string, { caller, agent }: CallParts, hasEvidence: boolean): RecordingInput | undefined {
  if (caller !== undefined && agent !== undefined) return { caller, agent };
  if (hasEvidence && (caller ?? agent) === undefined) return undefined;
  throw new HotatoError(
    'missing_input',
    `${owner} needs a two-channel recording, both "caller" and "agent", or a "transcript", "trace" or "state".`,
  );
}
