import { realpathSync } from 'node:fs';
import { exitCodeFor, HotatoError, tally } from '@hotato/base';
import { verifyChange } from '@hotato/findings/compare';
import { renderVerified, toVerifiedJson } from '@hotato/report/review';
import { readSide, type Side } from '@hotato/run';
import type { Command } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addScoringFlags, CHANNEL_KEYS, refuseIdleFlags, type ScoringFlags } from '../../flags/call.js';
import { withResultFlags } from '../../flags/result.js';

export interface ChangeFlags extends ScoringFlags {
  readonly before?: string;
  readonly after?: string;
  readonly scenarios?: string;
}

export const addChangeFlags = (command: Command): Command =>
  addScoringFlags(
    command
      .option('--before <path>', 'recordings, fixtures, contracts or saved runs from before the change')
      .option('--after <path>', 'the same from after it, under the same names')
      .option('--scenarios <dir>', 'labels for the recordings in both folders'),
  );

export const verify: CommandDefinition<ChangeFlags> = withResultFlags<ChangeFlags>({
  name: 'verify',
  summary: 'check that a change fixed what failed, and broke nothing',
  schema: 'verify.schema.json',
  configure(command) {
    addChangeFlags(command);
  },
  async run(flags) {
    const [before, after] = await readSides(flags);
    const verified = verifyChange(before.findings, after.findings);
    const { findings, warnings } = verified;
    return {
      exitCode: exitCodeFor(tally(findings)),
      findings,
      name: 'hotato verify',
      page: { kind: 'Change', subject: `${before.path} → ${after.path}`, notes: warnings },
      text: () => renderVerified(verified, before, after),
      json: () => toVerifiedJson(verified, before.path, after.path),
    };
  },
});

export async function readSides(flags: ChangeFlags, isThresholdUsedElsewhere = false): Promise<[Side, Side]> {
  const { before, after, scenarios, callerChannel, agentChannel, stack, threshold } = flags;
  if (!before || !after)
    throw new HotatoError(
      'missing_input',
      'Name both sides of the change: --before DIR --after DIR. To check contracts alone, use "hotato contract verify DIR".',
    );
  const settings = { scenarios, callerChannel, agentChannel, stack, thresholds: threshold };
  const [earlier, later] = [await readSide(before, settings), await readSide(after, settings, { mustBeFresh: true })];
  if (realpathSync(before) === realpathSync(after))
    throw new HotatoError('mode_conflict', `--before and --after are both ${before}. Give each side its own.`);
  const kinds = [...earlier.kinds, ...later.kinds];
  if (!kinds.includes('recording')) {
    refuseIdleFlags(flags, CHANNEL_KEYS, 'recordings with no labels. Put the caller on channel 0');
    if (!kinds.includes('fixture') && !isThresholdUsedElsewhere)
      refuseIdleFlags(flags, ['threshold'], 'recordings and fixtures. Name folders of those');
  }
  return [earlier, later];
}
