import { checkValue, HotatoError, suggest } from '@hotato/base';
import { type AudioInput, isAudioInput, readTracks, resample, type Track, withAudio } from '@hotato/core';
import { amplitude, CLIP_NAMES, readClipWords, VOICE_RATE, voice } from '@hotato/corpus';
import type { Worded } from '../moves.js';
import { measurePower } from '../samples.js';
import type { Clip } from './steps.js';
import { isMistyped, isPath } from './text.js';

/** Turns text into the bytes or the path of a recording, in any format that `loadCall` reads. */
export type Speak = (text: string) => AudioInput | Promise<AudioInput>;

/** What gives text a voice. */
export interface Mouth {
  /** The user's own function, which takes the place of `synthesise`. */
  readonly speak?: Speak;
  synthesise(text: string): Promise<Track>;
}

const MAX_CLIP_SEC = 300;
const EDGE_BELOW_PEAK_DB = 30;
const SILENCE_DB = -60;

export async function loadClip(
  clip: Clip,
  sampleRate: number,
  mouth: Mouth,
): Promise<Worded & { readonly samples: Float32Array }> {
  const { text, ...track } = await findTrack(clip, mouth);
  return { text, samples: resample(track, sampleRate).samples };
}

/** The text of a clip that has to be spoken. */
export function findText(clip: Clip): string | undefined {
  if (!isAudioInput(clip)) return clip.text;
  return typeof clip === 'string' && !CLIP_NAMES.includes(clip) && !isPath(clip) ? clip : undefined;
}

async function findTrack(clip: Clip, { speak, synthesise }: Mouth): Promise<Track & Worded> {
  if (typeof clip === 'string' && CLIP_NAMES.includes(clip))
    return { samples: voice(clip), sampleRate: VOICE_RATE, text: readClipWords(clip) };
  const text = findText(clip);
  if (text === undefined) return readRecording(clip as AudioInput);
  if (speak) {
    const audio = await speak(text);
    checkValue('What "speak" returns', audio, {
      accepts: isAudioInput,
      wanted: 'the bytes or the path of a recording',
    });
    return { ...readRecording(audio), text };
  }
  if (text === clip && isMistyped(text)) {
    const meant = suggest(text, CLIP_NAMES, 'Check the name or the path.');
    throw new HotatoError(
      'usage_error',
      `${JSON.stringify(text)} is not in the voice bank, and is no file. ${meant} To have it spoken, write { text: … }.`,
    );
  }
  const silent = 'The voice made no sound for a line of the script. Give it words that it can speak.';
  return { ...trimSilence(await synthesise(text), silent), text };
}

/** The first channel. */
function readRecording(input: AudioInput): Track {
  return withAudio(input, (stream) => {
    const { name, sampleRate, length } = stream;
    if (length > MAX_CLIP_SEC * sampleRate)
      throw new HotatoError(
        'input_too_large',
        `${name} is over ${MAX_CLIP_SEC / 60} minutes long. Cut out one utterance.`,
      );
    const silent = `${name} is silent on its first channel. Give a clip of the caller's voice.`;
    return trimSilence(readTracks(stream, [0])[0] as Track, silent);
  });
}

/** A label's onset is the clip's first sample. */
function trimSilence({ samples, sampleRate }: Track, whenSilent: string): Track {
  const hop = Math.round(sampleRate / 100);
  const levels = Array.from({ length: Math.ceil(samples.length / hop) }, (_, frame) =>
    Math.sqrt(measurePower(samples.subarray(frame * hop, (frame + 1) * hop))),
  );
  const peak = levels.reduce((most, level) => Math.max(most, level), 0);
  if (peak < amplitude(SILENCE_DB)) throw new HotatoError('invalid_audio', whenSilent);
  const isSound = (level: number): boolean => level >= peak * amplitude(-EDGE_BELOW_PEAK_DB);
  return {
    samples: samples.subarray(levels.findIndex(isSound) * hop, (levels.findLastIndex(isSound) + 1) * hop),
    sampleRate,
  };
}
