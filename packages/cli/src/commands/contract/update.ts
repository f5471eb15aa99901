import { readContract, updateContract, verifyContract } from '@hotato/contracts';
import { BOUND, EXPECTATIONS, HotatoError, TIME } from '@hotato/core';
import { describeLabel, oneLine, paragraphs, renderVerification } from '@hotato/report';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { type LabelFlags, labelFrom, numberOf } from '../../flags.js';
import { toContractJson } from './shared.js';

interface Flags extends LabelFlags {
  readonly rationale?: string;
}

export const update: CommandDefinition<Flags> = {
  name: 'contract update',
  summary: "change a contract's label or bounds, and seal it again",
  configure(command) {
    command
      .argument('<contract>', 'a folder named ID.hotato')
      .addOption(new Option('--expect <label>', 'what the agent should do').choices(EXPECTATIONS))
      .option('--onset <seconds>', "when the caller cuts in, from the start of the contract's audio", numberOf(TIME))
      .option('--max-time-to-yield <seconds>', 'how soon the agent must stop', numberOf(BOUND))
      .option('--max-talk-over <seconds>', 'how long both may speak at once', numberOf(BOUND))
      .option('--rationale <text>', 'why this is what the agent should do');
  },
  run(flags, [folder = '']) {
    const before = readContract(folder);
    if ((flags.maxTimeToYield ?? flags.maxTalkOver) !== undefined && !flags.expect && before.label.expect === 'hold') {
      throw new HotatoError(
        'usage_error',
        `${folder} is a hold, which has no bounds. To make it a yield, add --expect yield.`,
      );
    }
    updateContract(before, { ...labelFrom(flags), expect: flags.expect, rationale: flags.rationale });

    const verification = verifyContract(folder);
    const [was, now] = [describeLabel(before.label), describeLabel(verification.contract.label)];
    const done = verification.authenticity === 'authenticated' ? 'Sealed and signed' : 'Sealed';
    return {
      exitCode: 0,
      json: () => toContractJson('contract-update', verification),
      text: () =>
        paragraphs(
          `${done} ${oneLine(folder)}: ${now}${was === now ? '' : ` (was: ${was})`}. As it stands:`,
          renderVerification(verification),
        ),
    };
  },
};
