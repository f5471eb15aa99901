import type { Status } from '@hotato/base';
import { cutCellClip } from './clip.js';
import type { CellClip, ExploredCell } from './exploration.js';
import type { Try } from './judge.js';
import type { History, Spot } from './probe.js';

/** A try as it is remembered. Its outcome can change with what later calls show, and its call is let go. */
export interface RememberedTry extends Omit<Try, 'outcome' | 'call'> {
  outcome: Try['outcome'];
  call?: Try['call'];
  readonly clip?: CellClip;
}

const WORST_FIRST: readonly Status[] = ['fail', 'pass', 'inconclusive'];
const MAX_UNPROVEN_CLIPS = 3;

/** A spot, and all that came of trying it. */
export class Cell {
  readonly spot: Spot;
  /** From 0 to 1, by the seed. */
  readonly luck: number;
  /** How many tries it takes to go over it once. The middle of a long reply is many points. */
  readonly points: number;
  readonly entries: RememberedTry[] = [];
  /** Set once a call that it shared has broken, or never reached it, since the other cells may have been the cause. */
  isAlone = false;
  /** Set once it is known that it can have no verdict. */
  isClosed = false;

  constructor(spot: Spot, luck: number, points: number) {
    this.spot = spot;
    this.luck = luck;
    this.points = points;
  }

  get status(): ExploredCell['status'] {
    return WORST_FIRST.find((status) => this.count(status) > 0) ?? 'untried';
  }

  get hasVerdict(): boolean {
    return this.status === 'pass' || this.status === 'fail';
  }

  get history(): History {
    // A stop for an interruption only waits for its proof. One at a hold is more likely the end of a shorter reply.
    const lastShown = this.entries.findLastIndex(
      ({ outcome, needsProof }) => outcome.status !== 'inconclusive' || (needsProof && this.spot.expect === 'yield'),
    );
    return { attempt: this.entries.length, misses: this.entries.length - 1 - lastShown, luck: this.luck };
  }

  count(status: Status): number {
    return this.entries.filter(({ outcome }) => outcome.status === status).length;
  }

  /** Only a try that may come to be shown keeps a clip. */
  add(tried: Try): RememberedTry {
    const { call, at, outcome, needsProof } = tried;
    const alike = this.entries.filter((entry) => entry.clip && entry.outcome.status === outcome.status).length;
    const isWorthHearing = alike < (needsProof ? MAX_UNPROVEN_CLIPS : 1);
    const entry = { ...tried, clip: call && isWorthHearing ? cutCellClip(call, at as number) : undefined };
    this.entries.push(entry);
    this.isAlone ||= at === undefined;
    return entry;
  }

  describe(): ExploredCell {
    const { status, entries } = this;
    const deciding = entries.filter(({ outcome }) => outcome.status === status);
    const shown = deciding.find(({ clip }) => clip) ?? deciding[0];
    return {
      ...this.spot,
      ...{ status, tries: entries.length, passed: this.count('pass'), failed: this.count('fail') },
      ...{
        reason: shown?.outcome.reason,
        nextStep: shown?.outcome.nextStep,
        after: shown?.afterSec,
        clip: shown?.clip,
      },
    };
  }
}
