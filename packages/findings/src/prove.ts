import { HotatoError, type Tally, tally } from '@hotato/base';
import { asProof, broken, type Finding } from './finding.js';
import type { Tier } from './tiers/ladder.js';
import { requireTier } from './tiers/require.js';

/** One thing that must hold. */
export interface Claim {
  readonly kind: 'contracts' | 'fixtures' | 'suite' | 'saved-run' | 'change';
  /** What the user named. */
  readonly source: string;
  check(): Checked | Promise<Checked>;
}

interface Checked {
  readonly findings: readonly Finding[];
  readonly warnings?: readonly string[];
}

export interface ProofPart extends Pick<Claim, 'kind' | 'source'>, Required<Checked>, Tally {}

/** Checks every claim, even after one has failed or could not be read. */
export async function prove(claims: readonly Claim[], minEvidence?: Tier): Promise<ProofPart[]> {
  const parts: ProofPart[] = [];
  for (const claim of claims) {
    const { findings: found, warnings = [] } = await checkClaim(claim);
    const findings = requireTier(found.map(asProof), minEvidence);
    parts.push({ kind: claim.kind, source: claim.source, findings, warnings, ...tally(findings) });
  }
  return parts;
}

async function checkClaim({ source, check }: Claim): Promise<Checked> {
  try {
    const checked = await check();
    return checked.findings.length > 0
      ? checked
      : { findings: [broken(source, 'It holds nothing to check. Check the path.')] };
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return { findings: [broken(source, error.message)] };
  }
}
