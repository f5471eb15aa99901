import { type Check, compareChecks, type MarkdownInput, mergeChecks } from '@hotato/results';
import { findBase } from './base/index.js';
import type { Faults } from './errors.js';
import { choiceOf } from './inputs.js';
import { log } from './log.js';
import { chooseSources } from './sources/index.js';
import type { Source } from './sources/source.js';

/** All that the step found. */
export type Report = Omit<MarkdownInput, 'marker' | 'maxBytes'>;

/** Whatever can be checked. It never throws, but adds to `faults`. */
export async function gatherReport(faults: Faults): Promise<Report> {
  const failOn = faults.attempt(() => choiceOf('fail-on', ['failure', 'new-failure']));
  const heads = new Map<Source, readonly Check[]>();
  for (const source of faults.attempt(chooseSources) ?? [])
    heads.set(source, (await faults.attemptAsync(() => source.check(faults))) ?? []);
  const checks = mergeChecks([...heads.values()].flat());
  const base = await faults.attemptAsync(() => findBase(heads));
  for (const gap of base?.gaps ?? []) log(`No base to compare with. ${gap}`);
  return {
    checks,
    failOn,
    comparison: base?.checks && compareChecks(checks, base.checks),
    contractChanges: base?.changes,
    noBaseReason: base?.gaps.join(' ') || undefined,
  };
}
