import type { AssertionStatus, Observation } from './check.js';

/** The status that wins comes first. */
const PRECEDENCE: Readonly<Record<'all' | 'any', readonly AssertionStatus[]>> = {
  all: ['FAIL', 'INCONCLUSIVE', 'PASS'],
  any: ['PASS', 'INCONCLUSIVE', 'FAIL'],
};

/** One observation for several, of which all or any must pass. A doubt decides only where the others do not. */
export function combine(needed: 'all' | 'any', observations: readonly Observation[]): Observation {
  const status =
    PRECEDENCE[needed].find((each) => observations.some((found) => found.status === each)) ?? 'INCONCLUSIVE';
  const deciding = observations.filter((found) => found.status === status);
  const spanIds = [...new Set(deciding.flatMap((found) => found.spanIds ?? []))];
  return {
    status,
    seen: [...new Set(deciding.map(({ seen }) => seen))].join(' '),
    ...(deciding.some(({ gist }) => gist) && {
      gist: [...new Set(deciding.map(({ seen, gist = seen }) => gist))].join(' '),
    }),
    at: deciding.find(({ at }) => at !== undefined)?.at,
    ...(spanIds.length > 0 && { spanIds }),
  };
}
