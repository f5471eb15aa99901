import { compareWithAudio, findIncidents, readEvidence } from '@hotato/conversation';
import {
  type AudioSource,
  type Call,
  computeProvenance,
  createCall,
  type Examination,
  loadRecordingOrMix,
  type Role,
  recordBeside,
  requireRecording,
  resolveStack,
  resolveThresholds,
  type Stack,
  type Thresholds,
  type Timeline,
  type Transcript,
  toAudioSource,
  toTimeline,
} from '@hotato/core';
import { type SpeakerSource, tryToAddSpeakers } from './speakers.js';
import { readTranscriptBeside } from './transcript-beside.js';

/** Where a call is, and how to read it. It is plain data, so that it can be stored and sent to a thread. */
export interface CallFile {
  readonly input: string | Readonly<Record<Role, string>>;
  readonly callerChannel?: number;
  readonly agentChannel?: number;
  readonly stack: Stack;
  /** Those that are not the defaults. */
  readonly thresholds?: Partial<Thresholds>;
  /** Used only if it is a mono mix. */
  readonly speakers?: SpeakerSource;
}

export interface Autopsy extends Examination {
  /** `apx-` and the start of the audio's SHA-256, unless `chooseId` has given it another. */
  readonly id: string;
  /** With another id, that of the audio. */
  readonly audioId?: string;
  readonly file: CallFile;
  readonly timeline: Timeline;
  readonly audio: AudioSource;
  readonly transcript?: Transcript;
}

const ID_HEX = 12;

export const listAudioPaths = ({ input }: CallFile): string[] =>
  typeof input === 'string' ? [input] : [input.caller, input.agent];

export const nameCallFile = (file: CallFile): string => listAudioPaths(file).join(' + ');

export const computeAudioId = (call: Call): string =>
  `apx-${computeProvenance(requireRecording(call)).sha256.slice(0, ID_HEX)}`;

export function openCall(file: CallFile): Call {
  const { input, callerChannel, agentChannel, stack, thresholds } = file;
  const recording = loadRecordingOrMix(input, {
    callerChannel,
    agentChannel,
    thresholds: resolveThresholds(thresholds),
  });
  const pulled = typeof input === 'string' ? recordBeside(input) : undefined;
  const transcript = pulled?.transcriptPath;
  const beside = transcript === undefined ? readTranscriptBeside(input) : {};
  const call = createCall({
    name: recording.name,
    stack: resolveStack(stack, pulled),
    recording: beside.warning ? { ...recording, warnings: [...recording.warnings, beside.warning] } : recording,
    transcript: beside.transcript,
    ...(transcript !== undefined && readEvidence({ transcript })),
  });
  return tryToAddSpeakers(call, file);
}

export function performAutopsy(file: CallFile, call: Call = openCall(file)): Autopsy {
  return {
    id: computeAudioId(call),
    file,
    timeline: toTimeline(call),
    audio: toAudioSource(call),
    transcript: compareWithAudio(call),
    ...findIncidents(call),
  };
}

/** Whether the call counts toward a score. A critical incident counts against it, whatever else could not be judged. */
export const isScored = ({ refusal, incidents }: Examination): boolean =>
  !refusal || incidents.some(({ severity }) => severity === 'critical');
