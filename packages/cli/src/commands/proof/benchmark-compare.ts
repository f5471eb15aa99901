import { basename, dirname, resolve } from 'node:path';
import { HotatoError, writeFile, writeJson } from '@hotato/base';
import { HEADER } from '@hotato/report';
import { alignRuns, renderSideBySide } from '@hotato/report/share';
import { readSource } from '@hotato/run';
import type { BenchmarkCompareJson } from '@hotato/schema';
import type { CommandDefinition } from '../../command.js';
import type { OutFlags } from '../../flags/out.js';
import { refuseEmptyName, refuseOverwritingInput } from '../../output/overwriting.js';

export const benchmarkCompare: CommandDefinition<OutFlags> = {
  name: 'benchmark compare',
  summary: 'compare saved benchmarks in Markdown tables',
  formats: ['md'],
  exitCodes: { 0: 'done, whatever the verdicts', 2: 'bad input, or the runs share no scenario' },
  schema: 'benchmark-compare.schema.json',
  configure(command) {
    command
      .argument('<runs...>', 'two or more saved runs; differences are from the first')
      .option('--out <file>', 'also write the Markdown, or the JSON if the name ends in .json');
  },
  async run({ out }, paths) {
    if (paths.length < 2)
      throw new HotatoError('missing_input', 'Name two or more files that "benchmark --out" saved.');
    refuseEmptyName('--out', out);
    if (out) refuseOverwritingInput(out, paths);
    const aligned = alignRuns(await Promise.all(paths.map((path) => readSource(path, { mustBeFresh: false }))));
    if (aligned.scenarios.length === 0)
      throw new HotatoError(
        'missing_input',
        'No scenario is in all of these runs, so there is nothing to compare. Record the same ones on each stack.',
      );
    const runs = nameRuns(paths);
    const markdown = renderSideBySide(aligned, runs);
    const json: BenchmarkCompareJson = {
      ...HEADER,
      kind: 'benchmark-compare',
      runs,
      ...aligned,
      markdown,
      exit_code: 0,
    };
    if (out && /\.json$/i.test(out)) writeJson(out, json);
    else if (out) writeFile(out, `${markdown}\n`);
    return { exitCode: 0, text: () => markdown, json: () => json };
  },
};

/** By as little of each path as tells them apart, since the tables are made to be passed on. */
function nameRuns(paths: readonly string[]): string[] {
  const names = paths.map((path) => basename(resolve(path)));
  const inFolders = paths.map((path, at) => `${basename(dirname(resolve(path)))}/${names[at]}`);
  const distinct = [names, inFolders].find((each) => new Set(each).size === each.length);
  return distinct ?? names.map((name, at) => `${name} (${at + 1})`);
}
