import { isRefusal, type Refusal } from './refusal.js';
import { type JudgedMoment, withVerdict } from './verdict.js';

type Outcome = JudgedMoment | Refusal;

/**
 * One verdict on a turn for which the agent had to stop, and which it then had to answer. A stop that cannot be judged
 * matters only where the sound hides it: otherwise the agent was not talking, or started again, which the answer shows.
 */
export function joinStopAndAnswer(stop: Outcome, answer: Outcome): Outcome {
  if (isRefusal(stop)) return stop.isUnclear && !isRefusal(answer) && answer.passed ? stop : answer;
  if (isRefusal(answer)) return stop.passed ? answer : stop;
  const faults = [stop, answer].flatMap(({ faults, reasons }) =>
    faults.map((fault, index) => [fault, reasons[index] as string] as const),
  );
  const margins = [stop.marginSec, answer.marginSec].filter((margin) => margin !== null);
  const { didStop, didYield, secondsToYield } = stop;
  return withVerdict({ ...answer, didStop, didYield, secondsToYield }, new Map(faults), Math.min(...margins));
}
