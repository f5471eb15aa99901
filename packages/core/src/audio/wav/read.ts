import { BLOCK_BYTES, type Bytes } from '../bytes.js';
import { type AudioStream, invalidAudio } from '../stream.js';
import { findChunks, type WavChunks } from './chunks.js';
import { type Decode, reusable, toLittleEndian, WAV_DECODERS } from './codecs.js';
import { decodeIma, imaLength } from './ima-adpcm.js';

interface WavFormat {
  readonly encoding: string;
  readonly channels: number;
  readonly sampleRate: number;
  /** The bytes of one sample of every channel, or of one ADPCM packet. */
  readonly packetBytes: number;
  readonly bits: number;
}

interface Codec {
  readonly decode: Decode;
  /** How much of the data holds whole samples. */
  readonly usableBytes: number;
  /** Samples per channel in one packet. */
  readonly packetLength: number;
  readonly length: number;
}

const EXTENSIBLE = 0xfffe;
const ENCODINGS: Readonly<Record<number, string>> = {
  1: 'PCM',
  2: 'Microsoft ADPCM',
  3: 'float',
  6: 'A-law',
  7: 'mu-law',
  17: 'IMA ADPCM',
  49: 'GSM',
  85: 'MP3',
};

export function readWav(bytes: Bytes): AudioStream {
  const chunks = findChunks(bytes);
  const format = parseFormat(chunks, bytes.name);
  const { decode, usableBytes, packetLength, length } =
    format.encoding === 'IMA ADPCM' ? imaCodec(format, chunks, bytes) : sampleCodec(format, chunks, bytes);
  const blockBytes = BLOCK_BYTES - (BLOCK_BYTES % format.packetBytes);
  return {
    name: bytes.name,
    sampleRate: format.sampleRate,
    channels: format.channels,
    length,
    warnings: chunks.warnings,
    *blocks(from = 0, to = length) {
      const end = Math.min(usableBytes, Math.ceil(to / packetLength) * format.packetBytes);
      let skipped = (from % packetLength) * format.channels;
      for (let at = Math.floor(from / packetLength) * format.packetBytes; at < end; at += blockBytes) {
        yield decode(bytes.read(chunks.dataStart + at, Math.min(blockBytes, end - at))).subarray(skipped);
        skipped = 0;
      }
    },
  };
}

function parseFormat({ format, bigEndian }: WavChunks, name: string): WavFormat {
  const word = (at: number): number => (at + 2 <= format.byteLength ? format.getUint16(at, !bigEndian) : 0);
  const [channels, packetBytes, storedBits] = [word(2), word(12), word(14)];
  const sampleRate = storedBits && format.getUint32(4, !bigEndian);
  const extensible = word(0) === EXTENSIBLE;
  const tag = extensible ? word(24) || word(26) : word(0);
  const encoding = ENCODINGS[tag] ?? `audio of WAV format 0x${tag.toString(16)}`;
  if (channels === 0 || packetBytes === 0 || (sampleRate === 0 && encoding !== 'GSM' && encoding !== 'MP3')) {
    throw invalidAudio(name, 'its WAV format chunk is damaged. Export or download it again.');
  }
  return { encoding, channels, sampleRate, packetBytes, bits: (extensible && word(18)) || storedBits };
}

function sampleCodec(format: WavFormat, chunks: WavChunks, bytes: Bytes): Codec {
  const width = format.packetBytes / format.channels;
  const fillsItsBytes = format.bits === 8 * width;
  const decode = WAV_DECODERS[`${8 * width}-bit ${format.encoding}`]?.();
  if (!decode || !(fillsItsBytes || isPadded24(format, chunks, bytes))) throw unsupported(format, bytes.name);
  const length = Math.floor(chunks.dataSize / format.packetBytes);
  return {
    decode: chunks.bigEndian ? (data) => decode(toLittleEndian(data, width)) : decode,
    usableBytes: length * format.packetBytes,
    packetLength: 1,
    length,
  };
}

/** 24 bits in 4 bytes read as 32-bit PCM when the low byte is the padding. Writers disagree, so look. */
function isPadded24({ bits, packetBytes, channels }: WavFormat, chunks: WavChunks, bytes: Bytes): boolean {
  if (bits !== 24 || packetBytes !== 4 * channels || chunks.bigEndian) return false;
  for (let at = 0; at < chunks.dataSize; at += BLOCK_BYTES) {
    const block = bytes.read(chunks.dataStart + at, Math.min(BLOCK_BYTES, chunks.dataSize - at));
    for (let low = 0; low < block.length; low += 4) if (block[low] !== 0) return false;
  }
  return true;
}

function imaCodec(format: WavFormat, { dataSize }: WavChunks, bytes: Bytes): Codec {
  const { bits, packetBytes, channels } = format;
  if (bits !== 4 || packetBytes % (4 * channels) !== 0) throw unsupported(format, bytes.name);
  const space = reusable(Int16Array);
  const decode: Decode = (data) => {
    const out = space(channels * imaLength(data.length, packetBytes, channels));
    decodeIma(data, packetBytes, channels, out);
    return out;
  };
  const lengthOf = (size: number): number => imaLength(size, packetBytes, channels);
  return { decode, usableBytes: dataSize, packetLength: lengthOf(packetBytes), length: lengthOf(dataSize) };
}

function unsupported({ bits, encoding, packetBytes, channels }: WavFormat, name: string): Error {
  const width = packetBytes / channels;
  const storage = encoding === 'PCM' && bits !== 8 * width ? ` stored in ${8 * width} bits` : '';
  const depth = bits > 0 ? `${bits}-bit ` : '';
  return invalidAudio(
    name,
    `${depth}${encoding}${storage} is not supported. Export it as 16-bit PCM, for example: ffmpeg -i IN.wav -c:a pcm_s16le OUT.wav`,
  );
}
