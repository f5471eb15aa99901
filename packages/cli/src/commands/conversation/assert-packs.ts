import { paragraphs, readData, readText, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { findPack, PACKS } from '@hotato/conversation';
import { Argument } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';

interface Pack {
  readonly name: string;
  readonly title: string;
}

export const assertPacks: CommandDefinition = {
  name: 'assert packs',
  summary: 'list the bundled files of assertions, or print one to copy and edit',
  exitCodes: TASK_CODES,
  configure(command) {
    command.addArgument(new Argument('[name]', 'the pack to print').choices(PACKS));
  },
  run(_, [name]) {
    const packs = (name ? [name] : PACKS).map((each) => readData(findPack(each)).value as Pack);
    const listing = paragraphs(
      table(packs.map((pack) => [pack.name, pack.title])).join('\n'),
      `To run one, give its name as the --pack of "assert run".\nTo copy one: ${hotatoCommand('assert packs pii-leak')} > pii-leak.yaml`,
    );
    const text = name ? readText(findPack(name)).trimEnd() : listing;
    return toOutcome({ kind: 'assert-packs', packs }, text);
  },
};
