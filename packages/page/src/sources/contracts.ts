import type { ContractRun, Verification } from '@hotato/contracts';
import { type EvidenceSources, readEvidence } from '@hotato/conversation';
import { checksOfContracts } from '@hotato/results';
import type { Page } from '../page.js';
import { type CheckOptions, pageOfChecks } from './checks.js';
import { tableOfAssertions } from './conversation.js';
import { linesOf } from './moments.js';
import { detailOfResult } from './run.js';
import { testOfContract } from './test-code.js';

export interface ContractOptions extends CheckOptions, Pick<EvidenceSources, 'transcript' | 'roles'> {}

/** A contract's audio is a clip with a clock of its own, so the transcript stands apart from the moments. */
export function pageOfContracts(run: ContractRun, { base, transcript, roles }: ContractOptions = {}): Page {
  const { root, shard, verifications, isLive } = run;
  return pageOfChecks(checksOfContracts(run), {
    kind: 'Contracts',
    subject: shard ? `${root}, shard ${shard.index}/${shard.count}` : root,
    base,
    transcript: transcript === undefined ? undefined : linesOf(readEvidence({ transcript, roles })),
    detailOf(check, index) {
      const { contract, objection, result, assertions } = verifications[index] as Verification;
      if (objection) return {};
      return {
        ...detailOfResult(check, result),
        table: assertions ? tableOfAssertions(assertions.results) : undefined,
        snippets: isLive ? [] : [testOfContract(contract.id, contract.folder, { transcript, roles })],
      };
    },
  });
}
