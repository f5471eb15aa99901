import { interleavePcm } from '../../kernels/waves.js';
import { toMuLaw } from './g711.js';

export interface WavLayout {
  readonly encoding: keyof typeof ENCODINGS;
  readonly sampleRate: number;
  readonly channels: number;
}

const ENCODINGS = { pcm16: { tag: 1, width: 2 }, mulaw: { tag: 7, width: 1 } } as const;

export const WAV_HEADER_BYTES = 44;

/** A `dataSize` of 0 is the placeholder of a stream whose length is not known yet. */
export function wavHeader({ encoding, sampleRate, channels }: WavLayout, dataSize: number): Buffer {
  const { tag, width } = ENCODINGS[encoding];
  const header = Buffer.alloc(WAV_HEADER_BYTES);
  header.write('RIFF');
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + dataSize, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(tag, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * channels * width, 28);
  header.writeUInt16LE(channels * width, 32);
  header.writeUInt16LE(8 * width, 34);
  header.write('data', 36);
  header.writeUInt32LE(dataSize, 40);
  return header;
}

/** One track per channel; a shorter one is padded with silence. */
export function encodeWav(
  tracks: readonly Float32Array[],
  sampleRate: number,
  encoding: WavLayout['encoding'] = 'pcm16',
): Buffer {
  const channels = tracks.length;
  const length = Math.max(...tracks.map((track) => track.length));
  const dataSize = channels * length * ENCODINGS[encoding].width;
  const wav = Buffer.alloc(WAV_HEADER_BYTES + dataSize);
  let at = wavHeader({ encoding, sampleRate, channels }, dataSize).copy(wav);
  for (const pcm of interleavePcm(tracks, length)) {
    const bytes = encoding === 'mulaw' ? encodeMuLaw(pcm) : new Uint8Array(pcm.buffer, pcm.byteOffset, pcm.byteLength);
    wav.set(bytes, at);
    at += bytes.length;
  }
  return wav;
}

function encodeMuLaw(pcm: Int16Array): Uint8Array {
  const bytes = new Uint8Array(pcm.length);
  for (let at = 0; at < pcm.length; at++) bytes[at] = toMuLaw(pcm[at] as number);
  return bytes;
}
