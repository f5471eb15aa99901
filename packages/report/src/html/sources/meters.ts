import { seconds } from '@hotato/base';
import { type Finding, measureMiss, TIME_NAMES } from '@hotato/findings';
import type { Pair } from '@hotato/findings/compare';
import { describeAbsence, describeBound, describeMovement, nameTime, selectTimes } from '../../times.js';
import type { Gauge } from '../page.js';

export function toMeters(finding: Pick<Finding, 'measurements' | 'terms'>, pair?: Pair): Gauge[] {
  const { terms } = finding;
  return selectTimes(finding).map((time) => ({
    name: time.value === null ? TIME_NAMES[time.name] : nameTime(time, terms),
    valueSec: time.value,
    boundSec: time.bound,
    value: time.value === null ? describeAbsence(time, terms).toLowerCase() : seconds(time.value),
    bound: describeBound(time, terms),
    isOutOfBound: measureMiss(time, terms) > 0,
    change: pair?.before && describeMovement(pair.movements.find(({ name }) => name === time.name)),
  }));
}
