import { HEADER } from '@hotato/report';
import type { ReleaseCompareJson } from '@hotato/schema';
import {
  type Asking,
  explainExitCode,
  judgeRelease,
  listReleases,
  pickRelease,
  renderReadiness,
  renderReadinessMarkdown,
  toReadinessJson,
  withStore,
} from '@hotato/workspace';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addMinEvidenceFlag } from '../../flags/rules.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';

interface Flags extends StoreFlags, Pick<Asking, 'failOn' | 'minEvidence'> {
  readonly agent?: string;
}

export const releaseCompare: CommandDefinition<Flags> = {
  name: 'release compare',
  summary: 'say whether a release is ready, against an earlier one',
  formats: ['md'],
  exitCodes: {
    0: 'no failure is new, which means ready only with --fail-on not-ready',
    1: 'a new failure, a dropped or loosened check, or a required suite that fails or did not run',
    2: 'bad input, an unknown release, a run that broke, or a check with no verdict',
  },
  schema: 'release-compare.schema.json',
  configure(command) {
    command
      .argument('<base>', 'the release to compare with, such as the one in production')
      .argument('<candidate>', 'the release to judge')
      .option('--agent <name>', 'the agent, if several have releases of these names')
      .addOption(
        new Option('--fail-on <kind>', '"failure" also exits 1 for an old failure, and "not-ready" unless it is ready')
          .choices(['new-failure', 'failure', 'not-ready'])
          .default('new-failure'),
      );
    addStoreFlags(addMinEvidenceFlag(command));
  },
  run: (flags, [earlier = '', later = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const releases = await listReleases(store);
      const [base, candidate] = [
        pickRelease(releases, earlier, flags.agent),
        pickRelease(releases, later, flags.agent),
      ];
      const readiness = await judgeRelease(store, releases, {
        base,
        candidate,
        failOn: flags.failOn,
        minEvidence: flags.minEvidence,
      });
      return {
        exitCode: readiness.review.exitCode,
        text: () => renderReadiness(readiness, store.flags),
        markdown: () => renderReadinessMarkdown(readiness),
        json: (): ReleaseCompareJson => ({
          ...HEADER,
          kind: 'hotato.release-compare',
          workspace: store.workspace,
          ...toReadinessJson(readiness),
          notes: [...explainExitCode(readiness), ...readiness.notes],
        }),
      };
    }),
};
