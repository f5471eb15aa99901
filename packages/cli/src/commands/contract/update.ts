import { oneLine, paragraphs } from '@hotato/base';
import { readContract, updateContract, verifyContract } from '@hotato/contracts';
import { EXPECTATIONS } from '@hotato/core';
import { describeLabel, listWarnings, renderVerification } from '@hotato/report';
import type { ContractReportJson } from '@hotato/schema';
import { Option } from 'commander';
import { type CommandDefinition, MOMENT_CODES } from '../../command.js';
import { addBoundFlags, type LabelFlags, labelFrom } from '../../flags/call.js';
import { parseCallTime } from '../../flags/option.js';
import { addNoSignFlag, type SignFlags, signerFrom } from '../../flags/signing.js';
import { toContractJson } from './shared.js';

interface Flags extends LabelFlags, SignFlags {
  readonly rationale?: string;
}

export const update: CommandDefinition<Flags> = {
  name: 'contract update',
  summary: "change a contract's label or bounds, and seal it again",
  exitCodes: MOMENT_CODES,
  schema: 'contract-report.schema.json',
  configure(command) {
    addBoundFlags(command, "the contract's own")
      .argument('<contract>', 'a contract, which is a folder named ID.hotato')
      .addOption(new Option('--expect <label>', 'what the agent should do').choices(EXPECTATIONS))
      .option('--onset <seconds>', "when the caller cuts in, from the start of the contract's audio", parseCallTime)
      .option('--rationale <text>', 'why this is what the agent should do');
    addNoSignFlag(command);
  },
  run(flags, [folder = '']) {
    const before = readContract(folder);
    const label = labelFrom({ expect: before.label.expect, ...flags });
    const signing = { signer: signerFrom(flags, folder), mayDropSignature: !flags.sign };
    const warnings = updateContract(before, { ...label, expect: flags.expect, rationale: flags.rationale }, signing);

    const verification = verifyContract(folder);
    const [was, now] = [describeLabel(before.label), describeLabel(verification.contract.label)];
    const done = signing.signer || verification.authenticity === 'authenticated' ? 'Sealed and signed' : 'Sealed';
    return {
      exitCode: 0,
      json: (): ContractReportJson => ({ ...toContractJson('contract-update', verification), warnings }),
      text: () =>
        paragraphs(
          `${done} ${oneLine(folder)}: ${now}${was === now ? '' : ` (was: ${was})`}. As it stands:`,
          renderVerification(verification),
          listWarnings(warnings).join('\n'),
        ),
    };
  },
};
