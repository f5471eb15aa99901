import { capitalise } from '@hotato/base';
import { type Channels, toStack } from '@hotato/core';
import { requireTier } from '@hotato/findings';
import {
  type ChangeTrial,
  DEFAULT_MIN_FAILURES,
  FUNNEL_PATCH,
  isFunnelPatch,
  readPatch,
  readPolicy,
  refuseTrial,
  runTrial,
} from '@hotato/ladder';
import { renderTrial, type TrialAbout, tabulatePolicy, toTrialJson } from '@hotato/report/ladder';
import { readBattery, readSide, runChecks } from '@hotato/run';
import type { CommandDefinition } from '../../command.js';
import { addChannelFlags, CHANNEL_KEYS, refuseIdleFlags } from '../../flags/call.js';
import { type OutFlags, withOutFlag } from '../../flags/out.js';
import { type CheckedOutcome, withResultFlags } from '../../flags/result.js';
import { addRuleFlags, type RuleFlags } from '../../flags/rules.js';

interface Flags extends Channels, RuleFlags, OutFlags {
  readonly name: string;
  readonly before: string;
  readonly after: string;
  readonly scenarios?: string;
  readonly battery?: string;
  readonly contracts?: string;
}

export const fixTrial: CommandDefinition<Flags> = withOutFlag(
  withResultFlags<Flags>({
    name: 'fix trial',
    summary: 'score the calls from before and after a patch, and say whether it helped',
    exitCodes: { 0: 'improved', 1: 'regressed or inconclusive', 2: 'refused, or bad input' },
    schema: 'fix-trial.schema.json',
    verifiesContracts: true,
    configure(command) {
      command
        .argument('<patch>', 'what "patch" wrote')
        .requiredOption('--name <name>', 'what to call the change')
        .requiredOption('--before <path>', 'fixtures, contracts or a saved run with its audio, from before the change')
        .requiredOption('--after <path>', 'the same checks from after the change, under the same names')
        .option('--scenarios <dir>', 'labels for the recordings in both folders')
        .option('--battery <dir>', 'the checks that both sides must have (default: those of --before)')
        .option('--contracts <dir>', 'contracts that must pass as well');
      addChannelFlags(addRuleFlags(command, DEFAULT_MIN_FAILURES));
    },
    async run(flags, [patchSource = '']) {
      const { name, before, after, battery, scenarios, callerChannel, agentChannel } = flags;
      const { minN: minFailures = DEFAULT_MIN_FAILURES } = flags;
      const patch = readPatch(patchSource);
      const about = { name, patchSource, patch, before, after, battery, minFailures };
      if (isFunnelPatch(patch)) return toTrialOutcome(refuseTrial(FUNNEL_PATCH), about);

      const policy = flags.policy === undefined ? undefined : readPolicy(flags.policy);
      const scoring = {
        stack: toStack(patch.stack),
        callerChannel,
        agentChannel,
      };
      const reading = { ...scoring, scenarios, keepsAudio: true };
      const sides = [await readSide(before, reading), await readSide(after, reading, { mustBeFresh: true })] as const;
      if (sides.every(({ kinds }) => kinds.every((kind) => kind === 'contract' || kind === 'fixture')))
        refuseIdleFlags(flags, CHANNEL_KEYS, 'saved runs, and recordings with no labels. Name those');
      const root = flags.contracts;
      const contracts =
        root === undefined
          ? undefined
          : {
              root,
              findings: requireTier(
                (await runChecks([{ kind: 'contracts', roots: [root] }])).findings,
                flags.minEvidence,
              ),
            };
      const demands = battery === undefined ? [] : await readBattery(battery);
      const trial = runTrial({
        ...scoring,
        before: sides[0],
        after: sides[1],
        labels: new Map(demands.map(({ id, label }) => [id, label])),
        battery: demands,
        minFailures,
        policy,
        minEvidence: flags.minEvidence,
        contracts: contracts?.findings,
      });
      return toTrialOutcome(trial, { ...about, sides, contracts });
    },
  }),
);

const TONES = { improved: 'good', regressed: 'bad', inconclusive: 'doubt', refused: 'doubt' } as const;

function toTrialOutcome(trial: ChangeTrial, about: TrialAbout): CheckedOutcome {
  const { verdict, exitCode, findings, conclusion, change } = trial;
  return {
    exitCode,
    findings,
    name: 'hotato fix trial',
    page: {
      kind: 'Fix trial',
      subject: about.name,
      verdict: { text: capitalise(verdict), tone: TONES[verdict] },
      notes: change ? [conclusion, ...change.verified.warnings] : [],
      summaries: tabulatePolicy(change?.outcome),
    },
    text: () => renderTrial(trial, about),
    json: () => toTrialJson(trial, about),
  };
}
