const BINS_PER_DB = 4;
const REACH_DB = 160;

/** Counts levels in quarter decibels, so that percentiles of a long call need no sorting. */
export class LevelHistogram {
  readonly #bins = new Uint32Array(2 * REACH_DB * BINS_PER_DB + 1);
  #lowestBin = this.#bins.length - 1;
  #highestBin = 0;
  count = 0;

  add(db: number): void {
    const bin = Math.round((Math.max(-REACH_DB, Math.min(REACH_DB, db)) + REACH_DB) * BINS_PER_DB);
    this.#bins[bin] = (this.#bins[bin] as number) + 1;
    if (bin < this.#lowestBin) this.#lowestBin = bin;
    if (bin > this.#highestBin) this.#highestBin = bin;
    this.count += 1;
  }

  /** The level that `share` of the entries do not exceed. */
  quantile(share: number): number {
    let bin = this.#lowestBin;
    for (let left = Math.max(1, Math.ceil(share * this.count)); bin < this.#bins.length - 1; bin++) {
      left -= this.#bins[bin] as number;
      if (left <= 0) break;
    }
    return bin / BINS_PER_DB - REACH_DB;
  }

  /** The middle of the fullest stretch that is `radiusDb` to each side, and the share of entries in it. */
  cluster(radiusDb: number, atMostDb = REACH_DB): { centreDb: number; share: number } {
    const width = 2 * radiusDb * BINS_PER_DB + 1;
    const lastBin = Math.min(this.#highestBin, (atMostDb + radiusDb + REACH_DB) * BINS_PER_DB);
    let most = 0;
    let momentOfMost = 0;
    for (let bin = this.#lowestBin, count = 0, moment = 0; bin <= lastBin; bin++) {
      const entering = this.#bins[bin] as number;
      const leaving = bin < width ? 0 : (this.#bins[bin - width] as number);
      count += entering - leaving;
      moment += entering * bin - leaving * (bin - width);
      if (count <= most) continue;
      most = count;
      momentOfMost = moment;
    }
    if (most === 0) return { centreDb: atMostDb, share: 0 };
    return { centreDb: momentOfMost / most / BINS_PER_DB - REACH_DB, share: most / this.count };
  }
}
