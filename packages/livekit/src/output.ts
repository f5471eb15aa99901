import type { Line } from '@hotato/live';
import type { voice } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import { ROOM_RATE, type Sdk } from './sdk.js';

export interface LineOutput extends voice.AudioOutput {
  /** The line plays no more. A session cannot close until all that it says is reported as finished. */
  disconnect(): void;
}

/** The audio up to one `flush`. The session must be told once that it began, and once that it ended. */
interface Segment {
  lengthSec: number;
  hasStarted: boolean;
}

/** The session's loudspeaker: it plays on the line, and tells the session what the caller has heard. */
export function lineOutput(sdk: Sdk, line: Line): LineOutput {
  class Output extends sdk.voice.AudioOutput {
    readonly #unfinished: Segment[] = [];
    #open: Segment | undefined;
    #isPaused = false;
    #isConnected = true;

    override async captureFrame(frame: AudioFrame): Promise<void> {
      if (frame.channels !== 1 || frame.sampleRate !== ROOM_RATE)
        line.fail(
          `The session played ${frame.channels}-channel audio at ${frame.sampleRate} Hz. Make its speech mono, at one rate throughout.`,
        );
      const counted = super.captureFrame(frame);
      if (!this.#open) {
        this.#open = { lengthSec: 0, hasStarted: false };
        // LiveKit's pause outlasts a clear, and the line's does not.
        if (this.#unfinished.push(this.#open) === 1 && this.#isPaused) line.pause();
      }
      this.#open.lengthSec += frame.data.length / ROOM_RATE;
      line.play(frame.data);
      this.#announce();
      await counted;
    }

    override flush(): void {
      const segment = this.#endSegment();
      if (!this.#isConnected) this.clearBuffer();
      else if (segment) line.mark('segment', () => this.#finish(segment));
    }

    override clearBuffer(): void {
      this.#endSegment();
      const bufferedSec = line.buffered;
      const dropped = this.#unfinished.splice(0);
      if (dropped.length === 0) return;
      line.clear();
      const playedSec = dropped.reduce((sum, { lengthSec }) => sum + lengthSec, 0) - bufferedSec;
      for (const index of dropped.keys())
        this.onPlaybackFinished({ playbackPosition: index === 0 ? Math.max(0, playedSec) : 0, interrupted: true });
    }

    override pause(): void {
      if (!this.#isPaused && this.#unfinished.length > 0) line.pause();
      this.#isPaused = true;
    }

    override resume(): void {
      this.#isPaused = false;
      line.resume();
      this.#announce();
    }

    disconnect(): void {
      this.#isConnected = false;
      this.clearBuffer();
    }

    #endSegment(): Segment | undefined {
      super.flush();
      const segment = this.#open;
      this.#open = undefined;
      return segment;
    }

    #announce(): void {
      const [playing] = this.#unfinished;
      if (!playing || playing.hasStarted || this.#isPaused) return;
      playing.hasStarted = true;
      this.onPlaybackStarted(Date.now());
    }

    #finish(segment: Segment): void {
      // A clear reaches every mark too, and has reported its segments already.
      if (this.#unfinished[0] !== segment) return;
      this.#unfinished.shift();
      this.onPlaybackFinished({ playbackPosition: segment.lengthSec, interrupted: false });
      this.#announce();
    }
  }
  return new Output(ROOM_RATE, undefined, { pause: true });
}
