import { asks, isRegression, type Pair } from './pair.js';

/** One threshold decides both, so the cheap cure for either fault is the other. */
export interface Trade {
  readonly gained: 'yield' | 'hold';
  /** The pairs that got better, and those that paid for it. */
  readonly won: readonly Pair[];
  readonly lost: readonly Pair[];
}

export const OPPOSITE = { yield: 'hold', hold: 'yield' } as const;

const laterAsks =
  (expect: string) =>
  ({ after }: Pair) =>
    after !== undefined && asks(after, expect);

/** Each label of which some pair got better. */
function findGains(pairs: readonly Pair[]): Omit<Trade, 'lost'>[] {
  const better = pairs.filter(({ change }) => change === 'fixed' || change === 'improved');
  return (['yield', 'hold'] as const)
    .map((gained) => ({ gained, won: better.filter(laterAsks(gained)) }))
    .filter(({ won }) => won.length > 0);
}

export function findTrade(pairs: readonly Pair[]): Trade | undefined {
  const losses = pairs.filter(isRegression);
  return findGains(pairs)
    .map((gain) => ({ ...gain, lost: losses.filter(laterAsks(OPPOSITE[gain.gained])) }))
    .find(({ lost }) => lost.length > 0);
}

/** Where a trade would have gone unseen. */
export function warnOfBlindSpots(pairs: readonly Pair[]): string[] {
  const fresh = pairs.filter(({ isSame }) => !isSame);
  return findGains(pairs)
    .filter(({ gained }) => !fresh.some(laterAsks(OPPOSITE[gained])))
    .map(({ gained }) =>
      gained === 'yield'
        ? 'No new take has a hold, so a false stop that this change brought would go unseen. Add a call with an "mhm".'
        : 'No new take has a yield, so a missed interruption that this change brought would go unseen. Add a call with one.',
    );
}

export function describeTrade({ gained }: Trade): string {
  const [cured, caused] =
    gained === 'yield' ? ['a missed interruption', 'a false stop'] : ['a false stop', 'a missed interruption'];
  return `This change trades ${cured} for ${caused}, which is no fix. Try a setting between the two. If none passes both, the agent needs something that tells "mhm" from "stop".`;
}
