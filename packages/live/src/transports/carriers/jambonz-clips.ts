import { HotatoError, numberBetween } from '@hotato/base';
import { readTracks, resample, type Track, withAudio } from '@hotato/core';
import { FULL_SCALE, toPcm } from '../../samples.js';
import type { Line } from '../../transport.js';
import { hasWavHeader, readBase64 } from '../codecs.js';
import type { Message } from '../plain-data.js';
import { Player } from '../player.js';

interface Clip {
  readonly samples: Int16Array;
  readonly id: unknown;
}

/** jambonz drops any more, behind the one that is playing. */
const MAX_QUEUED = 11;
const MAX_CLIP_SEC = 600;
const WAV_RATE = numberBetween(4000, 96_000);
const RAW_RATES: readonly unknown[] = [8000, 16_000, 24_000, 32_000, 48_000, 64_000];
/** What jambonz takes any other `sampleRate` for, even one in quotes. */
const DEFAULT_RAW_RATE = 16_000;

/** Plays the `playAudio` messages of one call. Each is a whole recording, and is answered with `playDone`. */
export class JambonzClips {
  readonly #line: Line;
  readonly #sampleRate: number;
  readonly #send: (message: object) => void;
  /** The first is playing. */
  #clips: Clip[] = [];

  constructor(line: Line, sampleRate: number, send: (message: object) => void) {
    this.#line = line;
    this.#sampleRate = sampleRate;
    this.#send = send;
  }

  /** Says what is wrong with the message, to complete "The agent sent …". */
  add(data: Message): string | undefined {
    const track = readClip(data);
    if (typeof track === 'string') return track;
    const samples = toPcm(resample(track, this.#sampleRate).samples);
    if (this.#line.buffered > 0 && !data.queuePlay) this.#stop();
    if (this.#clips.length > MAX_QUEUED)
      return `more "playAudio" messages than jambonz queues, so it would drop some. Wait for "playDone", or stream binary audio.`;
    this.#queue({ samples, id: typeof data.id === 'object' ? undefined : data.id });
    return undefined;
  }

  /** `killAudio` stops only the clip that is playing, and the next then begins. */
  skip(): void {
    for (const clip of this.#stop()) this.#queue(clip);
  }

  /** Gives the clips that had not begun. */
  #stop(): Clip[] {
    const [playing, ...rest] = this.#line.buffered > 0 ? this.#clips : [];
    this.#clips = [];
    this.#line.clear();
    if (playing) this.#reportDone(playing);
    return rest;
  }

  #queue(clip: Clip): void {
    this.#clips.push(clip);
    this.#line.play(clip.samples);
    this.#line.mark(String(clip.id ?? 'playAudio'), () => {
      if (this.#clips[0] === clip) this.#reportDone(this.#clips.shift() as Clip);
    });
  }

  #reportDone({ id }: Clip): void {
    this.#send({ type: 'playDone', data: { id } });
  }
}

function readClip({ audioContent, audioContentType: type, sampleRate = DEFAULT_RAW_RATE }: Message): Track | string {
  const bytes = readBase64(audioContent);
  if (!bytes) return 'a "playAudio" message whose data.audioContent is not base64. Encode the audio in base64.';
  if (type === 'wav' || type === 'wave') return readWavClip(bytes);
  if (type !== 'raw')
    return 'a "playAudio" message that jambonz would drop, since its data.audioContentType is neither "raw" nor "wav". Send one of those, and not MP3 or Opus.';
  const rate = sampleRate === String(DEFAULT_RAW_RATE) ? DEFAULT_RAW_RATE : sampleRate;
  if (!RAW_RATES.includes(rate))
    return `a "playAudio" message that jambonz would play at the wrong speed. Its data.sampleRate must be a number, and one of ${RAW_RATES.join(', ')}.`;
  let samples = new Float32Array(0);
  const play = (pcm: Int16Array): void => {
    samples = new Float32Array(pcm).map((sample) => sample / FULL_SCALE);
  };
  return (
    new Player('jambonz', 'pcm16', { play, clear() {} }).play(bytes, {}) ?? { samples, sampleRate: rate as number }
  );
}

function readWavClip(bytes: Buffer): Track | string {
  const fault =
    'a "playAudio" message of type "wav" with no WAV that can be played. Send the whole file, or use "raw".';
  if (!hasWavHeader(bytes)) return fault;
  try {
    return withAudio(bytes, (stream) => {
      const { length, sampleRate } = stream;
      if (!WAV_RATE.accepts(sampleRate)) return `a WAV at ${sampleRate} Hz. Its rate must be ${WAV_RATE.wanted}.`;
      if (length <= MAX_CLIP_SEC * sampleRate) return readTracks(stream, [0])[0] as Track;
      return `a WAV of over ${MAX_CLIP_SEC / 60} minutes, which floods the line. Send less at a time.`;
    });
  } catch (error) {
    if (error instanceof HotatoError) return fault;
    throw error;
  }
}
