import { HotatoError } from '@hotato/base';
import { withAudio } from '../audio/open.js';
import { resample } from '../audio/resample.js';
import { readTracks, type Track } from '../audio/tracks.js';
import { encodeWav } from '../audio/wav/write.js';
import type { Span } from '../speech/spans.js';
import type { Recording } from './recording.js';
import type { Side } from './sides.js';

const MAX_CLIP_SAMPLES = 2 ** 28;

/** Part of a recording as a 16-bit WAV, caller then agent. It stops where the audio stops being known. */
export function cutClip({ name, sides, durationSec, knownUntilSec, thresholds }: Recording, window: Span): Buffer {
  const { caller, agent } = sides;
  const isCutShort = durationSec - knownUntilSec > thresholds.minSpeechSec;
  const end = isCutShort ? Math.min(window.end, knownUntilSec) : window.end;
  const sampleRate = Math.max(caller.sampleRate, agent.sampleRate);
  if ((Math.min(end, durationSec) - window.start) * sampleRate > MAX_CLIP_SAMPLES) {
    throw new HotatoError('input_too_large', `That much of ${name} would make a clip of over 1 GB. Keep less of it.`);
  }
  const read = ({ input }: Side, channels: number[]): Track[] =>
    withAudio(input, (stream) => readTracks(stream, channels, window.start, end));
  const tracks =
    caller.input === agent.input
      ? read(caller, [caller.channel, agent.channel])
      : [...read(caller, [caller.channel]), ...read(agent, [agent.channel])];
  return encodeWav(
    tracks.map((track) => resample(track, sampleRate).samples),
    sampleRate,
  );
}
