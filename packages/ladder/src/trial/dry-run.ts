import { HotatoError } from '@hotato/base';
import { asks, type Pair } from '@hotato/findings/compare';
import { resolveBase } from '@hotato/platforms';
import type { PatchFile } from '@hotato/schema';
import { type Applied, describeClone, describeFunnel, describeNothing } from '../clone/describe.js';
import { toCloneOrder } from '../clone/order.js';
import { isFunnelPatch } from '../documents.js';

interface Tried {
  readonly patch: PatchFile;
  readonly patchSource: string;
  readonly name: string;
  readonly battery: string;
}

/** What `apply --clone` would do with the patch. A trial needs no copy, so one that cannot be made is no fault. */
export function describeDryRun({ patch, patchSource, name, battery }: Tried, pairs: readonly Pair[]): Applied {
  if (isFunnelPatch(patch)) return describeFunnel(patch, patchSource);
  const has = (expect: string): boolean => pairs.some(({ after }) => after && asks(after, expect));
  const risk = pairs[0] ? { battery, fixtures: pairs.length, has_yield: has('yield'), has_hold: has('hold') } : null;
  try {
    const order = toCloneOrder(patch, patchSource);
    return describeClone(order, { name, base: resolveBase(order.vendor, {}), battery: risk });
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return { ...describeNothing(patch, patchSource), reason: error.message, opposite_risk: risk };
  }
}
