import type { Span } from '@hotato/core';
import { Tape, toPcm } from './samples.js';

interface Chunk {
  /** What is left of it. */
  samples: Int16Array;
  readonly arrivedSec: number;
  readonly onReached?: () => void;
}

/** When some of the agent's audio arrived, and when the caller heard the last of it. */
export interface Delivery {
  readonly arrivedSec: number;
  readonly playedUntilSec: number;
}

/** What a caller hears of the agent. */
export interface Playback {
  readonly tape: Tape;
  readonly deliveries: readonly Delivery[];
  /** The stretches in which there was audio to play. Between them the line was empty. */
  readonly runs: readonly Span[];
  /** The audio that the network lost or held up. It is set only for audio that comes in packets. */
  readonly losses?: readonly Span[];
  /** Where packets came further ahead than a phone would keep them. */
  readonly bursts?: readonly Span[];
  /** When the packets of audio end, if nothing at all has come after them. */
  readonly unheardFromSec?: number;
  /** Audio that is more recent than this may be still to come. */
  readonly lagSec: number;
  readonly bufferedSec: number;
  /** How many samples have been played for good, silence included. */
  readonly position: number;
  /** Plays up to `nowSec`. */
  advance(nowSec: number): void;
  /** What has been played since the sample `from`, and up to `aheadSec` of what will be, unless it is cleared. */
  preview(from: number, aheadSec: number): Int16Array;
  /** The audio that has yet to be played. */
  listWaiting(): Int16Array[];
}

/** The agent's audio is buffered and played in order, whenever it arrives. */
export class QueuePlayback implements Playback {
  readonly tape = new Tape();
  readonly deliveries: Delivery[] = [];
  readonly lagSec = 0;
  readonly runs: { readonly start: number; end: number }[] = [];
  isPaused = false;
  readonly #sampleRate: number;
  #queue: Chunk[] = [];
  #next = 0;
  #waiting = 0;
  #position = 0;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  get bufferedSec(): number {
    return this.#waiting / this.#sampleRate;
  }

  get position(): number {
    return this.#position;
  }

  preview(from: number, aheadSec: number): Int16Array {
    const ahead = this.isPaused ? 0 : Math.min(this.#waiting, aheadSec * this.#sampleRate);
    const samples = new Int16Array(this.#position - from + ahead);
    samples.set(toPcm(this.tape.read(from, this.#position)));
    for (let at = this.#position - from, next = this.#next; at < samples.length; next++) {
      const part = (this.#queue[next] as Chunk).samples.subarray(0, samples.length - at);
      samples.set(part, at);
      at += part.length;
    }
    return samples;
  }

  /** Call it before every change, so that the change takes effect at its own time. */
  advance(nowSec: number): void {
    const end = Math.round(nowSec * this.#sampleRate);
    const reached: (() => void)[] = [];
    for (let chunk = this.#queue[this.#next]; chunk && !this.isPaused; chunk = this.#queue[this.#next]) {
      const played = chunk.samples.subarray(0, Math.max(0, end - this.#position));
      if (played.length > 0) this.#play(played);
      chunk.samples = chunk.samples.subarray(played.length);
      if (chunk.samples.length > 0) break;
      if (chunk.onReached) reached.push(chunk.onReached);
      else this.deliveries.push({ arrivedSec: chunk.arrivedSec, playedUntilSec: this.#position / this.#sampleRate });
      this.#next++;
    }
    if (this.#next > this.#queue.length / 2) [this.#queue, this.#next] = [this.#queue.slice(this.#next), 0];
    this.#position = Math.max(this.#position, end);
    // Last, since a callback may queue or clear.
    for (const onReached of reached) onReached();
  }

  listWaiting(): Int16Array[] {
    return this.#queue.slice(this.#next).map(({ samples }) => samples);
  }

  queue(samples: Int16Array, arrivedSec: number): void {
    this.#queue.push({ samples, arrivedSec });
    this.#waiting += samples.length;
  }

  mark(onReached: () => void): void {
    if (this.#waiting === 0) onReached();
    else this.#queue.push({ samples: new Int16Array(0), arrivedSec: 0, onReached });
  }

  clear(): void {
    const dropped = this.#queue.slice(this.#next);
    [this.#queue, this.#next] = [[], 0];
    this.#waiting = 0;
    this.isPaused = false;
    for (const { onReached } of dropped) onReached?.();
  }

  #play(samples: Int16Array): void {
    const start = this.#position / this.#sampleRate;
    this.tape.write(samples, this.#position);
    this.#position += samples.length;
    this.#waiting -= samples.length;
    const [run, end] = [this.runs.at(-1), this.#position / this.#sampleRate];
    if (run?.end === start) run.end = end;
    else this.runs.push({ start, end });
  }
}
