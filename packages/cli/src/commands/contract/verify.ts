import { type Shard, verifyContracts } from '@hotato/contracts';
import { renderContractRun, toContractRunJson } from '@hotato/report';
import { checksOfContracts } from '@hotato/results';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addTranscriptFlags, type EvidenceFlags } from '../../evidence-flags.js';
import { withResultFlags } from '../../result-flags.js';

interface Flags extends Pick<EvidenceFlags, 'transcript' | 'roles'> {
  readonly shard?: Shard;
}

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it as PART/PARTS, counting from 1, such as 2/4.');
}

export const verify: CommandDefinition<Flags> = withResultFlags<Flags>({
  name: 'contract verify',
  summary: 'check the seal of each contract in a folder, and score it',
  configure(command) {
    addTranscriptFlags(command)
      .argument('<dir>', 'one contract, or a folder of them')
      .option('--shard <i/n>', 'verify only the ith of n equal parts', parseShard);
  },
  run({ shard, transcript, roles }, [dir = '']) {
    const run = verifyContracts(dir, { shard, transcript, roles });
    return {
      exitCode: run.exitCode,
      text: () => renderContractRun(run),
      json: () => toContractRunJson(run),
      report: () => ({ name: 'contracts', checks: checksOfContracts(run) }),
    };
  },
});
