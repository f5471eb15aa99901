// Usage: node decoder.mjs FORMAT FROM FOLDER. Writes a float WAV for each track, and prints a DecoderReport.
import { openSync, writeFileSync } from 'node:fs';
import { ALL_FORMATS, FilePathSource, Input, type InputAudioTrack } from 'mediabunny';
import { withBytes } from '../bytes.js';
import type { CompressedFormat } from '../format.js';
import { MAX_HOURS, TOO_LONG_STATUS } from '../stream.js';
import { wavHeader } from '../wav/write.js';
import { type DecoderReport, MAX_TRACKS, trackPath } from './conversion.js';
import { DECODERS, type DecodedBlock } from './decoders.js';

/** Encoder delay and padding make a whole file this much shorter than it declares. */
const DURATION_SLACK_SEC = 0.3;
const MAX_OGG_PAGE_BYTES = 65_307;

function interleave({ channelData, samplesDecoded }: DecodedBlock): Float32Array {
  const samples = new Float32Array(samplesDecoded * channelData.length);
  for (const [channel, track] of channelData.entries()) {
    for (let i = 0; i < samplesDecoded; i++) samples[i * channelData.length + channel] = track[i] as number;
  }
  return samples;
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

async function decodeTrack(track: InputAudioTrack, path: string): Promise<Omit<DecoderReport, 'tracks'>> {
  const declaredSec = (await track.getDurationFromMetadata()) ?? 0;
  if (declaredSec > MAX_HOURS * 3600) process.exit(TOO_LONG_STATUS);

  const file = openSync(path, 'w');
  let decodedSec = 0;
  let damaged = false;
  for await (const block of DECODERS[format](from, track)) {
    const { sampleRate, samplesDecoded, channelData } = block;
    damaged ||= block.errors.length > 0;
    if (samplesDecoded === 0) continue;
    if (decodedSec === 0)
      writeFileSync(file, wavHeader({ encoding: 'float32', sampleRate, channels: channelData.length }, 0));
    writeFileSync(file, interleave(block));
    decodedSec += samplesDecoded / sampleRate;
    if (decodedSec > MAX_HOURS * 3600) break;
  }
  if (decodedSec === 0) process.exit(1);
  return { cutOff: decodedSec < declaredSec - DURATION_SLACK_SEC, damaged };
}

const [format, from, to] = process.argv.slice(2) as [CompressedFormat, string, string];
const all = await new Input({ source: new FilePathSource(from), formats: ALL_FORMATS }).getAudioTracks();
const tracks = all.filter(({ codec }) => codec === format).slice(0, MAX_TRACKS);
if (tracks.length === 0) process.exit(1);

const decoded = [];
for (const [index, track] of tracks.entries()) decoded.push(await decodeTrack(track, trackPath(to, index)));
const report: DecoderReport = {
  tracks: tracks.length,
  // A container declares the length of its longest track.
  cutOff: decoded.every(({ cutOff }) => cutOff) || endsInsideOggPage(from),
  damaged: decoded.some(({ damaged }) => damaged),
};
console.log(JSON.stringify(report));
