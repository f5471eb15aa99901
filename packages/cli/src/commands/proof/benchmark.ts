import {
  counted,
  exitCodeFor,
  HotatoError,
  oneLine,
  packageFile,
  paragraphs,
  portablePath,
  section,
  tally,
} from '@hotato/base';
import { foldersIn, PLATFORMS, resolveThresholds, STACKS, toStack } from '@hotato/core';
import { requireTier } from '@hotato/findings';
import { toEnvelope } from '@hotato/report';
import { DEFAULT_SUITE, findCaptures, runChecks } from '@hotato/run';
import type { BenchmarkJson } from '@hotato/schema';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addThresholdFlag, type ScoringFlags } from '../../flags/call.js';
import { type OutFlags, withOutFlag } from '../../flags/out.js';
import { withResultFlags } from '../../flags/result.js';
import { toRunOutcome } from '../run.js';

interface Flags extends OutFlags, Pick<ScoringFlags, 'threshold'> {
  readonly stack: string;
  readonly recordings: string;
  readonly scenarios?: string;
  readonly suffix?: string;
  readonly failOnRegression?: boolean;
}

const scoreCaptures = withResultFlags<Flags>({
  name: 'benchmark',
  summary: 'score recordings of the same scenarios, to compare platforms',
  exitCodes: {
    0: 'done, whatever the verdicts',
    1: 'with --fail-on-regression, a scenario failed',
    2: 'bad input or no verdict at all, or with --fail-on-regression a recording that got none',
  },
  schema: 'benchmark.schema.json',
  configure(command) {
    const stacks = [...new Set([...STACKS, ...PLATFORMS])];
    command
      .addOption(new Option('--stack <name>', 'what the agent runs on').choices(stacks).makeOptionMandatory())
      .requiredOption('--recordings <dir>', 'a recording of each scenario, named for its id')
      .option('--scenarios <dir>', `your own labels (default: those of the bundled suite ${DEFAULT_SUITE})`)
      .option('--suffix <ending>', "what follows the id in a recording's name (default: any audio ending)")
      .option('--fail-on-regression', 'exit 1 if a scenario fails');
    addThresholdFlag(command);
  },
  async run(flags) {
    const scenarios = flags.scenarios ?? foldersIn(packageFile('corpus', DEFAULT_SUITE)).scenarios;
    const { recordings, missing, unmatched } = findCaptures(scenarios, flags.recordings, flags.suffix);
    if (flags.failOnRegression && missing.length > 0 && unmatched.length > 0)
      throw new HotatoError(
        'invalid_file',
        `${unmatched[0]} has no scenario's name, so a failure in it would go unseen. Name it for one with no recording, such as ${missing[0]}, or move it out of ${flags.recordings}.`,
      );
    const suite = { name: 'benchmark', folders: { scenarios, audio: portablePath(flags.recordings) || '.' } };
    const stack = toStack(flags.stack);
    const thresholds = resolveThresholds(flags.threshold);
    const report = await runChecks([{ kind: 'fixtures', ...suite, recordings, stack, thresholds }]);
    const findings = requireTier(report.findings, flags.minEvidence);
    const verdict = tally(findings);
    const hasVerdict = verdict.counts.inconclusive < findings.length;
    const exitCode = flags.failOnRegression || !hasVerdict ? exitCodeFor(verdict) : 0;
    const [outcome, total] = [toRunOutcome(findings, { suite, stack }), recordings.size + missing.length];
    return {
      ...outcome,
      exitCode,
      text: () =>
        paragraphs(
          outcome.text(),
          `Recorded on ${flags.stack}: ${recordings.size} of ${counted(total, 'scenario')}.`,
          section('These have no recording, and were not measured:', missing.map(oneLine)),
          section("These recordings have no scenario's name:", unmatched.map(oneLine)),
        ),
      json: (): BenchmarkJson => ({
        ...toEnvelope(findings, { suite, stack, exitCode }),
        scenarios: { total, captured: recordings.size, not_captured: missing, unmatched_recordings: unmatched },
        provenance: {
          stack: flags.stack,
          scenario_source: flags.scenarios === undefined ? 'bundled' : 'own',
          recordings: findings.map(({ subject: { id }, evidence }) => ({
            scenario_id: id,
            file: recordings.get(id) as string,
            sha256: evidence.sha256 ?? null,
          })),
        },
      }),
    };
  },
});

export const benchmark: CommandDefinition<Flags> = withOutFlag(scoreCaptures);
