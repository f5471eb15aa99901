import { HotatoError } from '@hotato/base';
import { DECODER_PROGRAM } from '#programs';
import type { AudioFormat, CompressedFormat, NeedsFfmpeg } from '../format.js';
import { cutOffWarning, invalidAudio, MAX_HOURS, TOO_LONG_STATUS, tooLong } from '../stream.js';

export interface Conversion {
  /** What messages call the recording. */
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

/** What the decoder process prints. */
export interface DecoderReport {
  readonly cutOff: boolean;
  readonly damaged: boolean;
}

const DEMUXERS: Readonly<Record<NeedsFfmpeg, string>> = {
  M4A: 'mov',
  AAC: 'aac',
  Ogg: 'ogg',
  WebM: 'matroska',
  AIFF: 'aiff',
  AMR: 'amr',
  CAF: 'caf',
  AU: 'au',
};

/** Opus comes in either of two containers. */
const STAND_IN_DEMUXERS: Readonly<Record<CompressedFormat, string>> = {
  mp3: 'mp3',
  flac: 'flac',
  opus: 'ogg,matroska',
};

/** Writes a compressed recording as WAV, and returns any warnings. */
export function convertToWav(format: Exclude<AudioFormat, 'wav'>, conversion: Conversion): string[] {
  const { cutOff, damaged } =
    format in DEMUXERS
      ? withFfmpeg(format, ['-f', DEMUXERS[format as NeedsFfmpeg]], conversion)
      : withDecoder(format as CompressedFormat, conversion);
  if (cutOff) return [cutOffWarning(conversion.name)];
  return damaged
    ? [`Parts of ${conversion.name} could not be decoded, so times after them may be early. Fetch it again.`]
    : [];
}

/** The decoders are asynchronous ES modules. A child process lets Jest use them, and keeps matchers synchronous. */
function withDecoder(format: CompressedFormat, conversion: Conversion): DecoderReport {
  if (DECODER_PROGRAM === null)
    return withFfmpeg(format.toUpperCase(), ['-format_whitelist', STAND_IN_DEMUXERS[format]], conversion);
  const { name, from, to } = conversion;
  const { status, stdout } = run(process.execPath, [DECODER_PROGRAM, format, from, to]);
  if (status === TOO_LONG_STATUS) throw tooLong(name);
  if (status !== 0) throw undecodable(name, format);
  return JSON.parse(stdout.trim().split('\n').at(-1) as string) as DecoderReport;
}

function withFfmpeg(format: string, demuxer: readonly string[], { name, from, to }: Conversion): DecoderReport {
  const input = ['-protocol_whitelist', 'file', ...demuxer, '-i', `file:${from}`];
  const output = [
    '-t',
    String(MAX_HOURS * 3600 + 1),
    '-vn',
    '-c:a',
    'pcm_s16le',
    '-rf64',
    'auto',
    '-f',
    'wav',
    `file:${to}`,
  ];
  const { status, error, stderr } = run('ffmpeg', ['-nostdin', '-v', 'error', ...input, ...output]);
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') {
    throw new HotatoError(
      'backend_unavailable',
      `${name} is ${format} audio, which needs ffmpeg. Install ffmpeg on the PATH, or export the call as ${DECODER_PROGRAM ? 'WAV, MP3, Opus or FLAC' : 'WAV'}.`,
    );
  }
  if (status !== 0) throw undecodable(name, format);
  return { cutOff: /partial file|ended prematurely/i.test(stderr), damaged: stderr !== '' };
}

function run(program: string, args: string[]): import('node:child_process').SpawnSyncReturns<string> {
  const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
  return spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26, windowsHide: true });
}

function undecodable(name: string, format: string): HotatoError {
  return invalidAudio(
    name,
    `it starts as ${format.toUpperCase()} but no audio could be decoded. Export or download it again.`,
  );
}
