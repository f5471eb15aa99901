import { BOUND, HotatoError, oneLine, paragraphs, wholeNumberBetween } from '@hotato/base';
import { readTrend, type TrendOptions } from '@hotato/findings/compare';
import { toTrendPage } from '@hotato/report/html';
import { renderTrend, toTrendJson } from '@hotato/report/review';
import type { TeamJson } from '@hotato/schema';
import { Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { toNumberParser } from '../../flags/option.js';
import { savePage } from '../../output/result-files.js';
import { checkReportPath } from '../triage/shared.js';

export const team: CommandDefinition<TrendOptions & { readonly html?: string }> = {
  name: 'team',
  summary: 'show how results have moved over a folder of saved runs',
  schema: 'team.schema.json',
  configure(command) {
    command
      .argument('<dir>', 'one JSON file, or one subfolder of shards, for each run')
      .addOption(
        new Option('--order <by>', 'sort the runs by file name, or by when each file was changed')
          .choices(['name', 'mtime'])
          .default('name'),
      )
      .option('--last <n>', 'keep only the latest n runs', toNumberParser(wholeNumberBetween(1, 1_000_000)))
      .option(
        '--max-response-gap <seconds>',
        'exit 1 if the 95th percentile of the waits for an answer is over this',
        toNumberParser(BOUND),
      )
      .option('--html <file>', 'write a page with charts of the trend');
  },
  run(flags, [dir = '']) {
    const { html } = flags;
    checkReportPath(flags, []);
    if (html !== undefined && /\.json$/i.test(html))
      throw new HotatoError('usage_error', `${html} may be a saved run. Give the page a name that ends in .html.`);
    const trend = readTrend(dir, flags);
    const reportPath = html === undefined ? undefined : savePage(html, () => toTrendPage(trend));
    return {
      exitCode: trend.exitCode,
      text: () => paragraphs(renderTrend(trend), reportPath && oneLine(`Wrote ${reportPath}`)),
      json: (): TeamJson => ({ ...toTrendJson(trend), report_path: reportPath }),
    };
  },
};
