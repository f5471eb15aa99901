import type { Label } from '@hotato/core';
import type { Finding } from '../finding.js';
import type { Terms } from '../terms.js';
import { compareTerms, type TermChange } from './term-changes.js';

/** A check that both sides of a change must have, and what it asks of any recording. */
export interface BatteryCheck {
  readonly id: string;
  readonly label?: Label;
  /** Its other terms, without those that belong to one recording, such as the onset. */
  readonly rules: Terms;
}

export function toBatteryCheck(id: string, terms: Terms): BatteryCheck {
  const { label, thresholds, echoGate, passRate, percentile, incidents, assertions, forgivesMissingEvidence } = terms;
  const rules = { thresholds, echoGate, passRate, percentile, incidents, assertions, forgivesMissingEvidence };
  return { id, label, rules };
}

/** The first way in which a finding was judged more leniently than its battery asks. */
export const findEasing = ({ label, rules }: BatteryCheck, { terms }: Finding): TermChange | undefined =>
  compareTerms({ ...rules, label }, terms).find(({ kind }) => kind !== 'tightened');
