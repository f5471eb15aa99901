import { isDeepStrictEqual } from 'node:util';
import { fingerprintRoute } from '@hotato/core';
import { hasReason, type Unnamed } from '../finding.js';
import { withoutDefaults } from '../terms.js';
import type { DimensionState } from './ladder.js';

/** Who stands behind the terms by which a check was judged. */
export function findAuthority(finding: Unnamed): DimensionState<'label_authority'> {
  const { detail, terms } = finding;
  if (hasReason(finding, 'untrusted')) return 'untrusted';
  if (detail?.kind !== 'contract') return 'unsigned';
  const { signatures, contract } = detail.verification;
  const checked = signatures.filter(({ isChecked }) => isChecked);
  if (checked.length === 0) return signatures.length > 0 ? 'unchecked' : 'unsigned';
  // The shared key signs only the seal, and the Python tool's seals leave out the onset.
  const isWhole = checked.some(
    ({ covers, algorithm }) => covers === 'seal' && (algorithm === 'ed25519' || contract.hasSealedOnset),
  );
  if (!isWhole) return 'partly_signed';
  const isOverridden =
    isMoved(finding) ||
    terms.isNegated ||
    (terms.passRate ?? 1) < 1 ||
    !isDeepStrictEqual(terms.thresholds, withoutDefaults(contract.thresholds));
  return isOverridden ? 'overridden' : 'signed';
}

/** Whether a replay was sent somewhere else than the moment that its contract pins. */
export function isMoved({ detail, terms }: Unnamed): boolean {
  if (detail?.kind !== 'contract') return false;
  const { route, document } = detail.verification.contract;
  const isOtherTurn = !terms.isFallbackTurn && (terms.agentTurn ?? 1) !== (route?.turn ?? 1);
  return (
    isOtherTurn ||
    terms.afterSec !== (document.value.policy.after_sec ?? null) ||
    terms.leadIn !== (fingerprintRoute(route) ?? null)
  );
}
