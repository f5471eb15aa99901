import { createReadStream } from 'node:fs';
import { createRequire } from 'node:module';
import type { InputAudioTrack } from 'mediabunny';
import type { CompressedFormat } from '../format.js';
import { decodeMp3 } from './mp3.mjs';

export interface DecodedBlock {
  readonly channelData: readonly Float32Array[];
  readonly samplesDecoded: number;
  readonly sampleRate: number;
  readonly errors: readonly unknown[];
}

type Decoder = (path: string, track: InputAudioTrack) => AsyncIterable<DecodedBlock>;

/** Its CommonJS build is one file, and loads in a third of the time. */
export const mediabunny: typeof import('mediabunny') = createRequire(import.meta.url)('mediabunny');

const OPUS_CLOCK_HZ = 48_000;
/** Nothing above 8 kHz is measured, and decoding less is faster. */
const OPUS_OUTPUT_HZ = 16_000;
/** Browsers stamp packets by the wall clock, so smaller gaps are jitter and not silence. */
const MIN_GAP_SEC = 0.1;

const mp3: Decoder = (path, track) => decodeMp3(path, track.numberOfChannels);

async function* flac(path: string): AsyncIterable<DecodedBlock> {
  const { FLACDecoder } = await import('@wasm-audio-decoders/flac');
  const decoder = new FLACDecoder();
  await decoder.ready;
  for await (const chunk of createReadStream(path)) yield await decoder.decode(chunk as Buffer);
  yield await decoder.flush();
}

async function* opus(_path: string, track: InputAudioTrack): AsyncIterable<DecodedBlock> {
  const { OpusDecoder } = await import('opus-decoder');
  const head = Buffer.from((await track.getDecoderConfig())?.description as Uint8Array);
  const channels = head.readUInt8(9);
  const mapping = head.readUInt8(18) > 0 && {
    streamCount: head.readUInt8(19),
    coupledStreamCount: head.readUInt8(20),
    channelMappingTable: [...head.subarray(21, 21 + channels)],
  };
  const preSkip = Math.round((head.readUInt16LE(10) * OPUS_OUTPUT_HZ) / OPUS_CLOCK_HZ);
  const decoder = new OpusDecoder({ sampleRate: OPUS_OUTPUT_HZ, channels, preSkip, ...mapping });
  await decoder.ready;

  let written = 0;
  for await (const packet of new mediabunny.EncodedPacketSink(track).packets()) {
    // A WebM writer may leave out silent packets; later speech must keep its time.
    const missing = Math.round(packet.timestamp * OPUS_OUTPUT_HZ) - written;
    if (missing > MIN_GAP_SEC * OPUS_OUTPUT_HZ) {
      yield* silence(missing, channels);
      written += missing;
    }
    const block = decoder.decodeFrame(packet.data);
    written += block.samplesDecoded;
    yield block;
  }
}

function* silence(length: number, channels: number): Iterable<DecodedBlock> {
  const channelData = Array.from({ length: channels }, () => new Float32Array(OPUS_OUTPUT_HZ));
  for (let left = length; left > 0; left -= OPUS_OUTPUT_HZ) {
    yield { channelData, samplesDecoded: Math.min(left, OPUS_OUTPUT_HZ), sampleRate: OPUS_OUTPUT_HZ, errors: [] };
  }
}

export const DECODERS: Readonly<Record<CompressedFormat, Decoder>> = { mp3, flac, opus };
