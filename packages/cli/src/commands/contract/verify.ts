import { type Shard, verifyContracts } from '@hotato/contracts';
import { renderContractRun, toContractRunJson } from '@hotato/report';
import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../../command.js';

interface Flags {
  readonly shard?: Shard;
}

function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it as PART/PARTS, counting from 1, such as 2/4.');
}

export const verify: CommandDefinition<Flags> = {
  name: 'contract verify',
  summary: 'check the seal of each contract in a folder, and score it',
  configure(command) {
    command
      .argument('<dir>', 'one contract, or a folder of them')
      .option('--shard <i/n>', 'verify only the ith of n equal parts', parseShard);
  },
  run({ shard }, [dir = '']) {
    const run = verifyContracts(dir, { shard });
    return { exitCode: run.exitCode, text: () => renderContractRun(run), json: () => toContractRunJson(run) };
  },
};
