import { randomInt } from 'node:crypto';
import { CODECS } from '../../codecs.js';
import type { MediaTerms } from '../media.js';
import { AUDIO_TYPES, type Packet, RTP_RATE } from './packet.js';

/** In the order of their codes in RFC 4733. */
const EVENTS = '0123456789*#ABCD';
const END_BIT = 0x80;
/** In decibels below a milliwatt. */
const VOLUME = 10;
const END_PACKETS = 3;

interface HeldKey {
  readonly event: number;
  readonly timestamp: number;
  readonly length: number;
  endsLeft: number;
}

/** Makes one packet of each of the caller's frames. While a key is held, its events take the place of the audio. */
export class Sender {
  readonly #source = randomInt(2 ** 32);
  #sequence = randomInt(2 ** 15);
  #timestamp = randomInt(2 ** 31);
  #key: HeldKey | undefined;
  #wasAudio = false;

  holdKey(key: string, seconds: number): void {
    const length = Math.round(seconds * RTP_RATE);
    this.#key = { event: EVENTS.indexOf(key), timestamp: this.#timestamp, length, endsLeft: END_PACKETS };
  }

  /** With no terms, as on hold, only the time passes. */
  pack(frame: Int16Array, terms: MediaTerms | undefined): Packet | undefined {
    const timestamp = this.#timestamp;
    this.#timestamp += frame.length;
    const event = this.#key && this.#advanceKey(this.#key, timestamp);
    const isMarked = !this.#wasAudio;
    this.#wasAudio = terms !== undefined && !event;
    if (!terms) return undefined;
    const numbered = { source: this.#source, sequence: this.#sequence++ };
    if (event && terms.keysType !== undefined) return { ...numbered, ...event, type: terms.keysType };
    const payload = CODECS[terms.codec].encode(frame);
    return { ...numbered, type: AUDIO_TYPES[terms.codec], timestamp, isMarked, payload };
  }

  #advanceKey(key: HeldKey, frameTimestamp: number): Pick<Packet, 'timestamp' | 'isMarked' | 'payload'> {
    const { event, timestamp, length } = key;
    const duration = Math.min(length, this.#timestamp - timestamp);
    const isOver = duration === length;
    if (isOver && --key.endsLeft === 0) this.#key = undefined;
    const payload = Uint8Array.of(event, VOLUME | (isOver ? END_BIT : 0), duration >> 8, duration & 0xff);
    return { timestamp, isMarked: frameTimestamp === timestamp, payload };
  }
}
