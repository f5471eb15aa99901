import { HotatoError, withNextStep } from '@hotato/base';
import type { Span, Track } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import { hungUpEarly } from '../hang-up.js';
import { listExpectations, type Move } from '../moves.js';
import type { CallProgress, Consult } from '../progress.js';
import { Tape } from '../samples.js';

/** The script's end of a call that is being paced elsewhere: it hands over moves, and learns how the call then stands. */
export class MoveRelay {
  progress: Omit<CallProgress, 'audio'> = { nowSec: 0, turns: [], isSpeaking: false, reportedSpans: [] };
  /** How far the agent's audio is known. That is ahead of now while some of it waits to be played. */
  knownUntilSec = 0;
  /** Of a list of steps, the moves that have not been handed over. */
  left: readonly Move[] = [];
  readonly #sampleRate: number;
  #tape = new Tape();
  #ending: { readonly record: CallRecord } | { readonly error: unknown } | undefined;
  #answer: ((moves: readonly Move[]) => void) | undefined;
  #wake = (): void => {};

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  get isOver(): boolean {
    return this.#ending !== undefined;
  }

  readonly consult: Consult = ({ audio, ...progress }) =>
    new Promise((answer) => {
      this.#tape.write(audio.samples, audio.from);
      this.knownUntilSec = (audio.from + audio.samples.length) / this.#sampleRate;
      [this.progress, this.#answer] = [progress, answer];
      this.#wake();
    });

  end(record: CallRecord): void {
    const { lengthSec, turns, heard, carried } = record;
    this.progress = { ...this.progress, nowSec: lengthSec, turns, isSpeaking: false, reportedSpans: carried.spans };
    [this.#tape, this.knownUntilSec, this.#ending] = [new Tape(heard), lengthSec, { record }];
    this.#wake();
  }

  fail(error: unknown): void {
    this.#ending = { error };
    this.#wake();
  }

  readAgent({ start, end }: Span): Track {
    const sampleRate = this.#sampleRate;
    const [from, to] = [Math.max(0, start), Math.min(end, this.knownUntilSec)];
    return { samples: this.#tape.read(Math.round(from * sampleRate), Math.round(to * sampleRate)), sampleRate };
  }

  /** Settles when the call waits for its next move, or is over. It rejects if the call went wrong. */
  async ready(): Promise<void> {
    if (!this.#answer && !this.#ending)
      await new Promise<void>((wake) => {
        this.#wake = wake;
      });
    if (!this.#ending) return;
    if ('error' in this.#ending) throw this.#ending.error;
    const { miss, missed } = this.#ending.record;
    const why = miss ?? missed[0];
    if (why) throw new CutShort(withNextStep(why));
  }

  /** Once the call is over, a move that only listens does nothing, and any other rejects. */
  async play(move: Move): Promise<void> {
    await this.ready();
    if (this.isOver && listExpectations([move]).length > 0) throw hungUpEarly(this.progress.nowSec);
    this.#give([move, { kind: 'consult', later: listExpectations(this.left) }]);
    await this.ready();
  }

  /** The script has no more to say. */
  close(...last: readonly Move[]): void {
    if (this.#answer) this.#give(last);
    else this.#wake = () => this.#give(last);
  }

  #give(moves: readonly Move[]): void {
    this.#answer?.(moves);
    this.#answer = undefined;
  }
}

/** A moment of the script never came, and the call ended there. Its record is still good for what came before. */
export class CutShort extends HotatoError {
  constructor(message: string) {
    super('call_failed', message);
  }
}
