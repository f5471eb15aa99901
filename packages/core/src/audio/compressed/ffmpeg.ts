import { HotatoError } from '@hotato/base';
import { DECODER_BUNDLES } from '#programs';
import type { AudioFormat } from '../format.js';
import { MAX_HOURS } from '../stream.js';
import { type Conversion, type DecoderReport, MAX_TRACKS, runAndWait, trackPath, undecodable } from './conversion.js';

type Format = Exclude<AudioFormat, 'wav'>;

const DEMUXERS: Readonly<Record<Format, string>> = {
  M4A: 'mov',
  AAC: 'aac',
  Ogg: 'ogg',
  WebM: 'matroska',
  AIFF: 'aiff',
  AMR: 'amr',
  CAF: 'caf',
  AU: 'au',
  mp3: 'mp3',
  flac: 'flac',
  opus: 'ogg,matroska',
};

/** In these a recorder may leave out the silence before its first sound. In the others a late start is only codec delay. */
const STARTS_BY_THE_CLOCK: readonly Format[] = ['M4A', 'WebM'];

export function decodeWithFfmpeg(format: Format, conversion: Conversion): DecoderReport {
  const demuxer = DEMUXERS[format];
  const input = [
    ...['-protocol_whitelist', 'file', demuxer.includes(',') ? '-format_whitelist' : '-f', demuxer],
    ...['-i', `file:${conversion.from}`],
  ];
  const ffmpeg = (output: readonly string[]): { stdout: string; stderr: string } => {
    const { status, error, stdout, stderr } = runAndWait('ffmpeg', ['-nostdin', '-v', 'error', ...input, ...output]);
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') throw missingFfmpeg(conversion.name, format);
    if (status !== 0) throw undecodable(conversion.name, format);
    return { stdout, stderr };
  };

  const { stdout: headers } = ffmpeg(['-map', '0:a', '-c', 'copy', '-frames', '0', '-f', 'framecrc', '-']);
  const rates = [...headers.matchAll(/^#sample_rate \d+: (\d+)/gm)].slice(0, MAX_TRACKS).map(([, hz]) => Number(hz));
  // The tracks of one file keep their distance anyway. Only one party's own file needs its start on the recorder's clock.
  const isOneParty = rates.length === 1 && /^#channel_layout_name \d+: (mono|1 channels)/m.test(headers);
  const keepsStart = format === 'opus' || (isOneParty && STARTS_BY_THE_CLOCK.includes(format));
  const { stderr } = ffmpeg([
    ...(keepsStart ? ['-copyts'] : []),
    ...rates.flatMap((_, track) => [
      // Each sample goes where its timestamp says, so a gap in the timestamps is silence.
      ...['-map', `0:a:${track}`, '-af', 'aresample=async=1:first_pts=0'],
      ...(rates.length > 1 ? ['-ar', String(Math.max(...rates))] : []),
      ...['-t', String(MAX_HOURS * 3600 + 1), '-c:a', 'pcm_s16le', '-rf64', 'auto', '-f', 'wav'],
      `file:${trackPath(conversion.to, track)}`,
    ]),
  ]);
  return { tracks: rates.length, cutOff: /partial file|ended prematurely/i.test(stderr), damaged: stderr !== '' };
}

function missingFfmpeg(name: string, format: Format): HotatoError {
  const shown = /^[a-z]/.test(format) ? format.toUpperCase() : format;
  return new HotatoError(
    'backend_unavailable',
    `${name} is ${shown} audio, which needs ffmpeg. Install ffmpeg on the PATH, or export the call as ${DECODER_BUNDLES ? 'WAV, MP3, Opus or FLAC' : 'WAV'}.`,
  );
}
