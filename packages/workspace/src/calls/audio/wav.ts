import { detectFormat, type Span, WAV_HEADER_BYTES, wavHeader, withBytes } from '@hotato/core';
import { readDecoded } from './decoded.js';
import { layOutPcm, listPlayedSides, type StoredAudio, withPcm } from './pcm.js';

/** A WAV file that exists nowhere: each part is made from the stored audio when it is asked for. */
interface PlayedWav {
  readonly size: number;
  /** The bytes from `from` up to `to`, a block at a time. */
  read(from: number, to: number): AsyncGenerator<Uint8Array>;
}

const SAMPLE_BYTES = 2;
const BLOCK_FRAMES = 1 << 15;
/** A WAV's header cannot count further. */
const MAX_DATA_BYTES = 2 ** 32 - WAV_HEADER_BYTES;

/** A stretch of a call as any browser plays it. `muted` is silent on both channels, since each may carry the other's echo. */
export function openWav(audio: StoredAudio, window: Span, muted: readonly Span[]): PlayedWav {
  const { sampleRate, channels, frames } = layOutPcm(audio);
  const frameBytes = channels * SAMPLE_BYTES;
  const frameAt = (time: number): number => Math.max(0, Math.min(frames, Math.round(time * sampleRate)));
  const origin = frameAt(window.start);
  const dataSize = frameBytes * Math.min(frameAt(window.end) - origin, Math.floor(MAX_DATA_BYTES / frameBytes));
  const isCompressed = listPlayedSides(audio).some(({ input }) => withBytes(input, detectFormat) !== 'wav');

  const readFrames = async (first: number, last: number): Promise<Uint8Array> => {
    const pcm = isCompressed ? await readDecoded(audio, first, last) : withPcm(audio, (read) => read(first, last));
    const sampleAt = (frame: number): number => Math.max(0, frame - first) * channels;
    for (const { start, end } of muted) pcm.fill(0, sampleAt(frameAt(start)), sampleAt(frameAt(end) + 1));
    return new Uint8Array(pcm.buffer);
  };

  return {
    size: WAV_HEADER_BYTES + dataSize,
    async *read(from, to) {
      let header = wavHeader({ encoding: 'pcm16', sampleRate, channels }, dataSize).subarray(from, to);
      const [start, end] = [Math.max(0, from - WAV_HEADER_BYTES), to - WAV_HEADER_BYTES];
      const lastFrame = Math.ceil(end / frameBytes);
      for (let frame = Math.floor(start / frameBytes); frame < lastFrame; frame += BLOCK_FRAMES) {
        const block = await readFrames(origin + frame, origin + Math.min(lastFrame, frame + BLOCK_FRAMES));
        const at = frame * frameBytes;
        // The header waits for the first block, so that audio that cannot be read fails before anything is sent.
        yield Buffer.concat([header, block.subarray(Math.max(0, start - at), end - at)]);
        header = header.subarray(0, 0);
      }
      if (header.length > 0) yield header;
    },
  };
}
