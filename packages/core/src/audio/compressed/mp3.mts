import { createReadStream } from 'node:fs';
import type { DecodedBlock } from './decoders.mjs';

interface Allocation<T> {
  readonly ptr: number;
  readonly len: number;
  readonly buf: T;
}

/**
 * What lies under the `decode` of mpg123-decoder, whose version is pinned for this. That method copies each sample twice,
 * and each new decoder takes 17 MB. Collecting it all would take half as long as the decoding.
 */
interface Mpg123 {
  readonly _common: {
    readonly wasm: Record<
      'mpeg_frame_decoder_create' | 'mpeg_frame_decoder_destroy' | 'mpeg_decoder_feed' | 'mpeg_decoder_read',
      (...numbers: number[]) => number
    >;
  };
  readonly _input: Allocation<Uint8Array>;
  readonly _output: Allocation<Float32Array>;
  readonly _samplesDecodedPtr: Allocation<Uint32Array>;
  readonly _sampleRatePtr: Allocation<Uint32Array>;
  readonly _errorStringPtr: Allocation<Uint32Array>;
}

const [OK, NEEDS_MORE, NEW_FORMAT] = [0, -10, -11];
const GAPLESS = 1;
/** mpg123 skips a bad frame at each read, so this many errors in a row mean that it is stuck. */
const MAX_ERRORS_IN_A_ROW = 100_000;

/** Set only between files, so that one which fails halfway leaves nothing for the next. */
let idle: Mpg123 | undefined;

async function startMpg123(): Promise<Mpg123> {
  const { MPEGDecoder } = await import('mpg123-decoder');
  const decoder = new MPEGDecoder();
  await decoder.ready;
  return decoder as unknown as Mpg123;
}

/** A mono file is given two equal channels. Each block is valid until the next is asked for. */
export async function* decodeMp3(path: string, channels: number): AsyncIterable<DecodedBlock> {
  const library = idle ?? (await startMpg123());
  idle = undefined;
  const { _common: common, _input: input, _output: output, _samplesDecodedPtr: count, _sampleRatePtr: rate } = library;
  const { wasm } = common;
  if (wasm.mpeg_frame_decoder_create(count.ptr, GAPLESS) !== OK) throw new Error('mpg123 has no memory left.');
  const handle = count.buf[0] as number;

  for await (const chunk of createReadStream(path, { highWaterMark: input.len }) as AsyncIterable<Buffer>) {
    input.buf.set(chunk);
    let status = wasm.mpeg_decoder_feed(handle, input.ptr, chunk.length);
    for (let errors = 0; status !== NEEDS_MORE; ) {
      count.buf[0] = 0;
      status = wasm.mpeg_decoder_read(handle, output.ptr, output.len, count.ptr, rate.ptr, library._errorStringPtr.ptr);
      const samplesDecoded = count.buf[0] as number;
      const isDamaged = ![OK, NEEDS_MORE, NEW_FORMAT].includes(status);
      errors = isDamaged ? errors + 1 : 0;
      if (errors > MAX_ERRORS_IN_A_ROW) throw new Error('mpg123 makes no progress.');
      const channelData = [0, 1].slice(0, channels).map((at) => output.buf.subarray(at * samplesDecoded));
      yield { channelData, samplesDecoded, sampleRate: rate.buf[0] as number, errors: isDamaged ? [status] : [] };
    }
  }
  wasm.mpeg_frame_decoder_destroy(handle);
  idle = library;
}
