import { QUICKEST_REPLY_SEC } from '@hotato/core';
import type { Line } from '../../transport.js';
import type { WireFormat } from '../codecs.js';
import { createDecoder } from './audio-format.js';

/** Plays the agent's audio, and finds where in it the words belong that come with no time. */
export class VoiceTrack {
  readonly #line: Line;
  readonly #lineRate: number;
  #format: WireFormat;
  #decode: (bytes: Buffer) => Int16Array;
  #playsUntilSec = -Infinity;
  /** Where the speech that is playing began, if its words have not come. */
  #wordlessSec: number | undefined;
  #areWordsAhead = false;
  #lastWordsSec = 0;

  constructor(line: Line, lineRate: number) {
    this.#line = line;
    this.#lineRate = lineRate;
    this.#format = { encoding: 'pcm16', sampleRate: lineRate };
    this.#decode = createDecoder(this.#format, lineRate);
  }

  /** When audio that came now would begin to play. */
  get nextSec(): number {
    return this.#line.now + this.#line.buffered;
  }

  /** Forgets any part of a sample, and any last sound, that was waiting for more of the same reply. */
  restart(format = this.#format): void {
    this.#format = format;
    this.#decode = createDecoder(format, this.#lineRate);
  }

  /** Gives the seconds that it queued. */
  play(bytes: Buffer): number {
    if (this.#isSilent) {
      this.#wordlessSec = this.#areWordsAhead ? undefined : this.#line.now;
      this.#areWordsAhead = false;
    }
    const samples = this.#decode(bytes);
    this.#line.play(samples);
    this.#playsUntilSec = this.nextSec;
    return samples.length / this.#lineRate;
  }

  drop(): void {
    this.#line.clear();
    this.restart();
    this.#playsUntilSec = -Infinity;
    this.#areWordsAhead = false;
  }

  /**
   * When words that have just come begin to sound. Where they `mayBeLate`, nothing shows how much of the audio behind the
   * last words is theirs, so they share those words' time.
   */
  placeWords({ mayBeLate = false } = {}): number {
    const queuedSec = mayBeLate ? this.#lastWordsSec : this.nextSec;
    this.#lastWordsSec = this.#isSilent ? this.nextSec : (this.#wordlessSec ?? queuedSec);
    this.#wordlessSec = undefined;
    this.#areWordsAhead = this.#isSilent;
    return this.#lastWordsSec;
  }

  get #isSilent(): boolean {
    return this.#line.now > this.#playsUntilSec + QUICKEST_REPLY_SEC;
  }
}
