import { join } from 'node:path';
import { type Document, exists } from '@hotato/base';
import {
  type AssertionRun,
  type ContractVerdict,
  type EvidenceSources,
  parseAssertionFile,
  readEvidence,
  runAssertions,
} from '@hotato/conversation';
import { type Call, createCall } from '@hotato/core';
import { type Contract, PARTS } from './contract.js';

/** A contract holds no words, so its assertions get them from outside. */
export type Transcribed = Pick<EvidenceSources, 'transcript' | 'roles'>;

export const hasAssertions = ({ document }: Contract): boolean => (document.value.assertions ?? null) !== null;

export function runContractAssertions(
  { folder, document }: Contract,
  call: Call,
  { transcript, roles }: Transcribed,
  verifyContract: (folder: string) => ContractVerdict,
): AssertionRun {
  const block: Document = {
    value: document.value.assertions,
    topName: '"assertions"',
    placeOf: (path) => document.placeOf(['assertions', ...path]),
  };
  const file = parseAssertionFile(block, folder);
  const trace = join(folder, PARTS.trace);
  const evidence = readEvidence({ transcript, roles, trace: exists(trace) ? trace : undefined });
  return runAssertions(file, createCall({ ...call, ...evidence }), { defaultPolicy: 'fail', verifyContract });
}

/** One sentence for each assertion that keeps the contract from passing. */
export function listAssertionFaults(run: AssertionRun | null): string[] {
  if (!run || run.exitCode === 0) return [];
  return run.results
    .filter(({ status }) => status === 'FAIL' || (status === 'INCONCLUSIVE' && run.policy !== 'report'))
    .map(
      ({ id, status, seen }) =>
        `Its assertion ${JSON.stringify(id)} ${status === 'FAIL' ? 'fails' : 'is inconclusive'}: ${seen}`,
    );
}
