import { exists } from '@hotato/base';
import { finding, inconclusive, type Kind } from '../assertions/check.js';

export interface TimingContractFields {
  readonly bundle: string;
}

export const timingContract: Kind<TimingContractFields> = ({ bundle }, source) => {
  const folder = source.path(bundle);
  if (!exists(folder))
    throw source.fault(['bundle'], `there is no contract at ${folder}. Give its path from this file's folder.`);
  return {
    expected: `the contract ${bundle} verifies`,
    run(_, { verifyContract }) {
      const { status, reason } = verifyContract(folder);
      return status === 'not-scorable' ? inconclusive(reason) : finding(status === 'pass', reason);
    },
  };
};
