import { withAudio } from '../audio/open.js';
import { resample } from '../audio/resample.js';
import { type AudioStream, invalidAudio, scaleOf } from '../audio/stream.js';
import { readTracks, type Track } from '../audio/tracks.js';
import { reusable } from '../audio/wav/codecs.js';
import { CLIP_LEVEL } from '../kernels/meter.js';
import { openWaveform, type Waveform } from '../levels/waveform.js';
import type { Span } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import { type Call, requireRecording } from './call.js';
import { type Recording, ROLES } from './recording.js';
import type { Side } from './sides.js';

/** Where a call's audio is and how it was read, without what was measured in it. */
export type AudioSource = Pick<Recording, 'sides' | 'thresholds'>;

/** Each party's samples in one stretch of a call. One whose file ends sooner has fewer. */
export type Excerpt = Readonly<Record<Role, Float32Array>>;

export function toAudioSource(call: Call): AudioSource {
  const { sides, thresholds } = requireRecording(call);
  return { sides, thresholds };
}

/** One excerpt for each window. Each file is opened once, since opening a compressed one decodes all of it. */
export function readExcerpts({ sides }: AudioSource, windows: readonly Span[], sampleRate: number): Excerpt[] {
  const read = (roles: readonly Role[]): Float32Array[][] => {
    const channels = roles.map((role) => sides[role].channel);
    return reopen(sides[roles[0] as Role], (stream) => {
      // What is read is garbage once it has been resampled, and twice the size of what is kept.
      const spaces = roles.map(() => reusable(Float32Array));
      const reuse = (length: number, index: number): Float32Array => (spaces[index] as (typeof spaces)[0])(length);
      const allocate = stream.sampleRate === sampleRate ? undefined : reuse;
      return windows.map(({ start, end }) =>
        readTracks(stream, channels, start, end, allocate).map((track) => resample(track, sampleRate).samples),
      );
    });
  };
  const files = sides.caller.input === sides.agent.input ? [read(ROLES)] : ROLES.map((role) => read([role]));
  return windows.map((_, index) => {
    const [caller, agent] = files.flatMap((file) => file[index]) as [Float32Array, Float32Array];
    return { caller, agent };
  });
}

/** One party's samples in each window, at the rate of its file. */
export function readStretches(side: Side, windows: readonly Span[]): Track[] {
  return reopen(side, (stream) => windows.flatMap(({ start, end }) => readTracks(stream, [side.channel], start, end)));
}

export const withWaveform = <T>(side: Side, use: (waveform: Waveform) => T): T =>
  reopen(side, (stream) => use(openWaveform(stream, side.channel)));

/** The share of one party's samples that are at full scale. */
export function measureClipping(side: Side): number {
  return reopen(side, (stream) => {
    let clipped = 0;
    for (const block of stream.blocks()) {
      const limit = CLIP_LEVEL / scaleOf(block);
      for (let at = side.channel; at < block.length; at += stream.channels)
        if (Math.abs(block[at] as number) > limit) clipped++;
    }
    return clipped / side.samples;
  });
}

function reopen<T>({ input, samples }: Side, use: (stream: AudioStream) => T): T {
  return withAudio(input, (stream) => {
    if (stream.length !== samples) throw invalidAudio(stream.name, 'it has changed since it was measured.');
    return use(stream);
  });
}
