import { join } from 'node:path';
import { readTracks, resampleRoughly, type Track, withAudio } from '@hotato/core';
import { amplitude, rms, SPEECH_LEVEL, VOICE_NAMES, VOICE_RATE, voice } from '@hotato/corpus';
import { listWavFiles, readSegments, type TimedLine } from '../calls.js';
import { atLevel, HOP, RATE, toSamples } from './sound.js';

/** Clips that start and end with sound, hold no long pause, and are all at one level. */
export interface Voices {
  /** The sentences of each agent. */
  readonly agents: readonly (readonly Float32Array[])[];
  readonly interruptions: readonly Float32Array[];
  readonly backchannels: readonly Float32Array[];
  readonly crowd: readonly Float32Array[];
}

const QUIET_DB = -22;
const MAX_PAUSE_FRAMES = 30;

const lasts = (from: number, to: number) => (clip: Float32Array) =>
  clip.length >= toSamples(from) && clip.length <= toSamples(to);

/** Real voices if `data` is given, from its `bank-calls/`. */
export const loadVoices = (data: string | undefined): Voices =>
  data ? recordedVoices(join(data, 'bank-calls')) : syntheticVoices();

export function syntheticVoices(): Voices {
  const clips = (names: readonly string[]): Float32Array[] =>
    names.map((name) => tidy({ samples: voice(name), sampleRate: VOICE_RATE }));
  return {
    agents: [clips(['agent-hours', 'agent-order'])],
    interruptions: clips(['wait-hold-on', 'actually', 'correction']),
    backchannels: clips(['mhm', 'yeah']),
    crowd: clips(VOICE_NAMES),
  };
}

function recordedVoices(folder: string): Voices {
  const calls = listWavFiles(folder).map(cutClips);
  const callers = calls.flatMap(({ caller }) => caller);
  return {
    agents: calls.map(({ agent }) => agent.filter(lasts(1.5, 10))).filter((sentences) => sentences.length > 0),
    interruptions: callers.filter(lasts(1.4, 3)),
    backchannels: callers.filter(lasts(0.2, 0.5)),
    crowd: calls.flatMap(({ caller, agent }) => [...caller, ...agent]).filter(lasts(1, 10)),
  };
}

function cutClips(path: string): Record<TimedLine['role'], Float32Array[]> {
  const segments = readSegments(path);
  const [caller, agent] = withAudio(path, (stream) => readTracks(stream, [0, 1])) as [Track, Track];
  const cut = (speaker: TimedLine['role'], { samples, sampleRate }: Track): Float32Array[] =>
    segments
      .filter(({ role, text }) => role === speaker && !/[[<]/.test(text))
      .map(({ start, end }) => tidy({ samples: samples.subarray(start * sampleRate, end * sampleRate), sampleRate }));
  return { caller: cut('caller', caller), agent: cut('agent', agent) };
}

function tidy(track: Track): Float32Array {
  const { samples } = resampleRoughly(track, RATE);
  const quiet = rms(samples) * amplitude(QUIET_DB);
  const frames = Array.from({ length: Math.floor(samples.length / HOP) }, (_, at) =>
    samples.subarray(at * HOP, (at + 1) * HOP),
  );
  const isLoud = frames.map((frame) => rms(frame) > quiet);
  const last = isLoud.lastIndexOf(true);
  const kept = frames.filter(
    (_, at) => at <= last && isLoud.slice(Math.max(0, at - MAX_PAUSE_FRAMES), at + 1).includes(true),
  );
  return atLevel(Float32Array.from(kept.flatMap((frame) => [...frame])), SPEECH_LEVEL);
}
