import { HotatoError } from '@hotato/base';
import { type DeletionFilter, planDeletion, planDeletionById, withStore } from '@hotato/workspace';
import { type CommandDefinition, toOutcome } from '../../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../../flags/store.js';
import { parseDay } from '../review.js';
import { addNameFlags } from './flags.js';
import { carryOut, describeRemoval, toRemovalJson } from './removal.js';

interface Flags extends StoreFlags, DeletionFilter {
  readonly forget?: boolean;
  readonly yes?: boolean;
}

export const fleetDelete: CommandDefinition<Flags> = {
  name: 'fleet delete',
  summary: 'permanently delete calls, with their audio and words',
  exitCodes: {
    0: 'done',
    1: 'a legal hold kept some of the calls, or their audio is in another home',
    2: 'bad input, or nothing was deleted',
  },
  schema: 'fleet-store.schema.json',
  configure(command) {
    addNameFlags(command.argument('[calls...]', 'the ids of the calls, unless flags choose them'), 'all')
      .option('--before <day>', 'only calls from before this day, in UTC', parseDay)
      .option('--forget', 'for calls ingested by mistake: take them out of the figures, and let them be ingested again')
      .option('--yes', 'go ahead; without it, only one call that you name is deleted');
    addStoreFlags(command);
  },
  run(flags, ids) {
    const { agent, release, origin, before, forget, yes } = flags;
    const filter = { agent, release, origin, before };
    const isNamed = ids.length > 0;
    if (isNamed === Object.values(filter).some((value) => value !== undefined))
      throw new HotatoError(
        isNamed ? 'mode_conflict' : 'missing_input',
        `Name the calls by their ids, or choose them with --agent, --release, --origin or --before${isNamed ? ', but not both' : ''}.`,
      );
    return withStore(storeFrom(flags), async (store) => {
      const plan = await (isNamed ? planDeletionById(store, ids) : planDeletion(store, filter));
      const removal = await carryOut(store, plan, { cause: 'request', forget, yes, isNamed });
      return toOutcome(
        { kind: 'fleet-delete', ...toRemovalJson(store, removal) },
        describeRemoval(store, removal),
        removal.held.length > 0 || removal.isAudioLeft ? 1 : 0,
      );
    });
  },
};
