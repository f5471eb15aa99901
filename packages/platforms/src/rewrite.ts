import { appendFileSync, writeFileSync } from 'node:fs';
import { withFile } from '@hotato/base';
import { scaleOf, wavHeader, withAudio } from '@hotato/core';

/** For each channel to write, the channels that are averaged into it. */
export type Layout = readonly (readonly number[])[];

/** Writes a recording as 16-bit WAV, a block at a time. */
export function rewriteAudio(from: string, to: string, layout: Layout): void {
  withAudio(from, (stream) =>
    withFile('write', to, () => {
      const { channels, sampleRate, length } = stream;
      writeFileSync(
        to,
        wavHeader({ encoding: 'pcm16', sampleRate, channels: layout.length }, 2 * layout.length * length),
      );
      for (const block of stream.blocks()) {
        const written = new Int16Array((block.length / channels) * layout.length);
        for (const [channel, sources] of layout.entries()) {
          const gain = (32768 * scaleOf(block)) / sources.length;
          for (let read = 0, at = channel; read < block.length; read += channels, at += layout.length) {
            let sum = 0;
            for (const source of sources) sum += block[read + source] as number;
            written[at] = Math.max(-32768, Math.min(32767, Math.round(sum * gain)));
          }
        }
        appendFileSync(to, new Uint8Array(written.buffer));
      }
    }),
  );
}
