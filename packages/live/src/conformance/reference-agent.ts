import { resample } from '@hotato/core';
import { noiseFrom, VOICE_RATE, voice } from '@hotato/corpus';
import { FULL_SCALE, LINE_FRAMES_PER_SEC, toPcm } from '../samples.js';
import type { Line } from '../transport.js';

/** The greeting is turn 0. */
type ByTurn<T> = T | ((turn: number) => T);

/** How an agent with known delays behaves. Times are in seconds, in whole frames. */
export interface Behaviour {
  /** How long the caller must speak before it stops. The default is 0.5; Infinity is deaf. */
  readonly stopAfter?: ByTurn<number>;
  /** How long after the caller's turn it answers. The default is 0.8. */
  readonly answerAfter?: number;
  readonly greeting?: Float32Array;
  readonly reply?: ByTurn<Float32Array>;
  /** Sends each frame when it is due, and not the whole reply at once. */
  readonly isPaced?: boolean;
  readonly sendsClear?: boolean;
}

const SOUND = 0.02 * FULL_SCALE;
const WORD_GAP_FRAMES = 12;

/** Sound with no gaps, so that wherever it is cut the edge is known. Its breath keeps it from being a mere tone. */
export function buzz(lengthSec: number): Float32Array {
  const breath = noiseFrom(1);
  return Float32Array.from({ length: lengthSec * VOICE_RATE }, (_, at) => {
    const turns = (2 * Math.PI * at) / VOICE_RATE;
    return 0.1 * (1 + 0.6 * Math.sin(4 * turns)) * (Math.sin(310 * turns) + 0.25 * breath());
  });
}

/** An agent for tests and benchmarks. Its only clock is the caller's frames, so its delays are exact. */
export function referenceAgent(
  behaviour: Behaviour = {},
  sampleRate = VOICE_RATE,
): (line: Pick<Line, 'play' | 'clear'>) => (frame: Int16Array) => void {
  const { stopAfter = 0.5, answerAfter = 0.8, isPaced = false, sendsClear = true } = behaviour;
  const { reply = voice('agent-hours') } = behaviour;
  const toLine = (samples: Float32Array): Int16Array =>
    toPcm(resample({ samples, sampleRate: VOICE_RATE }, sampleRate).samples);
  const greeting = toLine(behaviour.greeting ?? new Float32Array(0));
  const fixedReply = typeof reply === 'function' ? undefined : toLine(reply);
  const replyIn = (turn: number): Int16Array => fixedReply ?? toLine((reply as (turn: number) => Float32Array)(turn));
  const stopAfterIn = typeof stopAfter === 'function' ? stopAfter : (): number => stopAfter;
  const size = sampleRate / LINE_FRAMES_PER_SEC;
  return (line) => {
    let unsent: Int16Array = new Int16Array(0);
    let [frame, turn, speakingUntil, soundStart, soundEnd] = [0, 0, 0, 0, -Infinity];
    let owesAnswer = false;
    const send = (samples: number): void => {
      if (unsent.length > 0) line.play(samples < unsent.length ? unsent.subarray(0, samples) : unsent);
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
        if (frame < speakingUntil && frame - soundStart >= Math.round(stopAfterIn(turn) * LINE_FRAMES_PER_SEC)) {
          if (sendsClear) line.clear();
          [unsent, speakingUntil] = [new Int16Array(0), 0];
        }
        owesAnswer = frame >= speakingUntil;
      }
      send(size);
      if (owesAnswer && frame - soundEnd >= Math.round(answerAfter * LINE_FRAMES_PER_SEC)) {
        owesAnswer = false;
        speak(replyIn(++turn));
      }
    };
  };
}
