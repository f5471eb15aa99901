import { paragraphs } from '@hotato/base';
import { countMoments } from '@hotato/workspace';
import { type CommandDefinition, toOutcome } from '../../command.js';
import { addIntakeFlags, INTAKE_CODES, type IntakeFlags, takeIn } from './intake.js';
import { describeIdleSettings, describeIntake, exitCodeOfIntake, toIntakeJson } from './intake-report.js';
import { inviteToReview } from './moments.js';

export const fleetIngest: CommandDefinition<IntakeFlags> = {
  name: 'fleet ingest',
  summary: 'add recorded calls to the workspace, and find their bad moments',
  exitCodes: INTAKE_CODES,
  schema: 'fleet-calls.schema.json',
  configure(command) {
    addIntakeFlags(command.argument('<paths...>', 'recordings, or folders of them'));
  },
  run: (flags, paths) =>
    takeIn(paths, flags, async (store, intake) => {
      const { open } = await countMoments(store, { agent: flags.agent });
      return toOutcome(
        { kind: 'fleet-ingest', ...toIntakeJson(store, intake, flags) },
        paragraphs(
          describeIntake(store, intake, flags),
          describeIdleSettings(intake),
          open > 0 && inviteToReview(store),
        ),
        exitCodeOfIntake(intake),
      );
    }),
};
