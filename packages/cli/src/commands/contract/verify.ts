import { counted, HotatoError, paragraphs } from '@hotato/base';
import { findContracts, findOwnKey, hasSignedTerms, type Shard, storeTake } from '@hotato/contracts';
import { exitCodeForContracts, type Finding, requireTier, selectDetails } from '@hotato/findings';
import { listWarnings, renderContracts, toContractsJson } from '@hotato/report';
import { toShardJson } from '@hotato/report/review';
import { runChecks, withAgent } from '@hotato/run';
import type { ContractVerifyJson } from '@hotato/schema';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addTranscriptFlags, type TranscriptFlags, transcriptFrom } from '../../flags/evidence.js';
import { addLiveFlags, type LiveFlags, liveRequestFrom } from '../../flags/live.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { DEMO_CONTRACT_ID, DEMO_CONTRACT_NOTICE } from '../../init/folders.js';

interface Flags extends TranscriptFlags, LiveFlags {
  readonly update?: boolean;
  readonly shard?: Shard;
}

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it as PART/PARTS, counting from 1, such as 2/4.');
}

export const verify: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'contract verify',
  summary: 'check contracts: score their stored audio, or replay them against your agent',
  details:
    "It first checks each contract's seal. Without a live flag it scores the stored audio, so a pinned failure keeps failing. With --live or --agent-url it plays each moment to your agent as it is today.",
  examples: ['contract verify contracts', 'contract verify contracts --agent-url ws://127.0.0.1:3000/media'],
  exitCodes: {
    0: 'all passed',
    1: 'a contract fails, was tampered with or cannot be scored',
    2: 'bad input, or no contracts',
  },
  schema: 'contract-verify.schema.json',
  verifiesContracts: true,
  configure(command) {
    addTranscriptFlags(command)
      .argument('<dir>', 'one contract, or a folder of them')
      .option('--shard <i/n>', 'check only one of several equal parts, such as 2/4', parseShard);
    addLiveFlags(command).option(
      '--update',
      "replace each contract's audio with a live call that passed; refused in CI",
    );
  },
  async run({ shard, transcript, roles, update, ...flags }, [dir = '']) {
    const request = liveRequestFrom(flags);
    if (update) checkUpdate(request !== undefined);
    // Before any call is placed, since two keys and no choice is an error.
    const signer = update && findContracts(dir).some(hasSignedTerms) ? findOwnKey() : undefined;
    const report = await withAgent(request, (live) =>
      runChecks([{ kind: 'contracts', roots: [dir], shard, transcript, roles }], { live }),
    );
    const findings = requireTier(report.findings, flags.minEvidence);
    const verifications = selectDetails(findings, 'contract').map(({ verification }) => verification);
    const takes = update ? verifications.flatMap((each) => storeTake(each, signer)) : undefined;
    const updated = takes?.flatMap(({ id, whyNot }) => (whyNot ? [] : id));
    const kept = takes?.flatMap(({ id, whyNot }) => (whyNot ? { id, reason: whyNot } : []));
    const warnings = takes?.flatMap(({ id, lost = [] }) => lost.map((sentence) => `${id}: ${sentence}`));
    const outcome = toContractsOutcome(findings, dir, shard);
    return {
      ...outcome,
      shard: shard && toShardJson({ of: 'contracts', ...shard, all: { paths: findContracts(dir), root: dir } }),
      page: {
        ...outcome.page,
        transcript: transcript === undefined ? undefined : transcriptFrom({ transcript, roles }),
        files: { transcript, roles },
      },
      text: () =>
        paragraphs(
          outcome.text(),
          updated && `Stored a live take in ${counted(updated.length, 'contract')}.`,
          kept?.map(({ id, reason }) => `${id} keeps its audio. ${reason}`).join('\n'),
          listWarnings(warnings ?? []).join('\n'),
        ),
      json: (): ContractVerifyJson => ({
        ...toContractsJson(findings, dir, shard),
        updated,
        not_updated: kept,
        warnings,
      }),
    };
  },
});

export const toContractsOutcome = (
  findings: readonly Finding[],
  dir: string,
  shard?: Shard,
): Required<Pick<CheckedOutcome, 'page'>> & CheckedOutcome => ({
  exitCode: exitCodeForContracts(findings),
  findings,
  name: 'contracts',
  page: { kind: 'Contracts', subject: shard ? `${dir}, shard ${shard.index}/${shard.count}` : dir },
  text: () => paragraphs(renderContracts(findings, dir, shard), hasDemoFailure(findings) && DEMO_CONTRACT_NOTICE),
  json: () => toContractsJson(findings, dir, shard),
});

const hasDemoFailure = (findings: readonly Finding[]): boolean =>
  selectDetails(
    findings.filter(({ status }) => status === 'fail'),
    'contract',
  ).some(({ verification }) => verification.contract.id === DEMO_CONTRACT_ID);

function checkUpdate(isLive: boolean): void {
  if (!isLive) throw new HotatoError('usage_error', '--update stores a live take. Add --agent-url or --live.');
  if (/^(|0|false)$/i.test(process.env.CI || process.env.GITHUB_ACTIONS || '')) return;
  throw new HotatoError(
    'usage_error',
    '--update is refused in CI, where nobody would review it. Run it on your own machine, and commit the result.',
  );
}
