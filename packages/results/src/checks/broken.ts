import type { Check } from '../check.js';

/** Stands for checks that were never made, so that their absence cannot look like a pass. */
export function brokenCheck(id: string, reason: string): Check {
  return {
    key: `runner:${id}`,
    source: 'runner',
    id,
    title: id,
    status: 'inconclusive',
    evidence: 'none',
    reasons: [reason],
    measurements: [],
  };
}
