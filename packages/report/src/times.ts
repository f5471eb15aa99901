import { rounded, seconds } from '@hotato/base';
import { type Finding, type Measurement, type Terms, TIME_NAMES } from '@hotato/findings';
import type { Movement, Pair } from '@hotato/findings/compare';

/** Talk-over that has no bound says little that the time to yield does not. */
export const selectTimes = ({ measurements }: Pick<Finding, 'measurements'>): Measurement[] =>
  measurements.filter(({ name, bound, isAside }) => !isAside && (name !== 'talk_over' || bound !== null));

const asksToHold = ({ label, isNegated }: Terms): boolean => label?.expect === 'hold' && !isNegated;

export const nameTime = ({ name }: Measurement, terms: Terms): string =>
  asksToHold(terms) ? 'Stopped after' : TIME_NAMES[name];

/** What it means that there is no time. */
export function describeAbsence({ name }: Measurement, terms: Terms): string {
  if (name === 'response_gap') return 'Did not answer';
  return asksToHold(terms) ? 'Kept talking' : 'Did not stop';
}

export function describeBound({ bound }: Measurement, terms: Terms): string {
  if (asksToHold(terms)) return 'no stop';
  return bound === null ? 'none' : `≤ ${seconds(bound)}`;
}

/** Beside the time as it is now. */
export function describeMovement(movement: Movement | undefined): string {
  if (!movement) return 'not measured before';
  const { name, was, value } = movement;
  if (was === value) return 'none';
  if (was === null) return `did not ${name === 'response_gap' ? 'answer' : 'stop'} before`;
  if (value === null) return `was ${seconds(was)}`;
  return `${value > was ? '+' : '−'}${seconds(Math.abs(rounded(value - was)))} (was ${seconds(was)})`;
}

/** Such as "Time to yield: never → 0.31 s". */
export function describeBothTimes({ after, movements }: Pair): string[] {
  const time = (value: number | null): string => (value === null ? 'never' : seconds(value));
  return movements.flatMap((movement) => {
    const { was, value, bound, isAside } = movement;
    if (isAside || (value === was && !value)) return [];
    return `${nameTime(movement, after?.terms ?? {})}: ${time(was)} → ${time(value)}${bound === null ? '' : ` (allowed: ${seconds(bound)})`}`;
  });
}
