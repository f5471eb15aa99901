import { seconds } from '@hotato/base';
import type { Check, Measurement } from './check.js';
import type { Movement } from './compare.js';

export type Measured = Pick<Check, 'measurements' | 'label'>;

/** Talk-over that has no bound says little that the time to yield does not. */
export const timesToShow = ({ measurements }: Measured): Measurement[] =>
  measurements.filter(({ name, bound }) => name !== 'talk_over' || bound !== null);

export function isOutOfBound({ value, bound }: Measurement, { label }: Measured): boolean {
  if (label?.expect === 'hold') return value !== null;
  return value === null ? label !== undefined : bound !== null && value > bound;
}

/** What it means that there is no time. */
export function describeAbsence({ name }: Measurement, { label }: Measured): string {
  if (name === 'response_gap') return 'Did not answer';
  return label?.expect === 'hold' ? 'Kept talking' : 'Did not stop';
}

export function describeBound({ bound }: Measurement, { label }: Measured): string {
  if (label?.expect === 'hold') return 'no stop';
  return bound === null ? 'none' : `≤ ${seconds(bound)}`;
}

export function describeMovement(movement: Movement | undefined): string {
  if (!movement) return 'not measured before';
  const { name, before, after, changeSec } = movement;
  if (before === after) return 'none';
  if (before === null) return `did not ${name === 'response_gap' ? 'answer' : 'stop'} before`;
  if (changeSec === null) return `was ${seconds(before)}`;
  return `${changeSec > 0 ? '+' : '−'}${seconds(Math.abs(changeSec))} (was ${seconds(before)})`;
}
