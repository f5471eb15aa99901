import { exitCodeFor, HotatoError, numberBetween, tally } from '@hotato/base';
import { DEFAULT_MARGIN, renderCanary, runCanary, toCanaryJson, withStore } from '@hotato/workspace';
import { type CommandDefinition, toOutcome } from '../../../command.js';
import { toNumberParser } from '../../../flags/option.js';
import { addStoreFlags, storeFrom } from '../../../flags/store.js';
import { addDayFlags, type FilterFlags } from './flags.js';

/** The Python tool's subcommands, which may come first. */
const SPELLINGS = ['start', 'rollback'];
const MARGIN = numberBetween(0.001, 0.5, 'a share from 0.001 to 0.5, such as 0.05 for five points');
const STATUSES = { proceed: 'pass', roll_back: 'fail', inconclusive: 'inconclusive' } as const;

export const fleetCanary: CommandDefinition<FilterFlags & { readonly margin?: number }> = {
  name: 'fleet canary',
  summary: "compare two releases' real calls, and recommend whether to proceed",
  exitCodes: { 0: 'proceed', 1: 'roll back', 2: 'inconclusive, or bad input' },
  schema: 'fleet-health.schema.json',
  configure(command) {
    command
      .argument('[releases...]', 'the release in use, and then the new one')
      .option('--agent <id>', 'the agent, if several have releases of these names')
      .option(
        '--margin <share>',
        `the largest rise in the share of critical calls that you accept (default: ${DEFAULT_MARGIN})`,
        toNumberParser(MARGIN),
      );
    addStoreFlags(addDayFlags(command));
  },
  async run(flags, args) {
    const releases = args.length !== 2 && SPELLINGS.includes(args[0] ?? '') ? args.slice(1) : args;
    const [baseline, candidate, extra] = releases;
    if (baseline === undefined || candidate === undefined || extra !== undefined)
      throw new HotatoError(
        'usage_error',
        'Name two releases: the one in use, and then the new one. The canary compares their calls, and never routes traffic or rolls back.',
      );
    const { agent, margin, since, until } = flags;
    const canary = await withStore(storeFrom(flags), (store) =>
      runCanary(store, { baseline, candidate, agent, margin, since, until }),
    );
    return toOutcome(
      { kind: 'fleet-canary', ...toCanaryJson(canary) },
      renderCanary(canary),
      exitCodeFor(tally([{ status: STATUSES[canary.recommendation] }])),
    );
  },
};
