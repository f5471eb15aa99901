import { loadCall } from '@hotato/api';
import { HotatoError } from '@hotato/base';
import type { Roles } from '@hotato/conversation';
import type { Call, Transcript } from '@hotato/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type AudioFlags, addChannelFlags, CHANNEL_KEYS, refuseIdleFlags } from './call.js';
import type { Transcriber } from './transcribe.js';

export interface TranscriptFlags {
  readonly transcript?: string;
  readonly roles?: Roles;
}

export interface TraceFlags extends TranscriptFlags {
  readonly trace?: string;
}

export interface EvidenceFlags extends TraceFlags {
  readonly state?: string;
}

function collectRoles(text: string, earlier: object = {}): object {
  const pairs = text.split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes('')))
    throw new InvalidArgumentError('Write it as SPEAKER=ROLE pairs, such as 0=agent,1=caller.');
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export function addTranscriptFlags(command: Command): Command {
  return command
    .option('--transcript <file>', "the call's transcript")
    .option('--roles <map>', "which of the transcript's speakers is which, such as 0=agent,1=caller", collectRoles);
}

/** For a command that only shows the words in its report. */
export const transcriptFrom = ({ transcript, roles }: TranscriptFlags): Transcript | undefined =>
  evidenceFrom({ transcript, roles })?.transcript;

export const addTraceFlags = (command: Command): Command =>
  addTranscriptFlags(command).option('--trace <file>', 'a trace of what the agent did, to show why an answer was slow');

/** What is given beside a recording, to stand in place of the call's own. A transcript may hold tool calls too. */
export function readGivenEvidence(flags: TraceFlags): Pick<Call, 'transcript' | 'trace'> {
  const { transcript, trace } =
    evidenceFrom({ transcript: flags.transcript, trace: flags.trace, roles: flags.roles }) ?? {};
  return { ...(transcript && { transcript }), ...(trace && { trace }) };
}

export interface CallFlags extends EvidenceFlags, Pick<AudioFlags, 'stereo' | (typeof CHANNEL_KEYS)[number]> {
  readonly audio?: string;
}

export function addCallFlags(command: Command): Command {
  return addChannelFlags(
    addTranscriptFlags(command)
      .option('--trace <file>', "a trace of the agent's tool calls and other events")
      .option('--state <file>', 'a JSON file of what your systems held after the call')
      .option('--audio <file>', 'a recording with the caller on one channel and the agent on the other')
      .addOption(new Option('--stereo <file>', 'the same as --audio').conflicts('audio')),
  );
}

/** The flags as `loadCall` takes them. */
export function toEvidenceSources(flags: CallFlags): Omit<CallFlags, 'stereo'> {
  const { audio = flags.stereo, transcript, trace, state, roles, callerChannel, agentChannel } = flags;
  return { audio, transcript, trace, state, roles, callerChannel, agentChannel };
}

export const listEvidence = ({ audio, stereo, transcript, trace, state }: CallFlags): (string | undefined)[] => [
  audio ?? stereo,
  transcript,
  trace,
  state,
];

function checkSources({ audio, transcript, trace, state, roles }: Omit<CallFlags, 'stereo'>): void {
  const [unnamed] = Object.entries({ audio, transcript, trace, state }).find(([, path]) => path === '') ?? [];
  if (unnamed) throw new HotatoError('missing_input', `--${unnamed} is empty. Name a file, or leave the flag out.`);
  if (roles && !transcript)
    throw new HotatoError('missing_input', '--roles names the speakers of a transcript. Add --transcript FILE.');
}

/** Undefined if no evidence was named. */
function evidenceFrom(flags: CallFlags): Call | undefined {
  checkSources(toEvidenceSources(flags));
  const { audio, ...options } = toEvidenceSources(flags);
  const { transcript, trace, state } = options;
  if (audio !== undefined) return loadCall(audio, options);
  refuseIdleFlags(flags, CHANNEL_KEYS, 'a recording. Add --audio FILE');
  return (transcript ?? trace ?? state) === undefined ? undefined : loadCall(options);
}

/** As `evidenceFrom`, with the words of the audio if there is a transcriber. The audio may then be mono. */
export async function hearEvidence(flags: CallFlags, transcriber: Transcriber | undefined): Promise<Call | undefined> {
  if (!transcriber) return evidenceFrom(flags);
  checkSources(toEvidenceSources(flags));
  const { audio, ...options } = toEvidenceSources(flags);
  if (audio !== undefined) return transcriber.addWords(audio, options);
  throw new HotatoError('missing_input', '--transcribe needs a recording. Add --audio FILE.');
}
