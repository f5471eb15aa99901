import { realpathSync } from 'node:fs';
import { HotatoError, quoteCommand } from '@hotato/base';
import { verifyChange } from '@hotato/findings/compare';
import { gateChange, readPolicy } from '@hotato/ladder';
import { renderGated, tabulatePolicy, toGatedJson } from '@hotato/report/ladder';
import { type RunSide, readSide } from '@hotato/run';
import type { Command } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addScoringFlags, CHANNEL_KEYS, refuseIdleFlags, type ScoringFlags } from '../../flags/call.js';
import { type OutFlags, withOutFlag } from '../../flags/out.js';
import { withResultFlags } from '../../flags/result.js';
import { addRuleFlags, type RuleFlags } from '../../flags/rules.js';

export interface ChangeFlags extends ScoringFlags {
  readonly before?: string;
  readonly after?: string;
  readonly scenarios?: string;
}

export const addChangeFlags = (command: Command): Command =>
  addScoringFlags(
    command
      .option('--before <path>', 'recordings, fixtures, contracts or saved runs from before the change')
      .option('--after <path>', 'the same checks from after the change, under the same names')
      .option('--scenarios <dir>', 'labels for the recordings in both folders'),
  );

interface Flags extends ChangeFlags, RuleFlags, OutFlags {
  readonly failOnRegression?: boolean;
}

export const verify: CommandDefinition<Flags> = withOutFlag(
  withResultFlags<Flags>({
    name: 'verify',
    summary: 'check that a change fixed what failed, and broke nothing',
    schema: 'verify.schema.json',
    verifiesContracts: true,
    configure(command) {
      addRuleFlags(addChangeFlags(command)).option(
        '--fail-on-regression',
        'fail on a new false stop even where the policy allows it',
      );
    },
    async run(flags) {
      const { minN: minFailures, failOnRegression, minEvidence } = flags;
      const policy = flags.policy === undefined ? undefined : readPolicy(flags.policy);
      const [before, after] = await readSides(flags);
      const verified = verifyChange(before.findings, after.findings);
      const change = gateChange(verified, { policy, minFailures, failOnRegression, minEvidence });
      const isExcused = change.status === 'pass' && verified.status !== 'pass';
      return {
        exitCode: change.exitCode,
        findings: change.findings,
        name: 'hotato verify',
        page: {
          kind: 'Change',
          subject: `${before.path} → ${after.path}`,
          verdict: isExcused ? { text: 'Passed by the policy', tone: 'good' } : undefined,
          notes: verified.warnings,
          summaries: tabulatePolicy(change.outcome),
        },
        text: () => renderGated(change, before, after),
        json: () => toGatedJson(change, before.path, after.path),
      };
    },
  }),
);

export async function readSides(flags: ChangeFlags, isThresholdUsedElsewhere = false): Promise<[RunSide, RunSide]> {
  const { before, after, scenarios, callerChannel, agentChannel, stack, threshold } = flags;
  if (!before || !after)
    throw new HotatoError(
      'missing_input',
      `Name both sides of the change: --before DIR --after DIR. To check contracts alone, use ${quoteCommand('contract verify DIR')}.`,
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
