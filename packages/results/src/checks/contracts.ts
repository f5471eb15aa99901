import { basename, join, resolve } from 'node:path';
import { portablePath } from '@hotato/base';
import type { ContractRun, Verification } from '@hotato/contracts';
import type { Check } from '../check.js';
import { faultsOfAssertions } from './conversation.js';
import { type Outcome, outcomeOfRefusal, outcomeOfResult } from './timing.js';

/** Two contracts may share an id, so the key is the contract's path below the root. */
export function checksOfContracts({
  root,
  verifications,
  isLive,
}: Pick<ContractRun, 'root' | 'verifications'> & { readonly isLive?: boolean }): Check[] {
  return verifications.map((verification) => {
    const { id, title, folder } = verification.contract;
    return {
      key: `${isLive ? 'live:' : ''}contract:${portablePath(folder, root) || basename(resolve(folder))}`,
      source: 'contract',
      id,
      title,
      evidence: isLive ? 'live' : 'recording',
      ...outcomeOf(verification),
      status: verification.status === 'not-scorable' ? 'inconclusive' : verification.status,
      file: portablePath(join(folder, 'contract.json')),
    };
  });
}

/** The timing of a contract that is not trusted is left out: it answers the wrong label. */
function outcomeOf({ objection, result, assertions }: Verification): Outcome {
  if (objection) return outcomeOfRefusal(objection);
  const timing = outcomeOfResult(result);
  if (!assertions || assertions.exitCode === 0) return timing;
  return {
    ...timing,
    reasons: [...(timing.status === 'pass' ? [] : timing.reasons), ...faultsOfAssertions(assertions)],
  };
}
