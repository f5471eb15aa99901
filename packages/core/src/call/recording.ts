import { HotatoError, rounded } from '@hotato/base';
import { type AudioInput, nameOf } from '../audio/bytes.js';
import { withAudio } from '../audio/open.js';
import type { AudioStream } from '../audio/stream.js';
import { FRAMES_PER_SEC, type Levels, measureLevels } from '../levels/levels.js';
import { describeChannel } from '../speech/channel.js';
import { holdSameAudio } from '../speech/same-audio.js';
import { findLoneParty, findSpeech, type Party, type Role, type Speech } from '../speech/speech.js';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../thresholds.js';

/** One file that holds both parties, or one file for each. */
export type RecordingInput = AudioInput | Readonly<Record<Role, AudioInput>>;

export interface RecordingOptions {
  readonly callerChannel?: number;
  readonly agentChannel?: number;
  readonly thresholds?: Thresholds;
}

/** Where one party's audio is. */
export interface Side {
  readonly input: AudioInput;
  readonly channel: number;
  readonly sampleRate: number;
  readonly samples: number;
  readonly durationSec: number;
}

/**
 * The audio of a call, and the detector's findings in it.
 * @internal
 */
export interface Recording {
  readonly name: string;
  readonly sides: Readonly<Record<Role, Side>>;
  readonly speech: Speech;
  readonly thresholds: Thresholds;
  readonly durationSec: number;
  /** Earlier than the duration when one party's file ends in mid-sound: what follows is unknown. */
  readonly knownUntilSec: number;
  readonly warnings: readonly string[];
}

interface MeasuredSide {
  readonly side: Side;
  readonly levels: Levels;
  readonly warnings: readonly string[];
}

export const ROLES: readonly Role[] = ['caller', 'agent'];
const CLIPPED_SHARE = 0.002;
const SAME_LENGTH_SEC = 0.05;

function isPair(input: RecordingInput): input is Readonly<Record<Role, AudioInput>> {
  return typeof input === 'object' && 'caller' in input;
}

export function loadRecording(input: RecordingInput, options: RecordingOptions = {}): Recording {
  const { thresholds = DEFAULT_THRESHOLDS } = options;
  const [caller, agent] = isPair(input)
    ? [
        measureOwnFile(input.caller, 'caller', options.callerChannel),
        measureOwnFile(input.agent, 'agent', options.agentChannel),
      ]
    : measureSharedFile(input, options);
  return assemble(input, caller, agent, thresholds);
}

function assemble(input: RecordingInput, caller: MeasuredSide, agent: MeasuredSide, thresholds: Thresholds): Recording {
  const sides = { caller: caller.side, agent: agent.side };
  const speech = findSpeech({ caller: caller.levels, agent: agent.levels }, thresholds);
  const durationSec = Math.max(sides.caller.durationSec, sides.agent.durationSec);
  const short = ROLES.find((role) => sides[role].durationSec < durationSec - SAME_LENGTH_SEC);
  const cutShort = short && endsInMidSound(speech[short]) ? short : undefined;
  return {
    name: isPair(input) ? `${nameOf(input.caller)} + ${nameOf(input.agent)}` : nameOf(input),
    sides,
    speech,
    thresholds,
    durationSec,
    knownUntilSec:
      (cutShort ? speech[cutShort].channel.frames : Math.max(...ROLES.map((role) => speech[role].channel.frames))) /
      FRAMES_PER_SEC,
    warnings: [
      ...caller.warnings,
      ...agent.warnings,
      ...(short ? [shortTrackWarning(short, sides[short], short === cutShort)] : []),
    ],
  };
}

/** As `loadRecording`, but both parties in one signal are no error: their speech is then all on the `agent` side. */
export function loadRecordingOrMix(input: RecordingInput, options: RecordingOptions = {}): Recording {
  const { thresholds = DEFAULT_THRESHOLDS } = options;
  const asMix = (recording: Recording): Recording => {
    const agent = findLoneParty(recording.speech.agent.channel, thresholds);
    return { ...recording, speech: { caller: { ...agent, spans: [] }, agent, isOneMix: true } };
  };
  try {
    const recording = loadRecording(input, options);
    return recording.speech.isOneMix ? asMix(recording) : recording;
  } catch (error) {
    if (isPair(input) || !(error instanceof HotatoError && error.code === 'mono_as_stereo')) throw error;
    const mix = measureOwnFile(input, 'agent', undefined);
    return asMix(assemble(input, mix, { ...mix, warnings: [] }, thresholds));
  }
}

function measureSharedFile(
  input: AudioInput,
  { callerChannel, agentChannel }: RecordingOptions,
): [MeasuredSide, MeasuredSide] {
  const caller = callerChannel ?? (agentChannel === 0 ? 1 : 0);
  const agent = agentChannel ?? (caller === 1 ? 0 : 1);
  if (caller === agent) {
    throw new HotatoError('usage_error', `The caller and the agent are both on channel ${caller}. Give each its own.`);
  }
  return withAudio(input, (stream) => {
    if (stream.channels === 1) {
      throw new HotatoError(
        'mono_as_stereo',
        `${stream.name} has one channel, so the caller cannot be told from the agent. Export the call with one party on each channel, or give one file for each party.`,
      );
    }
    return measureSides(input, stream, [caller, agent]);
  });
}

function measureOwnFile(input: AudioInput, role: Role, channel: number | undefined): MeasuredSide {
  return withAudio(input, (stream) => {
    const [first, second] = measureSides(input, stream, [channel ?? 0, channel ?? Math.min(1, stream.channels - 1)]);
    if (channel !== undefined || stream.channels === 1) return first;
    if (stream.channels === 2 && holdSameAudio(describeChannel(first.levels), describeChannel(second.levels)))
      return first;
    throw new HotatoError(
      'mode_conflict',
      `${stream.name} has ${stream.channels} channels that differ, but was given as the ${role}'s own file. Say which channel is the ${role} (${role}Channel, or --${role}-channel), or give it as the whole call.`,
    );
  });
}

function measureSides(
  input: AudioInput,
  stream: AudioStream,
  pair: readonly [number, number],
): [MeasuredSide, MeasuredSide] {
  const { name, channels, sampleRate, length } = stream;
  const missing = pair.find((channel) => channel >= channels);
  if (missing !== undefined) {
    throw new HotatoError(
      'usage_error',
      `${name} has no channel ${missing}. Channels count from 0, so its last is ${channels - 1}.`,
    );
  }
  const { levels, clippedShare } = measureLevels(stream, pair);
  const side = (channel: number): Side => ({
    input,
    channel,
    sampleRate,
    samples: length,
    durationSec: rounded(length / sampleRate),
  });
  const clipping = `${name} is clipped in ${(100 * clippedShare).toFixed(1)} % of its samples. Record at a lower gain.`;
  return [
    {
      side: side(pair[0]),
      levels: levels[0],
      warnings: [...stream.warnings, ...(clippedShare > CLIPPED_SHARE ? [clipping] : [])],
    },
    { side: side(pair[1]), levels: levels[1], warnings: [] },
  ];
}

function endsInMidSound({ spans, channel }: Party): boolean {
  return (spans.at(-1)?.end ?? -Infinity) >= (channel.frames - 2) / FRAMES_PER_SEC;
}

function shortTrackWarning(role: Role, { durationSec }: Side, isCutShort: boolean): string {
  const rest = isCutShort ? 'in mid-sound, so nothing after that is scored' : 'and is padded with silence';
  return `The ${role}'s file is the shorter: it ends at ${durationSec.toFixed(2)} s ${rest}.`;
}
