import { counted, HotatoError, paragraphs } from '@hotato/base';
import { audioOfContracts, replayContracts, type Shard, storeTake, verifyContracts } from '@hotato/contracts';
import { whileHashing } from '@hotato/core';
import { pageOfContracts } from '@hotato/page';
import { renderContractRun, toContractRunJson } from '@hotato/render';
import { checksOfContracts } from '@hotato/results';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addTranscriptFlags, type TranscriptFlags } from '../../flags/evidence.js';
import { addLiveFlags, type LiveFlags, replayFrom } from '../../flags/live.js';
import { withResultFlags } from '../../flags/result.js';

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
  summary: 'check the seal of each contract in a folder, and score it, or replay it against your agent',
  exitCodes: {
    0: 'all passed',
    1: 'a contract fails, is tampered or is not scorable',
    2: 'bad input, or no contracts',
  },
  schema: 'contract-verify.schema.json',
  configure(command) {
    addTranscriptFlags(command)
      .argument('<dir>', 'one contract, or a folder of them')
      .option('--shard <i/n>', 'verify only the ith of n equal parts', parseShard);
    addLiveFlags(command).option('--update', "store each passing live take as its contract's audio; refused in CI");
  },
  async run({ shard, transcript, roles, update, ...flags }, [dir = '']) {
    const live = replayFrom(flags);
    if (update) checkUpdate(live !== undefined);
    const stored = whileHashing(audioOfContracts(dir, shard), () => verifyContracts(dir, { shard, transcript, roles }));
    const run = live ? await replayContracts(stored, live) : stored;
    const updated = update ? run.verifications.filter(storeTake).map(({ contract }) => contract.id) : undefined;
    return {
      exitCode: run.exitCode,
      text: () =>
        paragraphs(renderContractRun(run), updated && `Stored a live take in ${counted(updated.length, 'contract')}.`),
      json: () => ({ ...toContractRunJson(run), updated }),
      report: () => ({
        name: 'contracts',
        checks: checksOfContracts(run),
        page: (options) => pageOfContracts(run, { ...options, transcript, roles }),
      }),
    };
  },
});

function checkUpdate(isLive: boolean): void {
  if (!isLive) throw new HotatoError('usage_error', '--update stores a live take. Add --agent-url.');
  if (/^(|0|false)$/i.test(process.env.CI || process.env.GITHUB_ACTIONS || '')) return;
  throw new HotatoError(
    'usage_error',
    '--update is refused in CI, where nobody would review it. Run it on your own machine, and commit the result.',
  );
}
