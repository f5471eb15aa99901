import { resample } from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import { FRAMES_PER_SEC, FULL_SCALE, toPcm } from '../samples.js';
import type { Line } from '../transport.js';

/** How an agent with known delays behaves. Times are in seconds, in whole frames. */
export interface Behaviour {
  /** How long the caller must speak before it stops. The default is 0.5; Infinity is deaf. */
  readonly stopAfter?: number;
  /** How long after the caller's turn it answers. The default is 0.8. */
  readonly answerAfter?: number;
  readonly greeting?: Float32Array;
  readonly reply?: Float32Array;
  /** Sends each frame when it is due, and not the whole reply at once. */
  readonly isPaced?: boolean;
  readonly sendsClear?: boolean;
}

const SOUND = 0.02 * FULL_SCALE;
const WORD_GAP_FRAMES = 12;

/** Sound with no gaps, so that wherever it is cut the edge is known. */
export const buzz = (lengthSec: number): Float32Array =>
  Float32Array.from({ length: lengthSec * VOICE_RATE }, (_, at) => {
    const turns = (2 * Math.PI * at) / VOICE_RATE;
    return 0.1 * (1 + 0.6 * Math.sin(4 * turns)) * Math.sin(310 * turns);
  });

/** An agent for tests and benchmarks. Its only clock is the caller's frames, so its delays are exact. */
export function referenceAgent(
  behaviour: Behaviour = {},
  sampleRate = VOICE_RATE,
): (line: Pick<Line, 'play' | 'clear'>) => (frame: Int16Array) => void {
  const { stopAfter = 0.5, answerAfter = 0.8, isPaced = false, sendsClear = true } = behaviour;
  const [greeting, reply] = [behaviour.greeting ?? new Float32Array(0), behaviour.reply ?? voice('agent-hours')].map(
    (samples) => toPcm(resample({ samples, sampleRate: VOICE_RATE }, sampleRate).samples),
  ) as [Int16Array, Int16Array];
  const size = sampleRate / FRAMES_PER_SEC;
  return (line) => {
    let unsent: Int16Array = new Int16Array(0);
    let [frame, speakingUntil, soundStart, soundEnd] = [0, 0, 0, -Infinity];
    let owesAnswer = false;
    const send = (samples: number): void => {
      if (unsent.length > 0) line.play(unsent.subarray(0, samples));
      unsent = unsent.subarray(samples);
    };
    const speak = (samples: Int16Array): void => {
      unsent = samples;
      speakingUntil = frame + samples.length / size;
      send(isPaced ? 2 * size : samples.length);
    };
    speak(greeting);
    return (heard) => {
      frame++;
      if (heard.some((sample) => Math.abs(sample) > SOUND)) {
        if (frame - soundEnd > WORD_GAP_FRAMES) soundStart = frame - 1;
        soundEnd = frame;
        if (frame < speakingUntil && frame - soundStart >= Math.round(stopAfter * FRAMES_PER_SEC)) {
          if (sendsClear) line.clear();
          [unsent, speakingUntil] = [new Int16Array(0), 0];
        }
        owesAnswer = frame >= speakingUntil;
      }
      send(size);
      if (owesAnswer && frame - soundEnd >= Math.round(answerAfter * FRAMES_PER_SEC)) {
        owesAnswer = false;
        speak(reply);
      }
    };
  };
}
