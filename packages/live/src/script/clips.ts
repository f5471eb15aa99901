import { existsSync } from 'node:fs';
import { checkValue, HotatoError, suggest } from '@hotato/base';
import { type AudioInput, isAudioInput, readTracks, resample, type Track, withAudio } from '@hotato/core';
import { amplitude, VOICE_NAMES, VOICE_RATE, voice } from '@hotato/corpus';
import { powerOf } from '../samples.js';
import type { Clip } from './steps.js';

/** Turns text into the bytes or the path of a recording, in any format that `loadCall` reads. */
export type Speak = (text: string) => AudioInput | Promise<AudioInput>;

const MAX_CLIP_SEC = 300;
const EDGE_BELOW_PEAK_DB = 30;
const SILENCE_DB = -60;

export async function loadClip(clip: Clip, sampleRate: number, speak: Speak | undefined): Promise<Float32Array> {
  return resample(await trackOf(clip, speak), sampleRate).samples;
}

async function trackOf(clip: Clip, speak: Speak | undefined): Promise<Track> {
  if (!isAudioInput(clip)) return spoken(clip.text, speak);
  if (typeof clip !== 'string') return recorded(clip);
  if (VOICE_NAMES.includes(clip)) return { samples: voice(clip), sampleRate: VOICE_RATE };
  if (/\.(wav|mp3|ogg|opus|webm|flac|m4a)$/i.test(clip) || existsSync(clip)) return recorded(clip);
  if (speak) return spoken(clip, speak);
  throw new HotatoError(
    'usage_error',
    `${JSON.stringify(clip)} is not in the voice bank, and is no file. ${suggest(clip, VOICE_NAMES)} To have text spoken, give callAgent() a "speak" function.`,
  );
}

async function spoken(text: string, speak: Speak | undefined): Promise<Track> {
  if (!speak) throw new HotatoError('missing_input', 'A step has text to say. Give callAgent() a "speak" function.');
  const audio = await speak(text);
  checkValue('What "speak" returns', audio, { accepts: isAudioInput, wanted: 'the bytes or the path of a recording' });
  return recorded(audio);
}

/** The first channel, without the silence around it: the label's onset is the clip's first sample. */
function recorded(input: AudioInput): Track {
  return withAudio(input, (stream) => {
    const { name, sampleRate, length } = stream;
    if (length > MAX_CLIP_SEC * sampleRate)
      throw new HotatoError(
        'input_too_large',
        `${name} is over ${MAX_CLIP_SEC / 60} minutes long. Cut out one utterance.`,
      );
    const { samples } = readTracks(stream, [0])[0] as Track;
    const hop = Math.round(sampleRate / 100);
    const levels = Array.from({ length: Math.ceil(length / hop) }, (_, frame) =>
      Math.sqrt(powerOf(samples.subarray(frame * hop, (frame + 1) * hop))),
    );
    const peak = levels.reduce((most, level) => Math.max(most, level), 0);
    if (peak < amplitude(SILENCE_DB))
      throw new HotatoError(
        'invalid_audio',
        `${name} is silent on its first channel. Give a clip of the caller's voice.`,
      );
    const isSound = (level: number): boolean => level >= peak * amplitude(-EDGE_BELOW_PEAK_DB);
    return {
      samples: samples.subarray(levels.findIndex(isSound) * hop, (levels.findLastIndex(isSound) + 1) * hop),
      sampleRate,
    };
  });
}
