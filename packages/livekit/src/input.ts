import { ReadableStream, type ReadableStreamDefaultController } from 'node:stream/web';
import type { voice } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import { ROOM_RATE, type Sdk } from './sdk.js';

export interface CallerInput extends voice.AudioInput {
  push(samples: Int16Array): void;
}

/** The session's microphone. */
export function callerInput(sdk: Sdk): CallerInput {
  class Input extends sdk.voice.AudioInput {
    #frames: ReadableStreamDefaultController<AudioFrame> | undefined;
    #isAttached = true;

    constructor() {
      super();
      this.multiStream.addInputStream(
        new ReadableStream<AudioFrame>({
          start: (controller) => {
            this.#frames = controller;
          },
          cancel: () => {
            this.#frames = undefined;
          },
        }),
      );
    }

    /** As in a room, a session that has turned its input off hears nothing. */
    push(samples: Int16Array): void {
      if (this.#isAttached) this.#frames?.enqueue(new sdk.AudioFrame(samples, ROOM_RATE, 1, samples.length));
    }

    override onAttached(): void {
      this.#isAttached = true;
    }

    override onDetached(): void {
      this.#isAttached = false;
    }
  }
  return new Input();
}
