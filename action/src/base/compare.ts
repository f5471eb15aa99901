import { type Check, type Comparison, compareChecks, mergeChecks } from '@hotato/results';

/** As `compareChecks`, but a failure is old only where both commits prove the same one. */
export function compareStrictly(head: readonly Check[], base: readonly Check[]): Comparison {
  const comparison = compareChecks(head, base);
  const before = new Map(mergeChecks(base).map((check) => [check.key, check]));
  const isOld = (check: Check): boolean => {
    const earlier = before.get(check.key);
    return isProven(check) && isProven(earlier) && check.label?.expect === earlier?.label?.expect;
  };
  return {
    ...comparison,
    newlyFailing: [...comparison.newlyFailing, ...comparison.stillFailing.filter((check) => !isOld(check))],
    stillFailing: comparison.stillFailing.filter(isOld),
  };
}

/** A contract that is tampered or cannot be scored fails with no measurement. */
const isProven = (check: Check | undefined): boolean =>
  check?.status === 'fail' && (check.source !== 'contract' || check.measurements.length > 0);
