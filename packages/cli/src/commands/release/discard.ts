import { HotatoError, oneLine, quoteCommand } from '@hotato/base';
import { discardRun, findLocalUser, withStore } from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

interface Flags extends StoreFlags {
  readonly reason: string;
  readonly reviewer?: string;
}

export const releaseDiscard: CommandDefinition<Flags> = {
  name: 'release discard',
  summary: 'leave a run out of its release, and record who did so and why',
  exitCodes: TASK_CODES,
  schema: 'release-runs.schema.json',
  configure(command) {
    command
      .argument('<run>', 'the number of the run, from "release show"')
      .requiredOption('--reason <text>', 'why it should not count')
      .option('--reviewer <name>', 'who decided so (default: your user name)');
    addStoreFlags(command);
  },
  run(flags, [given = '']) {
    if (!/^\d{1,15}$/.test(given))
      throw new HotatoError(
        'usage_error',
        `Name the run by its number. ${quoteCommand('release show RELEASE')} lists those of a release.`,
      );
    const discarding = { runId: Number(given), reason: flags.reason, actor: flags.reviewer ?? findLocalUser() };
    return withStore(storeFrom(flags), async (store) => {
      const { agent, release } = await discardRun(store, discarding);
      return toOutcome(
        { kind: 'release-discard', run_id: discarding.runId, release_id: release, agent_id: agent },
        oneLine(
          `Run ${discarding.runId} no longer counts towards ${release}. Each comparison of that release will say so.`,
        ),
      );
    });
  },
};
