import { HotatoError } from '@hotato/base';
import { brokenCheck, type Check } from '@hotato/results';
import { type Verdict, verdictOn } from './verdict.js';

/** One thing that must hold. */
export interface Claim {
  readonly kind: 'contracts' | 'fixtures' | 'suite' | 'saved-run' | 'change';
  /** What the user named. */
  readonly source: string;
  check(): Findings | Promise<Findings>;
}

interface Findings {
  readonly checks: readonly Check[];
  readonly warnings?: readonly string[];
}

export interface Part extends Pick<Claim, 'kind' | 'source'>, Required<Findings>, Verdict {}

export interface Proof extends Verdict {
  readonly parts: readonly Part[];
  readonly checks: readonly Check[];
}

/** Checks every claim, even after one has failed or could not be read. It passes only if each does. */
export async function prove(claims: readonly Claim[]): Promise<Proof> {
  const parts: Part[] = [];
  for (const claim of claims) {
    const { checks, warnings = [] } = await findingsOf(claim);
    parts.push({ kind: claim.kind, source: claim.source, checks, warnings, ...verdictOn(checks) });
  }
  const checks = parts.flatMap((part) => part.checks);
  return { parts, checks, ...verdictOn(checks) };
}

async function findingsOf({ source, check }: Claim): Promise<Findings> {
  try {
    const findings = await check();
    if (findings.checks.length > 0) return findings;
    return { checks: [brokenCheck(source, 'It holds nothing to check. Check the path.')] };
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return { checks: [brokenCheck(source, error.message)] };
  }
}
