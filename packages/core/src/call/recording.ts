import { HotatoError } from '@hotato/base';
import { type AudioInput, nameOf } from '../audio/bytes.js';
import { FRAMES_PER_SEC } from '../levels/levels.js';
import { findLoneParty, findSpeech, type Party, type Role, type Speech } from '../speech/speech.js';
import { findWrongSpeeds, type WrongSpeed } from '../speech/speed.js';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../thresholds.js';
import { type ClockFault, findClockFault, type OwnFile } from './one-clock.js';
import { type Channels, type OpenSide, type Side, withOwnFile, withSharedFile } from './sides.js';

/** One file that holds both parties, or one file for each. */
export type RecordingInput = AudioInput | Readonly<Record<Role, AudioInput>>;

export interface RecordingOptions extends Channels {
  readonly thresholds?: Thresholds;
  /** Set if the audio stays as it is, like a fixture's. What only incidents need is then read when they are asked for. */
  readonly isStored?: boolean;
}

/**
 * The audio of a call, and the detector's findings in it.
 * @internal
 */
export interface Recording {
  readonly name: string;
  readonly sides: Readonly<Record<Role, Side>>;
  readonly speech: Speech;
  /** Left out for stored audio. Any other may be deleted or replaced once it has been loaded. */
  readonly wrongSpeeds?: readonly WrongSpeed[];
  readonly thresholds: Thresholds;
  readonly durationSec: number;
  /** Earlier than the duration when one party's file ends in mid-sound: what follows is unknown. */
  readonly knownUntilSec: number;
  /** Set if each party has a file, and the two seem not to be on one clock. */
  readonly clockFault?: ClockFault;
  /** Set if the line showed a failure that this audio does not, so that it cannot pass. */
  readonly hidesFailure?: boolean;
  readonly warnings: readonly string[];
}

export const ROLES: readonly Role[] = ['caller', 'agent'];
const SAME_LENGTH_SEC = 0.05;

function isPair(input: RecordingInput): input is Readonly<Record<Role, AudioInput>> {
  return typeof input === 'object' && 'caller' in input;
}

export function loadRecording(input: RecordingInput, options: RecordingOptions = {}): Recording {
  const { callerChannel, agentChannel } = options;
  const use = (caller: OpenSide, agent: OpenSide): Recording => assemble(input, caller, agent, options);
  if (!isPair(input)) return withSharedFile(input, options, use);
  return withOwnFile(input.caller, 'caller', callerChannel, (caller) =>
    withOwnFile(input.agent, 'agent', agentChannel, (agent) => use(caller, agent)),
  );
}

function assemble(input: RecordingInput, caller: OpenSide, agent: OpenSide, options: RecordingOptions): Recording {
  const { thresholds = DEFAULT_THRESHOLDS, isStored } = options;
  const sides = { caller: caller.side, agent: agent.side };
  const speech = findSpeech({ caller, agent }, thresholds);
  const durationSec = Math.max(sides.caller.durationSec, sides.agent.durationSec);
  const short = ROLES.find((role) => sides[role].durationSec < durationSec - SAME_LENGTH_SEC);
  const cutShort = short && endsInMidSound(speech[short]) ? short : undefined;
  const toOwnFile = (role: Role): OwnFile => ({ spans: speech[role].spans, durationSec: sides[role].durationSec });
  return {
    name: isPair(input) ? `${nameOf(input.caller)} + ${nameOf(input.agent)}` : nameOf(input),
    sides,
    speech,
    wrongSpeeds: isStored ? undefined : findWrongSpeeds(speech, agent.waveform, thresholds),
    thresholds,
    durationSec,
    knownUntilSec:
      (cutShort ? speech[cutShort].channel.frames : Math.max(...ROLES.map((role) => speech[role].channel.frames))) /
      FRAMES_PER_SEC,
    clockFault: isPair(input) ? findClockFault(toOwnFile('caller'), toOwnFile('agent'), thresholds) : undefined,
    warnings: [
      ...caller.warnings,
      ...agent.warnings,
      ...(short ? [shortTrackWarning(short, sides[short], short === cutShort)] : []),
    ],
  };
}

/** As `loadRecording`, but both parties in one signal are no error: their speech is then all on the `agent` side. */
export function loadRecordingOrMix(input: RecordingInput, options: RecordingOptions = {}): Recording {
  try {
    const recording = loadRecording(input, options);
    return recording.speech.isOneMix ? asMix(recording) : recording;
  } catch (error) {
    if (isPair(input) || !(error instanceof HotatoError && error.code === 'mono_as_stereo')) throw error;
    return asMix(
      withOwnFile(input, 'agent', undefined, (mix) => assemble(input, mix, { ...mix, warnings: [] }, options)),
    );
  }
}

/** Takes all of the sound on the `agent` side for speech, whoever made it. */
export function asMix(recording: Recording): Recording {
  const agent = findLoneParty(recording.speech.agent.channel, recording.thresholds);
  return { ...recording, speech: { ...recording.speech, caller: { ...agent, spans: [] }, agent, isOneMix: true } };
}

function endsInMidSound({ spans, channel }: Party): boolean {
  return (spans.at(-1)?.end ?? -Infinity) >= (channel.frames - 2) / FRAMES_PER_SEC;
}

function shortTrackWarning(role: Role, { durationSec }: Side, isCutShort: boolean): string {
  const rest = isCutShort ? 'in mid-sound, so nothing after that is scored' : 'and is padded with silence';
  return `The ${role}'s file is the shorter: it ends at ${durationSec.toFixed(2)} s ${rest}.`;
}
