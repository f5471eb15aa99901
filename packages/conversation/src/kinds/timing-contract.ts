import { join } from 'node:path';
import { exists, readText } from '@hotato/base';
import type { TimingContractFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';

export const timingContract: Kind<TimingContractFields> = ({ bundle }, source) => {
  const folder = source.path(bundle);
  if (!exists(folder))
    throw source.fault(['bundle'], `there is no contract at ${folder}. Give its path from this file's folder.`);
  const file = join(folder, 'contract.json');
  return {
    expected: `the contract ${bundle} verifies`,
    restsOn: exists(file) && readText(file),
    run(_, { verifyContract }) {
      const { status, reason } = verifyContract(folder);
      const gist = `The contract ${{ pass: 'verifies', fail: 'fails', inconclusive: 'has no verdict' }[status]}.`;
      return status === 'inconclusive' ? inconclusive(reason, { gist }) : decided(status === 'pass', reason, { gist });
    },
  };
};
