import { counted, HotatoError } from '@hotato/base';
import { requireOptIn, type Transport } from '@hotato/live';
import type { OptionNames, TuneOptions } from './options.js';
import { OutOfCalls } from './search/search.js';

const DEFAULT_LIMIT = { billed: 60, free: 1000 } as const;
const CONFIRMATIONS = 3;
const FOR_PROOF = ' Since this agent sends no "clear", each stop takes three or four more calls to prove.';

/** Counts every call of a search, and keeps them to a limit. */
export class CallBudget {
  readonly confirmations: number;
  /** How many calls it would take to try every choice. */
  readonly exhaustive: number;
  /** How many it takes to try one choice and confirm it. */
  readonly #forWinner: number;
  /** And to try every choice and confirm one. */
  readonly #forAll: number;
  readonly #mustTryAll: boolean;
  readonly #asked: number | undefined;
  readonly #spelt: OptionNames;
  #isBilled = false;
  #placed = 0;
  #takes = 0;

  constructor(choices: number, options: TuneOptions, spelt: OptionNames) {
    const { fixtures, repetitions = 1, confirmations = Math.max(CONFIRMATIONS, repetitions) } = options;
    this.confirmations = confirmations;
    this.exhaustive = choices * fixtures.length * repetitions;
    this.#forWinner = fixtures.length * (repetitions + confirmations);
    this.#forAll = this.exhaustive + fixtures.length * confirmations;
    this.#mustTryAll = options.exhaustive === true;
    this.#asked = options.maxCalls;
    this.#spelt = spelt;
  }

  get placed(): number {
    return this.#placed;
  }

  get limit(): number {
    return this.#asked ?? DEFAULT_LIMIT[this.#isBilled ? 'billed' : 'free'];
  }

  /** Whether a winner could still be confirmed after this many more takes. A take may need several calls. */
  leavesEnoughAfter(takes: number): boolean {
    const callsPerTake = this.#takes > 0 ? this.#placed / this.#takes : 1;
    return this.#placed + (takes + this.#forWinner) * callsPerTake <= this.limit;
  }

  /** Call it with each transport before it is used. */
  admit({ isBilled = false, hasClear }: Transport): void {
    const isFirstBilled = isBilled && !this.#isBilled;
    this.#isBilled ||= isBilled;
    const [needed, aim] = this.#mustTryAll
      ? [this.#forAll, 'every choice of settings and confirm one']
      : [this.#forWinner, 'one choice of settings and confirm it'];
    if (this.limit < needed)
      throw new HotatoError(
        'usage_error',
        `It takes ${counted(needed, 'call')} to try ${aim}, and the limit is ${this.limit}. Raise ${this.#spelt.maxCalls}.`,
      );
    if (!isFirstBilled) return;
    console.error(
      `hotato: Tuning will place at most ${this.limit} billed calls; ${this.#spelt.maxCalls} sets that limit. To try every choice and confirm one would take ${this.#forAll}, before any retries.${hasClear ? '' : FOR_PROOF}`,
    );
    requireOptIn('Each step of tuning', "the agent's vendor");
  }

  spendCall(): void {
    if (this.#placed >= this.limit) throw new OutOfCalls();
    this.#placed++;
  }

  countTakes(takes: number): void {
    this.#takes += takes;
  }
}
