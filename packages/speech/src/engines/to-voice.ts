import { HotatoError } from '@hotato/base';
import { inTime, unavailable } from '@hotato/base/http';
import { type AudioInput, isAudioInput, pathOf, readTracks, type Track, withAudio } from '@hotato/core';
import type { Voice } from '../engine.js';
import type { EngineSettings } from './options.js';
import { VOICE_SERVICE } from './services.js';

export type Synthesise = (text: string, speakingRate: number, signal: AbortSignal) => Promise<unknown>;

export const MAX_AUDIO_MB = 64;
const MAX_LINE_MINUTES = 10;
/** -60 dBFS. */
const QUIETEST_PEAK = 0.001;

/** A voice from an engine that gives an audio file, with a time limit and a check of what it gave. */
export const toVoice = (synthesise: Synthesise, { timeoutSec }: EngineSettings): Voice => ({
  async speak(text, { speakingRate = 1, signal } = {}) {
    const audio = await inTime((limit) => synthesise(text, speakingRate, limit), { timeoutSec, signal }, VOICE_SERVICE);
    if (!isAudioInput(audio))
      throw unavailable('The voice gave no audio. Have it return the bytes of an audio file, or its path.');
    const track = decode(audio);
    // A caller who says nothing would pass every check that the agent holds the floor.
    if (!track.samples.some((sample) => Math.abs(sample) >= QUIETEST_PEAK))
      throw unavailable('The voice gave silence for a line. Check that it can speak that text, in that language.');
    return track;
  },
});

function decode(audio: AudioInput): Track {
  try {
    return withAudio(audio, (stream) => {
      if (stream.length / stream.sampleRate > MAX_LINE_MINUTES * 60)
        throw unavailable(`The voice gave over ${MAX_LINE_MINUTES} minutes of audio for one line. Shorten the line.`);
      return readTracks(stream, [0])[0] as Track;
    });
  } catch (error) {
    if (!(error instanceof HotatoError && error.code === 'invalid_audio') || pathOf(audio) !== undefined) throw error;
    throw unavailable(
      'What the voice gave is not an audio file that hotato can read. It must give WAV, MP3, Opus or FLAC: raw samples need a WAV header.',
    );
  }
}
