import { DECODER_PROGRAM } from '#programs';
import type { AudioFormat } from '../format.js';
import { cutOffWarning, TOO_LONG_STATUS, tooLong } from '../stream.js';
import { type Conversion, type DecoderReport, run, trackPath, undecodable } from './conversion.js';
import { decodeWithFfmpeg } from './ffmpeg.js';

/** Writes each track of a compressed recording as a WAV. */
export function convertToWav(
  format: Exclude<AudioFormat, 'wav'>,
  conversion: Conversion,
): { paths: string[]; warnings: string[] } {
  const { name, to } = conversion;
  const { tracks, cutOff, damaged } =
    DECODER_PROGRAM !== null && (format === 'mp3' || format === 'flac' || format === 'opus')
      ? decodeInChild(DECODER_PROGRAM, format, conversion)
      : decodeWithFfmpeg(format, conversion);
  const damage = `Parts of ${name} could not be decoded, so times after them may be early. Fetch it again.`;
  return {
    paths: Array.from({ length: tracks }, (_, track) => trackPath(to, track)),
    warnings: cutOff ? [cutOffWarning(name)] : damaged ? [damage] : [],
  };
}

/** The decoders are asynchronous ES modules. A child process lets Jest use them, and keeps matchers synchronous. */
function decodeInChild(program: string, format: string, { name, from, to }: Conversion): DecoderReport {
  const { status, stdout } = run(process.execPath, [program, format, from, to]);
  if (status === TOO_LONG_STATUS) throw tooLong(name);
  if (status !== 0) throw undecodable(name, format);
  return JSON.parse(stdout.trim().split('\n').at(-1) as string) as DecoderReport;
}
