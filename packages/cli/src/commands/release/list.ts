import { oneLine, paragraphs, table } from '@hotato/base';
import {
  describeRun,
  describeRunCounts,
  describeRuns,
  formatTime,
  listReleases,
  listRuns,
  pickRelease,
  selectAgent,
  toReleaseJson,
  toRunJson,
  withStore,
} from '@hotato/workspace';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

interface Flags extends StoreFlags {
  readonly agent?: string;
}

export const releaseList: CommandDefinition<Flags> = {
  name: 'release list',
  summary: 'list the recorded releases, newest first',
  exitCodes: TASK_CODES,
  schema: 'release-runs.schema.json',
  configure: (command) => addStoreFlags(command.option('--agent <name>', 'only those of this agent')),
  run: (flags) =>
    withStore(storeFrom(flags), async (store) => {
      const releases = selectAgent(await listReleases(store), flags.agent);
      const rows = releases.map((each) => [
        each.name,
        each.agent,
        formatTime(each.createdAt),
        describeRuns(each),
        describeRunCounts(each),
      ]);
      return toOutcome(
        { kind: 'release-list', workspace: store.workspace, releases: releases.map(toReleaseJson) },
        rows.length > 0
          ? table([['Release', 'Agent', 'First recorded', 'Runs', 'Checks'], ...rows]).join('\n')
          : 'No release is recorded yet. Add --release ID to a command that checks your agent.',
      );
    }),
};

export const releaseShow: CommandDefinition<Flags> = {
  name: 'release show',
  summary: "list a release's runs",
  exitCodes: TASK_CODES,
  schema: 'release-runs.schema.json',
  configure: (command) =>
    addStoreFlags(
      command
        .argument('<release>', "the release's id")
        .option('--agent <name>', 'the agent, if several have a release of this name'),
    ),
  run: (flags, [name = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const release = pickRelease(await listReleases(store), name, flags.agent);
      const runs = await listRuns(store, release);
      const rows = runs.map((run) => [
        String(run.id),
        `${run.name}${run.isRequired ? ' (required)' : ''}`,
        formatTime(run.startedAt),
        describeRun(run),
      ]);
      return toOutcome(
        {
          kind: 'release-show',
          workspace: store.workspace,
          release: toReleaseJson(release),
          runs: runs.map(toRunJson),
        },
        paragraphs(
          oneLine(`The release ${release.name} of the agent "${release.agent}": ${describeRunCounts(release)}.`),
          table([['Run', 'Name', 'Started', 'Result'], ...rows]).join('\n'),
        ),
      );
    }),
};
