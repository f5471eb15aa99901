import { createContract, folderFor, verifyContract } from '@hotato/contracts';
import { listWarnings, oneLine, paragraphs, renderVerification } from '@hotato/report';
import type { CommandDefinition } from '../../command.js';
import { callFrom } from '../../flags.js';
import { refuseExisting } from '../../outputs.js';
import { addPinFlags, type PinFlags, pinFrom } from '../../pin-flags.js';
import { refuseReplacingInput, toContractJson } from './shared.js';

interface Flags extends PinFlags {
  readonly rationale?: string;
  readonly includeIdentifiers?: boolean;
}

export const create: CommandDefinition<Flags> = {
  name: 'contract create',
  summary: 'cut one moment out of a call, and seal it with a label',
  configure(command) {
    addPinFlags(command, { noun: 'contract', out: 'the folder to put ID.hotato in' })
      .option('--rationale <text>', 'why this is what the agent should do')
      .option('--include-identifiers', "store the recording's file name");
  },
  run(flags) {
    const { id, title, rationale, includeIdentifiers, out } = flags;
    const wanted = { ...pinFrom(flags), id, title, rationale, includeIdentifiers };
    const folder = folderFor(id, out);
    refuseExisting([folder], flags.force);
    refuseReplacingInput(folder, [flags.stereo, flags.caller, flags.agent]);
    const warnings = createContract(folder, callFrom(flags), wanted);

    const verification = verifyContract(folder);
    return {
      exitCode: 0,
      json: () => ({ ...toContractJson('contract', verification), warnings }),
      text: () =>
        paragraphs(
          oneLine(`Wrote ${folder}. As it stands:`),
          renderVerification(verification),
          listWarnings(warnings.filter((each) => !verification.result.score.warnings.includes(each))).join('\n'),
          oneLine(`Next: commit it, and run "hotato contract verify" on ${out} in CI.`),
        ),
    };
  },
};
