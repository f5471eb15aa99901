import { join } from 'node:path';
import { exitCodeFor, HotatoError, oneLine, paragraphs, tally, writeFile } from '@hotato/base';
import { mergeFindings } from '@hotato/findings';
import { noticeMissingShards, readResultsFile, review, warnOfLoneShard } from '@hotato/findings/compare';
import { HEADER, listWarnings } from '@hotato/report';
import { describeReview } from '@hotato/report/review';
import type { CommandDefinition } from '../command.js';
import { isLive } from '../flags/live.js';
import { type CheckedOutcome, withResultFlags } from '../flags/result.js';
import type { MinEvidenceFlags } from '../flags/rules.js';
import { refuseOverwritingInput } from '../output/overwriting.js';
import { listenTo } from '../output/result-files.js';
import { type RunFlags, scoring } from './run.js';
import { OUTPUT_FOLDER } from './triage/shared.js';

interface Flags extends RunFlags {
  readonly out?: string;
  readonly html?: string;
  readonly base?: string;
  readonly format: string;
}

const checking = withResultFlags<Flags>({
  ...scoring,
  name: 'report',
  summary: 'write an HTML report of a call, a suite or saved results',
  details: 'It scores a call or a suite as run does, or merges results files, and always writes the page.',
  examples: ['report --stereo call.wav', 'report results.json --out report.html'],
  configure(command) {
    command
      .argument('[results...]', 'results files, in place of a call or a suite')
      .option('--out <file>', `where to write it (default: ${OUTPUT_FOLDER}/report.html)`);
    scoring.configure(command);
  },
  run: (flags, paths) => (paths.length > 0 ? fromResults(flags, paths) : scoring.run(flags, paths)),
});

/** `run`, with the page always written. */
export const report: CommandDefinition<Flags> = {
  ...checking,
  formats: ['md', 'html'],
  async run({ out, ...flags }, paths) {
    if (flags.format === 'md') {
      if (out !== undefined)
        refuseOverwritingInput(out, [
          ...paths,
          flags.stereo,
          flags.mono,
          flags.rttm,
          flags.caller,
          flags.agent,
          flags.transcript,
          flags.trace,
          flags.base,
        ]);
      const outcome = await checking.run(flags, paths);
      if (out !== undefined) writeFile(out, `${outcome.markdown?.()}\n`);
      return outcome;
    }
    if (out !== undefined && flags.html !== undefined)
      throw new HotatoError('mode_conflict', '--out and --html both name the report. Leave one out.');
    const html = out ?? flags.html ?? join(OUTPUT_FOLDER, 'report.html');
    const { exitCode, text, json, reportPath = null } = await checking.run({ ...flags, html }, paths);
    // Here the page is the whole job, so a pass without one is no success.
    const code = reportPath === null && exitCode === 0 ? 2 : exitCode;
    return {
      exitCode: code,
      text: () => paragraphs(text(), listenTo(reportPath)),
      json: () => ({ ...json(), exit_code: code }),
    };
  },
};

function fromResults(flags: Flags & MinEvidenceFlags, paths: readonly string[]): CheckedOutcome {
  const { mono, stereo = mono, caller, agent, suite, scenarios, fail } = flags;
  if ((stereo ?? caller ?? agent ?? suite ?? scenarios) !== undefined || isLive(flags))
    throw new HotatoError('mode_conflict', 'Give either results files, or a call or suite to score, not both.');
  const other = paths.find((path) => !/\.json$/i.test(path));
  if (other !== undefined)
    throw new HotatoError('usage_error', `${other} is no results file. Name a recording with --stereo.`);
  const files = paths.map((path) => readResultsFile(path, { mustBeFresh: true }));
  const shards = files.flatMap((file) => file.shards);
  const missing = noticeMissingShards(shards);
  const gaps = missing.flatMap(({ reasons }) => reasons.map(({ text }) => oneLine(text)));
  const warnings = warnOfLoneShard(shards);
  const reviewed = review(
    { findings: mergeFindings([...files.flatMap((file) => file.findings), ...missing]) },
    {},
    { minEvidence: flags.minEvidence },
  );
  const { findings, status, counts } = reviewed;
  const exitCode = exitCodeFor(tally(findings), fail ? 'usual' : 'no-fail');
  const summary = { passed: counts.pass, failed: counts.fail, inconclusive: counts.inconclusive };
  return {
    exitCode,
    findings,
    name: paths.join(', '),
    shard: warnings.length > 0 ? shards[0] : undefined,
    text: () => paragraphs(describeReview(reviewed), ...gaps, ...listWarnings(warnings)),
    json: () => ({ ...HEADER, kind: 'report', status, summary, exit_code: exitCode }),
  };
}
