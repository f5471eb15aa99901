import { loadCall } from '@hotato/api';
import { shellPath, shellWord, writeFile } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { starterAssertions } from '@hotato/conversation';
import { Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { refuseExisting, refuseOverwritingInput } from '../../output/overwriting.js';

interface Flags {
  readonly fromTrace?: string;
  readonly trace?: string;
  readonly out: string;
  readonly force?: boolean;
}

export const assertInit: CommandDefinition<Flags> = {
  name: 'assert init',
  summary: 'write a first file of assertions',
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .option('--from-trace <file>', 'assert the tool calls of a call that went well')
      .addOption(new Option('--trace <file>', 'the same as --from-trace').conflicts('fromTrace'))
      .option('--out <file>', 'the file to write', 'assertions.yaml')
      .option('--force', 'replace it if it exists');
  },
  run({ fromTrace, trace = fromTrace, out, force }) {
    refuseExisting([out], force);
    refuseOverwritingInput(out, [trace]);
    writeFile(out, starterAssertions(out, trace === undefined ? undefined : loadCall({ trace }).trace));
    const evidence = trace === undefined ? '' : ` --trace ${shellPath(trace)}`;
    const next = hotatoCommand(`assert run --assertions ${shellPath(out)}${evidence}`);
    return toOutcome(
      { kind: 'assert-init', files: [out], next },
      `Wrote ${shellWord(out)}. Edit it, then run${trace === undefined ? ' this, with the --transcript of a call' : ''}:\n  ${next}`,
    );
  },
};
