import { closeSync, openSync, writeFileSync } from 'node:fs';
import { interleavePcm, MAX_PCM_PART } from '../../kernels/waves.js';
import { withBytes } from '../bytes.js';
import type { CompressedFormat } from '../format.js';
import { MAX_HOURS } from '../stream.js';
import { wavHeader } from '../wav/write.js';
import { type DecoderReport, MAX_TRACKS, trackPath } from './conversion.js';
import { DECODERS, type DecodedBlock, mediabunny } from './decoders.mjs';

/** Encoder delay and padding make a whole file this much shorter than it declares. */
const DURATION_SLACK_SEC = 0.3;
const MAX_OGG_PAGE_BYTES = 65_307;

/** Writes a 16-bit WAV for each track into the folder `to`. */
export async function decodeFile(format: CompressedFormat, from: string, to: string): Promise<DecoderReport> {
  const { Input, FilePathSource, ALL_FORMATS } = mediabunny;
  const input = new Input({ source: new FilePathSource(from), formats: ALL_FORMATS });
  try {
    const tracks = (await input.getAudioTracks()).filter(({ codec }) => codec === format).slice(0, MAX_TRACKS);
    let [isWhole, damaged] = [false, false];
    for (const [index, track] of tracks.entries()) {
      const declaredSec = (await track.getDurationFromMetadata()) ?? 0;
      if (declaredSec > MAX_HOURS * 3600) return { tracks: 0, isTooLong: true };
      const written = await writeTrack(DECODERS[format](from, track), trackPath(to, index));
      if (written.seconds === 0) return { tracks: 0 };
      // A container declares the length of its longest track.
      isWhole ||= written.seconds >= declaredSec - DURATION_SLACK_SEC;
      damaged ||= written.damaged;
    }
    return { tracks: tracks.length, cutOff: !isWhole || endsInsideOggPage(from), damaged };
  } finally {
    input.dispose();
  }
}

async function writeTrack(
  blocks: AsyncIterable<DecodedBlock>,
  path: string,
): Promise<{ seconds: number; damaged: boolean }> {
  const file = openSync(path, 'w');
  // A write for each Opus packet would cost as much as decoding it.
  const pending = new Int16Array(2 * MAX_PCM_PART);
  let [seconds, damaged, filled] = [0, false, 0];
  try {
    for await (const { sampleRate, samplesDecoded, channelData, errors } of blocks) {
      damaged ||= errors.length > 0;
      if (samplesDecoded === 0) continue;
      const channels = channelData.length;
      if (seconds === 0) writeFileSync(file, wavHeader({ encoding: 'pcm16', sampleRate, channels }, 0));
      for (const part of interleavePcm(channelData, samplesDecoded)) {
        pending.set(part, filled);
        filled += part.length;
        if (filled <= MAX_PCM_PART) continue;
        writeFileSync(file, pending.subarray(0, filled));
        filled = 0;
      }
      seconds += samplesDecoded / sampleRate;
      if (seconds > MAX_HOURS * 3600) break;
    }
    writeFileSync(file, pending.subarray(0, filled));
    return { seconds, damaged };
  } finally {
    closeSync(file);
  }
}

/** Ogg declares no length, but each page gives its own. */
function endsInsideOggPage(path: string): boolean {
  return withBytes(path, (bytes) => {
    if (bytes.read(0, 4).toString('latin1') !== 'OggS') return false;
    const tail = bytes.read(Math.max(0, bytes.size - MAX_OGG_PAGE_BYTES), MAX_OGG_PAGE_BYTES);
    const page = tail.subarray(tail.lastIndexOf('OggS'));
    const segments = page[26] ?? 0;
    return page.length < page.subarray(27, 27 + segments).reduce((sum, size) => sum + size, 27 + segments);
  });
}
