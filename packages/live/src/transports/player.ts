import type { Line } from '../transport.js';
import { decodeInPieces, ENCODING_NAMES, ENCODINGS, type Encoding, hasWavHeader } from './codecs.js';
import { type DialectName, nameDialect, type SocketFrame, suggestDialects } from './dialects.js';
import { type Misencoding, watchForNoise } from './noise.js';

export type Speaker = Pick<Line, 'play' | 'clear'>;

/** The dialects whose transport has a choice of encodings. */
const CHOOSE_ENCODING: readonly DialectName[] = ['telnyx', 'plivo', 'pcm'];

/** Turns the agent's bytes into sound. Its methods say what is wrong, to complete "The agent sent …". */
export class Player {
  readonly #dialect: DialectName;
  readonly #encoding: Encoding;
  readonly #speaker: Speaker;
  #decode!: ReturnType<typeof decodeInPieces>;
  #findNoise!: ReturnType<typeof watchForNoise>;

  constructor(dialect: DialectName, encoding: Encoding, speaker: Speaker) {
    this.#dialect = dialect;
    this.#encoding = encoding;
    this.#speaker = speaker;
    this.#restart();
  }

  /** `frame` is what the bytes came in. */
  play(bytes: Buffer, frame: SocketFrame): string | undefined {
    if (hasWavHeader(bytes)) return this.#describeWav();
    const found = this.#findNoise(bytes);
    return found ? this.#describeNoise(found, frame) : void this.#speaker.play(this.#decode(bytes));
  }

  clear(): undefined {
    this.#restart();
    this.#speaker.clear();
  }

  /** A reply that is cleared may have ended in the middle of a sample. */
  #restart(): void {
    this.#decode = decodeInPieces(ENCODINGS[this.#encoding]);
    this.#findNoise = watchForNoise(this.#encoding, this.#dialect === 'telnyx');
  }

  #describeWav(): string {
    if (this.#dialect === 'pcm') return 'audio with a WAV header. Send the samples alone.';
    return `audio with a WAV header, which ${nameDialect(this.#dialect)} would play as noise. Send the ${ENCODING_NAMES[this.#encoding]} samples alone.`;
  }

  #describeNoise(found: Misencoding, frame: SocketFrame): string {
    const agreed = ENCODING_NAMES[this.#encoding];
    if (found === 'compressed')
      return `audio that is only noise as ${agreed}. It seems to be compressed, as MP3 and Opus are, and hotato carries no compressed audio. Have it send ${agreed} for tests.`;
    const orSet = CHOOSE_ENCODING.includes(this.#dialect)
      ? ', or set the encoding in the options of the transport'
      : '';
    const fault = `audio that is only noise as ${agreed}, and seems to be ${ENCODING_NAMES[found]}. Have it send ${agreed}${orSet}.`;
    return suggestDialects(fault, this.#dialect, frame, found);
  }
}
