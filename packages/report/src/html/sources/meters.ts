import { seconds } from '@hotato/base';
import type { Finding, Pair } from '@hotato/findings';
import { measureMiss, TIME_NAMES } from '@hotato/findings';
import { describeAbsence, describeBound, describeMovement, selectTimes } from '../../times.js';
import type { Meter } from '../page.js';

export function toMeters(finding: Pick<Finding, 'measurements' | 'terms'>, pair?: Pair): Meter[] {
  const { terms } = finding;
  return selectTimes(finding).map((time) => ({
    name: TIME_NAMES[time.name],
    valueSec: time.value,
    boundSec: time.bound,
    value: time.value === null ? describeAbsence(time, terms).toLowerCase() : seconds(time.value),
    bound: describeBound(time, terms),
    isOutOfBound: measureMiss(time, terms) > 0,
    change: pair?.before && describeMovement(pair.movements.find(({ name }) => name === time.name)),
  }));
}
