import { HotatoError } from '@hotato/base';
import {
  cutOffWarning,
  detectFormat,
  isSwappedByTranscript,
  loadRecordingOrMix,
  type Recording,
  type Transcript,
  withAudio,
  withBytes,
} from '@hotato/core';
import type { CallRecord } from '@hotato/schema';
import { type Layout, rewriteAudio } from './rewrite.js';
import type { Vendor } from './vendor.js';

export interface AudioRules {
  readonly allowMono?: boolean;
  /** For calls whose order neither the platform nor the transcript settles. */
  readonly callerChannel?: 0 | 1;
}

interface Prepared {
  readonly path: string;
  readonly extension: (typeof EXTENSIONS)[number];
  readonly order: CallRecord['original_order'];
}

export const EXTENSIONS = ['wav', 'mp3'] as const;

export const monoRefused = (): HotatoError =>
  new HotatoError(
    'mono_as_stereo',
    'The recording is one mix of both parties, which gets no verdict. Record two channels, or add --allow-mono to find its silences.',
  );

/** Checks that a download is whole audio, and gives a file with the caller on channel 0. */
export function prepareAudio(
  path: string,
  known: { readonly vendor: Vendor; readonly callerChannel?: 0 | 1; readonly transcript?: Transcript },
  rules: AudioRules,
): Prepared {
  const recording = loadRecordingOrMix(path);
  if (recording.warnings.includes(cutOffWarning(path)))
    throw new HotatoError(
      'invalid_audio',
      'The recording is cut off: it holds less audio than it declares. Try again later.',
    );
  const { isOneMix } = recording.speech;
  if (isOneMix && !rules.allowMono) throw monoRefused();
  if (isOneMix) return laidOut(path, null);
  if (withAudio(path, ({ channels }) => channels) > 2)
    throw new HotatoError(
      'invalid_audio',
      'The recording has more than two channels. Download it yourself, and name two with --caller-channel and --agent-channel.',
    );

  const order = findChannelOrder(recording, known.transcript, {
    platform: known.callerChannel,
    flag: rules.callerChannel,
  });
  if (order) return laidOut(path, order, order.caller_channel === 1 ? [[1], [0]] : undefined);
  if (known.vendor.isMono) return laidOut(path, null, [[0, 1]]);
  throw new HotatoError(
    'not_scorable',
    'It is not known which channel is the caller. Pull one such call with --caller-channel 0 and listen: if the caller is not on the left, use 1.',
  );
}

function laidOut(download: string, order: Prepared['order'], layout?: Layout): Prepared {
  const format = withBytes(download, detectFormat);
  const extension = EXTENSIONS.find((each) => each === format);
  if (extension && !layout) return { path: download, extension, order };
  const path = `${download}.wav`;
  rewriteAudio(download, path, layout ?? (order ? [[0], [1]] : [[0]]));
  return { path, extension: 'wav', order };
}

/** Undefined where the sources are silent or disagree, since a wrong order would turn every verdict round. */
export function findChannelOrder(
  recording: Recording,
  transcript: Transcript | undefined,
  { platform, flag }: { readonly platform?: 0 | 1; readonly flag?: 0 | 1 },
): NonNullable<CallRecord['original_order']> | undefined {
  const isSwapped = transcript && isSwappedByTranscript(recording, transcript);
  const heard = isSwapped === undefined ? undefined : isSwapped ? 1 : 0;
  if (platform !== undefined && (heard ?? platform) === platform)
    return { caller_channel: platform, known_from: 'platform' };
  if (platform === undefined && heard !== undefined) return { caller_channel: heard, known_from: 'transcript' };
  return flag === undefined ? undefined : { caller_channel: flag, known_from: 'flag' };
}
