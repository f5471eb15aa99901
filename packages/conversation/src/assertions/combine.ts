import type { Finding, Status } from './check.js';

/** The status that wins comes first. */
const PRECEDENCE: Readonly<Record<'all' | 'any', readonly Status[]>> = {
  all: ['FAIL', 'INCONCLUSIVE', 'PASS'],
  any: ['PASS', 'INCONCLUSIVE', 'FAIL'],
};

/** One finding for several, of which all or any must pass. A doubt decides only where the others do not. */
export function combine(needed: 'all' | 'any', findings: readonly Finding[]): Finding {
  const status = PRECEDENCE[needed].find((each) => findings.some((found) => found.status === each)) ?? 'INCONCLUSIVE';
  const deciding = findings.filter((found) => found.status === status);
  const spanIds = [...new Set(deciding.flatMap((found) => found.spanIds ?? []))];
  return {
    status,
    seen: [...new Set(deciding.map(({ seen }) => seen))].join(' '),
    at: deciding.find(({ at }) => at !== undefined)?.at,
    ...(spanIds.length > 0 && { spanIds }),
  };
}
