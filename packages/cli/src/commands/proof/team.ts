import { BOUND, wholeNumberBetween } from '@hotato/base';
import { readTrend, type TrendOptions } from '@hotato/findings/compare';
import { renderTrend, toTrendJson } from '@hotato/report/review';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { numberOf } from '../../flags/option.js';

export const team: CommandDefinition<TrendOptions> = {
  name: 'team',
  summary: 'show the trend and percentiles over a folder of saved runs',
  schema: 'team.schema.json',
  configure(command) {
    command
      .argument('<dir>', 'one JSON file, or one subfolder of shards, for each run')
      .addOption(new Option('--order <by>', 'what puts the runs in order').choices(['name', 'mtime']).default('name'))
      .option('--last <n>', 'keep only the latest n runs', numberOf(wholeNumberBetween(1, 1_000_000)))
      .option('--max-response-gap <seconds>', "exit 1 if the response gap's p95 is over this", numberOf(BOUND));
  },
  run(flags, [dir = '']) {
    const trend = readTrend(dir, flags);
    return { exitCode: trend.exitCode, text: () => renderTrend(trend), json: () => toTrendJson(trend) };
  },
};
