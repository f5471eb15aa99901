import { join } from 'node:path';
import { exists, HotatoError, oneLine, paragraphs, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { createContract, findSigner, folderFor, PARTS, verifyContract } from '@hotato/contracts';
import { GET_TWO_CHANNELS } from '@hotato/core';
import { explainRoute, listWarnings, renderVerification } from '@hotato/report';
import { findConfigIn } from '@hotato/run';
import type { ContractReportJson } from '@hotato/schema';
import type { Command } from 'commander';
import { type CommandDefinition, MOMENT_CODES, type Outcome } from '../../command.js';
import { refuseMonoFlags } from '../../flags/mono.js';
import { addPinFlags, type PinFlags, pinFrom, type Wanted } from '../../flags/pin.js';
import {
  addNoSignFlag,
  addReviewFlags,
  type ReviewFlags,
  reviewFrom,
  type SignFlags,
  signerFrom,
  warnOfNoRecord,
} from '../../flags/signing.js';
import { addMonoFlags, type MonoFlags } from '../../flags/speakers.js';
import { refuseExisting } from '../../output/overwriting.js';
import { refuseReplacingInput, toContractJson } from './shared.js';

export interface ContractFlags extends ReviewFlags, SignFlags {
  readonly rationale?: string;
  readonly includeIdentifiers?: boolean;
}

export const addContractFlags = (command: Command): Command =>
  addNoSignFlag(addReviewFlags(command))
    .option('--rationale <text>', 'why this is what the agent should do')
    .option('--include-identifiers', "store the recording's file name in the contract");

export const create: CommandDefinition<PinFlags & ContractFlags & MonoFlags> = {
  name: 'contract create',
  summary: 'make a contract from any moment of a recording, by its time',
  exitCodes: MOMENT_CODES,
  schema: 'contract-report.schema.json',
  configure(command) {
    addContractFlags(addPinFlags(command, { noun: 'contract', out: 'the folder to put ID.hotato in' }));
    addMonoFlags(command);
  },
  run(flags) {
    if (flags.mono !== undefined)
      throw new HotatoError(
        'mono_as_stereo',
        `A contract gates releases, and a mono mix gives only indicative figures, with a diariser too. So it cannot be pinned. ${GET_TWO_CHANNELS}`,
      );
    refuseMonoFlags(flags, 'a mono mix, which cannot be pinned. Name two channels');
    return saveContract(pinFrom(flags));
  },
};

export function saveContract({ readCall, inputs, note, ...wanted }: Wanted & ContractFlags): Outcome {
  const folder = folderFor(wanted.id, wanted.out);
  refuseExisting([folder], wanted.force);
  refuseReplacingInput(folder, inputs);
  const [review, signer] = [reviewFrom(wanted), signerFrom(wanted, folder)];
  const warnings = [
    ...createContract(folder, readCall(), { ...wanted, ...review, signer }),
    ...(review.isReviewed && !exists(join(folder, PARTS.labelRecord)) ? [warnOfNoRecord()] : []),
  ];
  return reportContract(folder, { warnings, note, out: wanted.out });
}

export const inviteToReplay = (out: string, what = 'it'): string =>
  `Next, commit ${what}, and replay ${what} against your agent: ${hotatoCommand(`contract verify ${shellPath(out)} ${findConfigIn('.') ? '--live' : '--agent-url ws://127.0.0.1:3000/media'}`)}`;

/** What to say of a contract that has just been written into `out`. */
export function reportContract(
  folder: string,
  { warnings, note, out }: { warnings: readonly string[]; note?: string; out: string },
): Outcome {
  const verification = verifyContract(folder);
  const { route = {}, label } = verification.contract;
  const keyId = findSigner(verification.signatures)?.keyId;
  return {
    exitCode: 0,
    json: (): ContractReportJson => ({ ...toContractJson('contract', verification), warnings, note }),
    text: () =>
      paragraphs(
        oneLine(`Wrote ${folder}${keyId ? `, and signed it with key ${keyId}` : ''}. As it stands:`),
        renderVerification(verification),
        note,
        explainRoute(route, label, oneLine(join(folder, PARTS.leadIn))),
        listWarnings(warnings.filter((each) => !verification.result.score.warnings.includes(each))).join('\n'),
        inviteToReplay(out),
      ),
  };
}
