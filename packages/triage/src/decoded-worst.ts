import { closeDecoded, type Decoded } from '@hotato/core';
import type { Autopsy } from './autopsy.js';
import { rankCalls } from './ranking.js';

const MAX_BYTES = 2 ** 30;

/** The decoded audio of a scan's worst calls so far, so that its page can cut their clips without decoding them again. */
export class DecodedWorst {
  readonly #byCall = new Map<Autopsy, readonly Decoded[]>();

  get all(): Decoded[] {
    return [...this.#byCall.values()].flat();
  }

  /** It takes charge of closing `decoded`. */
  offer(autopsy: Autopsy, decoded: readonly Decoded[]): void {
    if (decoded.length === 0) return;
    this.#byCall.set(autopsy, decoded);
    let bytes = 0;
    this.#keepOnly(
      rankCalls([...this.#byCall.keys()]).filter((call) => {
        for (const each of this.#byCall.get(call) ?? []) bytes += each.bytes;
        return bytes <= MAX_BYTES;
      }),
    );
  }

  close(): void {
    this.#keepOnly([]);
  }

  #keepOnly(calls: readonly Autopsy[]): void {
    for (const [call, decoded] of this.#byCall) {
      if (calls.includes(call)) continue;
      decoded.forEach(closeDecoded);
      this.#byCall.delete(call);
    }
  }
}
