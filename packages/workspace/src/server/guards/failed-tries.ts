const MOST_TRIES = 10;
export const WINDOW_SEC = 60;
const MOST_ADDRESSES = 10_000;

/** Counts the wrong tokens of each address, for a minute from its first. */
export class FailedTries {
  /** Oldest first. */
  readonly #windows = new Map<string, { count: number; readonly endsAt: number }>();

  get size(): number {
    return this.#windows.size;
  }

  isOverLimit(address: string): boolean {
    const window = this.#windows.get(address);
    return window !== undefined && window.endsAt > Date.now() && window.count >= MOST_TRIES;
  }

  add(address: string): void {
    for (const [oldest, { endsAt }] of this.#windows) {
      if (endsAt > Date.now() && this.#windows.size < MOST_ADDRESSES) break;
      this.#windows.delete(oldest);
    }
    const window = this.#windows.get(address) ?? { count: 0, endsAt: Date.now() + 1000 * WINDOW_SEC };
    window.count += 1;
    this.#windows.set(address, window);
  }
}
