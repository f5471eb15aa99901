import { verifyContract } from '@hotato/contracts';
import { renderContract } from '@hotato/report';
import { type CommandDefinition, TASK_CODES } from '../../command.js';
import { withTrustedKeysFlag } from '../../flags/signing.js';
import { toContractJson } from './shared.js';

export const inspect: CommandDefinition = withTrustedKeysFlag<CommandDefinition>({
  name: 'contract inspect',
  summary: 'show what one contract requires, and whether its stored audio passes',
  exitCodes: TASK_CODES,
  schema: 'contract-report.schema.json',
  configure(command) {
    command.argument('<contract>', 'a contract, which is a folder named ID.hotato');
  },
  run(_, [folder = '']) {
    const verification = verifyContract(folder);
    return {
      exitCode: 0,
      text: () => renderContract(verification),
      json: () => toContractJson('contract-inspect', verification),
    };
  },
});
