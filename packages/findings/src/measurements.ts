import type { JudgedMoment, Label } from '@hotato/core';
import type { Terms } from './terms.js';

export type Measurement = {
  /** In seconds. Null if it never happened, as when the agent did not stop. */
  readonly value: number | null;
  readonly bound: number | null;
} & (
  | { readonly name: 'time_to_yield' | 'talk_over' | 'response_gap'; readonly isAside?: undefined }
  // A time that the check does not ask about, which only trends and tolerances use.
  | { readonly name: 'response_gap' | 'premature_start'; readonly isAside: true }
);

export const TIME_NAMES: Readonly<Record<Measurement['name'], string>> = {
  time_to_yield: 'Time to yield',
  talk_over: 'Talk-over',
  response_gap: 'Response gap',
  premature_start: 'Early start',
};

/** Further from a bound than any time is. */
export const NEVER: number = Number.MAX_SAFE_INTEGER;

type Times = Pick<JudgedMoment, 'secondsToYield' | 'responseGapSec' | 'prematureStartSec'> & {
  readonly talkOverSec: number | null;
};

export function listMeasurements(times: Times, { expect, within = null, maxTalkOver = null }: Label): Measurement[] {
  const { secondsToYield, talkOverSec, responseGapSec, prematureStartSec } = times;
  const stop: Measurement = { name: 'time_to_yield', value: secondsToYield, bound: within };
  if (expect === 'hold') return [stop];
  const gapSec = responseGapSec ?? (prematureStartSec ? 0 : null);
  const aside = (name: 'response_gap' | 'premature_start', value: number | null): Measurement[] =>
    value === null ? [] : [{ name, value, bound: null, isAside: true }];
  return [
    expect === 'yield' ? stop : { name: 'response_gap', value: gapSec, bound: within },
    { name: 'talk_over', value: talkOverSec, bound: maxTalkOver },
    ...(expect === 'yield' ? aside('response_gap', responseGapSec) : []),
    ...aside('premature_start', prematureStartSec),
  ];
}

/** How far a time is from what its check asks, or 0. */
export function measureMiss({ name, value, bound, isAside }: Measurement, { label, isNegated }: Terms): number {
  if (isAside || isNegated) return 0;
  if (label?.expect === 'hold') return value === null ? 0 : NEVER;
  if (value === null) return bound !== null || (label && name !== 'talk_over') ? NEVER : 0;
  return Math.max(0, value - (bound ?? Infinity));
}
