import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { HotatoError, paragraphs, withFile, writeFile } from '@hotato/base';
import { type CheckOptions, type Page, pageOfChecks, SIGNATURE } from '@hotato/page';
import {
  brokenCheck,
  type Check,
  type Comparison,
  compareChecks,
  describeComparison,
  MAX_BYTES,
  readResults,
  renderJunit,
  renderMarkdown,
  writeResults,
} from '@hotato/results';
import type { Command, OptionValues } from 'commander';
import type { CommandDefinition, Outcome } from '../command.js';
import { refuseOverwritingInput } from '../output/overwriting.js';
import { savePage } from '../output/save-page.js';
import { flagOf } from './option.js';

export interface Report {
  /** What JUnit calls the suite. */
  readonly name: string;
  readonly checks: readonly Check[];
  /** Files that were read, beside those named on the command line and in the checks. */
  readonly inputs?: readonly (string | undefined)[];
  /** Without it, the page shows the checks with no audio. */
  readonly page?: (options: CheckOptions) => Page;
}

interface Compared extends Report, CheckOptions {
  readonly comparison?: Comparison;
}

export interface CheckingCommand<Flags extends OptionValues> extends CommandDefinition<Flags> {
  run(flags: Flags, args: readonly string[]): CheckedOutcome | Promise<CheckedOutcome>;
}

export interface CheckedOutcome extends Outcome {
  /** Built only if a flag asks for it. */
  readonly report: () => Report;
}

interface Output {
  readonly help: string;
  write(path: string, report: Compared): unknown;
  /** Whether a file with this content can take the report of a command that broke off, whose inputs are unknown. */
  mayReplace(content: string): boolean;
}

const OUTPUTS: Readonly<Record<string, Output>> = {
  html: {
    help: 'write a report that you can hear, as one HTML file',
    write: (path, report) => savePage(path, () => pageOf(report)),
    mayReplace: (content) => content.includes(SIGNATURE),
  },
  results: {
    help: 'write a results file, for the GitHub Action',
    write: (path, { checks }) => writeResults(path, checks),
    mayReplace: (content) => content.includes('"hotato.results"'),
  },
  junit: {
    help: 'write JUnit XML',
    write: (path, { name, checks }) => writeFile(path, renderJunit(name, checks)),
    mayReplace: (content) => content.includes('<testsuites '),
  },
  stepSummary: {
    help: 'append Markdown, as to $GITHUB_STEP_SUMMARY',
    write: appendSummary,
    mayReplace: () => true,
  },
  prComment: {
    help: 'write Markdown that fits a pull request comment',
    write: (path, report) => writeFile(path, renderMarkdown({ ...report, maxBytes: MAX_BYTES.comment })),
    mayReplace: (content) => /^## \S+ hotato /.test(content),
  },
};

type Asked = Output & { readonly key: string; readonly path: string };

/** Gives a command the flags that write its verdicts to files, and compare them with a base. */
export function withResultFlags<Flags extends OptionValues>(command: CheckingCommand<Flags>): CommandDefinition<Flags> {
  return {
    ...command,
    formats: ['md'],
    configure(parser: Command) {
      command.configure(parser);
      for (const [key, { help }] of Object.entries(OUTPUTS)) parser.option(`${flagOf(key)} <file>`, help);
      parser.option('--base <file>', 'show what changed since this results file');
    },
    onBadUsage: (args) => reportBreak(askedInRaw(args), command.name),
    async run(flags, args) {
      const asked = askedFor(flags, args);
      if (asked.length === 0 && flags.base === undefined && flags.format !== 'md') return command.run(flags, args);
      const { outcome, report } = await runAndCompare(command, flags, args).catch((error: unknown) => {
        reportBreak(asked, command.name);
        throw error;
      });
      const inputs = [...(report.inputs ?? []), ...report.checks.map(({ file }) => file)];
      for (const { path } of asked) refuseOverwritingInput(path, inputs);
      const written = new Map(asked.map(({ key, write, path }) => [key, write(path, report)]));
      const reportPath = written.get('html') as Outcome['reportPath'];
      const changes = report.comparison && `Against the base: ${describeComparison(report.comparison)}.`;
      return {
        ...outcome,
        reportPath,
        json: () => ({ ...outcome.json(), report_path: reportPath }),
        text: () => paragraphs(outcome.text(), changes),
        markdown: () => renderMarkdown({ ...report, maxBytes: Infinity }).trimEnd(),
      };
    },
  };
}

async function runAndCompare<Flags extends OptionValues>(
  command: CheckingCommand<Flags>,
  flags: Flags,
  args: readonly string[],
): Promise<{ outcome: Outcome; report: Compared }> {
  // First, so that no live call is spent on a run whose base cannot be read.
  const base = flags.base === undefined ? undefined : readResults([flags.base]);
  const outcome = await command.run(flags, args);
  const report = outcome.report();
  return { outcome, report: { ...report, base, comparison: base && compareChecks(report.checks, base) } };
}

const pageOf = ({ name, checks, base, page }: Compared): Page =>
  page?.({ base }) ?? pageOfChecks(checks, { kind: 'Results', subject: name, base });

function askedFor(flags: OptionValues, args: readonly string[]): Asked[] {
  const asked = Object.entries(OUTPUTS)
    .map(([key, output]): Asked => ({ ...output, key, path: flags[key] }))
    .filter(({ path }) => path !== undefined);
  const named = Object.entries(flags).flatMap(([key, value]) =>
    key in OUTPUTS || typeof value !== 'string' ? [] : value,
  );
  for (const { key, path } of asked) {
    if (path === '') throw new HotatoError('usage_error', `${flagOf(key)} was given an empty name. Name a file.`);
    const twin = asked.find((other) => other.key !== key && resolve(other.path) === resolve(path));
    if (twin)
      throw new HotatoError(
        'usage_error',
        `${flagOf(key)} and ${flagOf(twin.key)} both name ${path}. Give each its own file.`,
      );
    refuseOverwritingInput(path, [...args, ...named]);
  }
  return asked;
}

/** The parser stops at the first fault, so these flags are read again. A file that is also named elsewhere may be an input. */
function askedInRaw(args: readonly string[]): Asked[] {
  const words = args.flatMap((arg) => (arg.startsWith('--') ? arg.split(/=(.*)/s, 2) : arg));
  return Object.entries(OUTPUTS).flatMap(([key, output]) => {
    const path = words.includes(flagOf(key)) ? words[words.indexOf(flagOf(key)) + 1] : undefined;
    if (!path || path.startsWith('-')) return [];
    return words.filter((word) => resolve(word) === resolve(path)).length > 1 ? [] : { ...output, key, path };
  });
}

/** An earlier run's file, or a shard's missing one, would let a later step pass. The error may quote an input, so it stays in the log. */
function reportBreak(asked: readonly Asked[], commandName: string): void {
  const name = `hotato ${commandName}`;
  const checks = [brokenCheck(name, 'The command stopped with an error, and checked nothing. See its output.')];
  for (const { path, write, mayReplace } of asked) {
    try {
      if (!existsSync(path) || (statSync(path).isFile() && mayReplace(readFileSync(path, 'utf8'))))
        write(path, { name, checks });
    } catch {
      // The command's own error is the one to show.
    }
  }
}

function appendSummary(path: string, report: Compared): void {
  withFile('write', path, () => {
    const used = existsSync(path) ? statSync(path).size : 0;
    const gap = used > 0 ? '\n\n' : '';
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, gap + renderMarkdown({ ...report, maxBytes: MAX_BYTES.stepSummary - used - gap.length }));
  });
}
