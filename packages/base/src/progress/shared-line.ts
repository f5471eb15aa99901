import { writeSync } from 'node:fs';

const [ERASED, DRAWING, DRAWN, HIDDEN] = [0, 1, 2, 3];
const ERASE = '\r\x1b[K';
/** A line that wrapped could not be erased, so the terminal is told to cut it. */
const withoutWrapping = (text: string): string => `\x1b[?7l${text}\x1b[?7h`;
const DRAWS_WITHIN_MS = 1000;

/** The last line of standard error, on which one thread draws and which another clears to print. */
export class SharedLine {
  readonly state: Int32Array;

  constructor(state: Int32Array = new Int32Array(new SharedArrayBuffer(4))) {
    this.state = state;
  }

  draw(text: string): void {
    if (!this.#change(ERASED, DRAWING) && !this.#change(DRAWN, DRAWING)) return;
    write(ERASE + withoutWrapping(text));
    this.#change(DRAWING, DRAWN);
    Atomics.notify(this.state, 0);
  }

  /** Erases the line, and keeps it from being drawn until `allow`. */
  hide(): void {
    const was = Atomics.load(this.state, 0);
    const isOtherDone = was === DRAWING && Atomics.wait(this.state, 0, DRAWING, DRAWS_WITHIN_MS) !== 'timed-out';
    if (isOtherDone || !this.#change(was, HIDDEN)) this.hide();
    else if (was === DRAWN) write(ERASE);
  }

  allow(): void {
    this.#change(HIDDEN, ERASED);
  }

  #change(from: number, to: number): boolean {
    return Atomics.compareExchange(this.state, 0, from, to) === from;
  }
}

/** A thread's `process.stderr` would wait for the main thread. */
function write(text: string): void {
  try {
    writeSync(2, text);
  } catch {
    // The terminal is full or has gone.
  }
}
