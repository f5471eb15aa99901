import { seconds } from '@hotato/base';
import {
  describeAbsence,
  describeBound,
  describeMovement,
  isOutOfBound,
  type Measured,
  type Movement,
  TIME_NAMES,
  timesToShow,
} from '@hotato/results';
import type { Meter } from '../page.js';

export function metersOf(measured: Measured, movements?: readonly Movement[]): Meter[] {
  return timesToShow(measured).map((time) => ({
    name: TIME_NAMES[time.name],
    valueSec: time.value,
    boundSec: time.bound,
    value: time.value === null ? describeAbsence(time, measured).toLowerCase() : seconds(time.value),
    bound: describeBound(time, measured),
    isOutOfBound: isOutOfBound(time, measured),
    change: movements && describeMovement(movements.find(({ name }) => name === time.name)),
  }));
}
