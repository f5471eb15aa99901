import type { Pair } from './pair.js';

/** One threshold decides both, so the cheap cure for either fault is the other. */
export interface Trade {
  readonly gained: 'yield' | 'hold';
  /** The pairs that paid for it. */
  readonly lost: readonly Pair[];
}

export const OPPOSITE = { yield: 'hold', hold: 'yield' } as const;

const asks = (expect: string) => (pair: Pair) => pair.after?.label?.expect === expect;

const gainsIn = (pairs: readonly Pair[]): Trade['gained'][] =>
  (['yield', 'hold'] as const).filter((expect) =>
    pairs.filter(asks(expect)).some(({ change }) => change === 'fixed' || change === 'improved'),
  );

export function findTrade(pairs: readonly Pair[]): Trade | undefined {
  const losses = pairs.filter(({ change }) => change === 'regressed' || change === 'worse');
  return gainsIn(pairs)
    .map((gained) => ({ gained, lost: losses.filter(asks(OPPOSITE[gained])) }))
    .find(({ lost }) => lost.length > 0);
}

/** Where a trade would have gone unseen. */
export function warnOfBlindSpots(pairs: readonly Pair[]): string[] {
  const fresh = pairs.filter(({ isSame }) => !isSame);
  return gainsIn(pairs)
    .filter((gained) => !fresh.some(asks(OPPOSITE[gained])))
    .map((gained) =>
      gained === 'yield'
        ? 'No new take has a hold, so a false stop that this change brought would go unseen. Add a call with an "mhm".'
        : 'No new take has a yield, so a missed interruption that this change brought would go unseen. Add a call with one.',
    );
}
