import { realpathSync } from 'node:fs';
import { exitCodeFor, HotatoError, readData, tally } from '@hotato/base';
import { type Finding, requireTier } from '@hotato/findings';
import { checkBaseline, parseTolerances, type ReadOptions, readSavedRun } from '@hotato/findings/compare';
import { renderBaseline, toBaselineJson } from '@hotato/report/review';
import type { CommandDefinition } from '../../command.js';
import { withResultFlags } from '../../flags/result.js';

export const baselineCheck: CommandDefinition = withResultFlags({
  name: 'baseline check',
  summary: 'fail if the agent is slower than in an earlier run, by more than you allow',
  exitCodes: {
    0: 'every check kept to the baseline',
    1: 'a check drifted, got worse, newly fails or no longer runs',
    2: 'bad input, or a measure or check that cannot be compared',
  },
  schema: 'baseline.schema.json',
  configure(command) {
    command
      .argument('<tolerances>', 'YAML or JSON, such as seconds_to_yield: "+10%"')
      .argument('<base>', 'a saved run from before the change, or a folder of its shards')
      .argument('<new>', 'the same from after the change');
  },
  run({ minEvidence }, [path = '', before = '', after = '']) {
    const tolerances = parseTolerances(readData(path));
    const [earlier, later] = [readRun(before), readRun(after, { mustBeFresh: true })];
    if (realpathSync(before) === realpathSync(after))
      throw new HotatoError(
        'mode_conflict',
        `Both runs are ${before}, so nothing could drift. Give each side its own.`,
      );
    const { findings: checked, drifts } = checkBaseline(earlier, later, tolerances);
    const findings = requireTier(checked, minEvidence);
    return {
      exitCode: exitCodeFor(tally(findings)),
      findings,
      name: 'hotato baseline check',
      page: { kind: 'Baseline', subject: `${before} → ${after}` },
      text: () => renderBaseline(findings, drifts),
      json: () => toBaselineJson(findings, drifts),
    };
  },
});

function readRun(path: string, options?: ReadOptions): readonly Finding[] {
  const { findings } = readSavedRun(path, options);
  if (findings.length > 0) return findings;
  throw new HotatoError('missing_input', `${path} is no saved run. Save one with --results FILE, or with a reporter.`);
}
