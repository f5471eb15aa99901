import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTracks, withAudio } from '@hotato/core';

const unescaped = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** What a report holds: its words, its code to paste, and each clip's start and tracks. */
export function readPage(...path) {
  const source = readFileSync(join(...path), 'utf8');
  const clips = [...source.matchAll(/data-start="([\d.]+)">\n(?:(?!<figure).)*?base64,([^"]+)/gs)];
  return {
    source,
    text: unescaped(source.replace(/<(style|script)>.*?<\/\1>|<[^>]+>/gs, ' ')).replace(/\s+/g, ' '),
    code: [...source.matchAll(/<code>(.*?)<\/code>/gs)].map(([, code]) => unescaped(code)),
    clips: clips.map(([, start, data]) =>
      withAudio(Buffer.from(data, 'base64'), (stream) => ({
        start: Number(start),
        lengthSec: stream.length / stream.sampleRate,
        tracks: readTracks(stream, [...Array(stream.channels).keys()]),
      })),
    ),
  };
}

/** The loudest sample of one channel of a clip, between two times of the call. */
export function peakOf({ start, tracks }, channel, from, to) {
  const { samples, sampleRate } = tracks[channel];
  const part = samples.subarray((from - start) * sampleRate, (to - start) * sampleRate);
  if (from < start || part.length === 0) throw new Error('The clip does not hold that time.');
  return part.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}
