import { loadFixtures } from '@hotato/api';
import { HotatoError } from '@hotato/base';
import {
  checkBattery,
  cloneAgent,
  describeClone,
  describeFunnel,
  isFunnelPatch,
  readPatch,
  toCloneOrder,
} from '@hotato/ladder';
import { type GivenAccess, resolveBase } from '@hotato/platforms';
import { renderClone } from '@hotato/report/ladder';
import { type CommandDefinition, toOutcome } from '../../command.js';
import { addKeyFlags } from './agent.js';

interface Flags extends GivenAccess {
  readonly clone?: boolean;
  readonly name?: string;
  readonly battery?: string;
  readonly yes?: boolean;
}

export const applyCommand: CommandDefinition<Flags> = {
  name: 'apply',
  summary: 'make a copy of a Vapi or Retell agent with a patch applied',
  exitCodes: { 0: 'the copy was made, or would be', 2: 'bad input, or a patch that should not be tried' },
  schema: 'apply.schema.json',
  configure(command) {
    addKeyFlags(
      command
        .argument('<patch>', 'the file that "patch --out" saved')
        .option('--clone', 'make a copy; it is required, since the original is never changed')
        .option('--name <name>', "the copy's name")
        .option(
          '--battery <dir>',
          'the contracts or fixtures that will judge the copy, with a yield and a hold among them',
        )
        .option('--yes', 'make the copy; without this, nothing is sent to the platform'),
    );
  },
  async run(flags, [path = '']) {
    if (!flags.clone)
      throw new HotatoError('usage_error', 'hotato never changes an agent. Add --clone to make the change in a copy.');
    const patch = readPatch(path);
    if (isFunnelPatch(patch)) {
      const refusal = describeFunnel(patch, path);
      return toOutcome(refusal, renderClone(refusal), 2);
    }
    const order = toCloneOrder(patch, path);
    const name = flags.name?.trim();
    if (!name) throw new HotatoError('missing_input', 'The copy needs a name. Give it one with --name.');
    if (flags.battery === undefined)
      throw new HotatoError('missing_input', 'Name the contracts or fixtures that will judge the copy: --battery DIR.');
    const battery = checkBattery(flags.battery, loadFixtures(flags.battery));
    const base = resolveBase(order.vendor, flags);
    const id = flags.yes ? await cloneAgent(order, name, flags) : undefined;
    const applied = describeClone(order, { name, base, battery, id });
    return toOutcome(applied, renderClone(applied));
  },
};
