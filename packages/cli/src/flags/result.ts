import { resolve } from 'node:path';
import { fingerprint, HotatoError, isInside, paragraphs } from '@hotato/base';
import { exitCodeAtTier, type Finding, requireTier, type Tier } from '@hotato/findings';
import { readBase, review, type SavedBase } from '@hotato/findings/compare';
import { renderTiers, toTierJson } from '@hotato/report';
import { renderComparison, renderMarkdown } from '@hotato/report/review';
import type { SuitePart } from '@hotato/workspace';
import type { Command, OptionValues } from 'commander';
import type { CommandDefinition, Outcome } from '../command.js';
import { isAlsoInput, refuseEmptyName, refuseOverwritingInput } from '../output/overwriting.js';
import { type Asked, RESULT_FILES, savePage, type Titled, toPage, writeNoVerdict } from '../output/result-files.js';
import { toFlag } from './option.js';
import { addReleaseFlags, checkReleaseFlags, type OpenRun, openRun, RELEASE_KEYS, withRecorded } from './release.js';
import { addMinEvidenceFlag, type MinEvidenceFlags } from './rules.js';
import { withTrustedKeysFlag } from './signing.js';

export interface CheckingCommand<Flags extends OptionValues> extends CommandDefinition<Flags> {
  /** It passes its findings through `requireTier` before it shows them. */
  run(flags: Flags & MinEvidenceFlags, args: readonly string[]): CheckedOutcome | Promise<CheckedOutcome>;
  /** For a command that has a flag of its own for the agent's name. */
  nameAgent?(flags: Flags): string | undefined;
  /** Gives it `--trusted-keys`. */
  readonly verifiesContracts?: boolean;
}

export interface CheckedOutcome extends Outcome, Omit<Titled, 'review'> {
  readonly findings: readonly Finding[];
  /** Set for a suite, which a release knows by its id. */
  readonly suite?: { readonly name: string; readonly isRequired: boolean };
  /** For a command that runs suites beside other checks. */
  readonly requiredSuites?: readonly SuitePart[];
  /** Files that were read, beside those named on the command line and in the findings. */
  readonly inputs?: readonly (string | undefined)[];
}

/** A file in one of these would be read as an input, or be in the way, if it were written before the run. */
const FOLDER_FLAGS = ['out', 'saved', 'before', 'after', 'scenarios'];

// The error may quote an input, so it stays in the log.
const STOPPED = 'The command stopped with an error, and checked nothing. See its output.';
const UNFINISHED = 'The command did not finish, and checked nothing. See its output.';

/** Gives a command the flags that write its findings to files or to a release, and compare them with a base. */
export function withResultFlags<Flags extends OptionValues>(given: CheckingCommand<Flags>): CommandDefinition<Flags> {
  const command = given.verifiesContracts ? withTrustedKeysFlag(given) : given;
  const title = `hotato ${command.name}`;
  return {
    ...command,
    formats: ['md'],
    configure(parser: Command) {
      command.configure(parser);
      parser.optionsGroup('Result flags:');
      for (const [key, { help }] of Object.entries(RESULT_FILES)) parser.option(`${toFlag(key)} <file>`, help);
      addReleaseFlags(
        addMinEvidenceFlag(parser).option('--base <file>', 'an earlier results file, to show what has changed since'),
      );
    },
    onBadUsage: (args) => writeNoVerdict(findAskedInRaw(args), title, STOPPED),
    async run(flags, args) {
      const check = async (): Promise<CheckedOutcome> => withTier(await command.run(flags, args), flags.minEvidence);
      const asked = Object.entries(RESULT_FILES).flatMap(([key, file]) =>
        flags[key] === undefined ? [] : { ...file, key, path: flags[key] as string },
      );
      const isPlain =
        flags.base === undefined &&
        flags.format !== 'md' &&
        RELEASE_KEYS.every((key) => typeof flags[key] !== 'string');
      if (asked.length === 0 && isPlain) return check();

      const listValues = (keys: readonly string[]): string[] =>
        keys.flatMap((key) => flags[key]).filter((value) => typeof value === 'string');
      const own = Object.keys(flags).filter(
        (key) => !(key in RESULT_FILES) && !RELEASE_KEYS.some((each) => each === key),
      );
      const named = [...args, ...listValues(own)];
      const spare = asked.filter(({ path }) => path !== '' && !isAlsoInput(path, named));
      const folders = listValues(FOLDER_FLAGS);
      // If the process is killed, this is what it leaves.
      writeNoVerdict(
        spare.filter(({ path, isOwn }) => isOwn && !folders.some((folder) => isInside(folder, path))),
        title,
        UNFINISHED,
      );
      let recording: OpenRun | undefined;
      let outcome: CheckedOutcome;
      try {
        checkReleaseFlags(flags);
        if (flags.release !== undefined) {
          const asking = own.filter((key) => key !== 'format' && key !== 'base').map((key) => [key, flags[key]]);
          recording = await openRun(
            { ...flags, agentName: flags.agentName ?? command.nameAgent?.(flags) },
            flags.release,
            {
              name: [command.name, ...args].join(' '),
              command: fingerprint([title, process.cwd(), args, Object.fromEntries(asking)]),
            },
          );
        }
        refuseClashes(asked, named);
        // First, so that no live call is spent on a run whose base cannot be read.
        const base = flags.base === undefined ? undefined : readBase(flags.base);
        outcome = saveOutcome(await check(), asked, base, flags.minEvidence);
      } catch (error) {
        writeNoVerdict(spare, title, STOPPED);
        throw error;
      }
      // The files come first, so that they can be recorded later if this fails.
      const { findings, name, page, suite = { name: `${command.name} ${page?.subject ?? name}` } } = outcome;
      if (!recording) return outcome;
      return withRecorded(outcome, recording, await recording.finish({ findings }, suite, outcome.requiredSuites));
    },
  };
}

/** Shows the tier, and lets no policy of a command's own turn evidence that is too weak into a success. */
function withTier(outcome: CheckedOutcome, wanted: Tier | undefined): CheckedOutcome {
  const findings = requireTier(outcome.findings, wanted);
  const exitCode = exitCodeAtTier(outcome.exitCode, findings, wanted);
  return {
    ...{ ...outcome, findings, exitCode },
    text: () => paragraphs(outcome.text(), renderTiers(findings, wanted)),
    json: () => ({ ...outcome.json(), ...toTierJson(findings), exit_code: exitCode }),
  };
}

function saveOutcome(
  outcome: CheckedOutcome,
  asked: readonly Asked[],
  base: SavedBase | undefined,
  minEvidence: Tier | undefined,
): CheckedOutcome {
  const { findings, inputs = [] } = outcome;
  const titled = { ...outcome, review: review({ findings }, { findings: base?.(findings) }, { minEvidence }) };
  for (const { path } of asked)
    refuseOverwritingInput(path, [...inputs, ...findings.map(({ subject }) => subject.file)]);
  for (const { key, path, write } of asked) if (key !== 'html') write(path, titled);
  const page = asked.find(({ key }) => key === 'html');
  const reportPath = page && savePage(page.path, () => toPage(titled));
  return {
    ...outcome,
    reportPath,
    json: () => ({ ...outcome.json(), report_path: reportPath }),
    text: () => paragraphs(outcome.text(), base && renderComparison(titled.review.comparison)),
    markdown: () => renderMarkdown(titled.review, { maxBytes: Infinity }).trimEnd(),
  };
}

function refuseClashes(asked: readonly Asked[], inputs: readonly string[]): void {
  for (const { key, path } of asked) {
    refuseEmptyName(toFlag(key), path);
    const twin = asked.find((other) => other.key !== key && resolve(other.path) === resolve(path));
    if (twin)
      throw new HotatoError(
        'usage_error',
        `${toFlag(key)} and ${toFlag(twin.key)} both name ${path}. Give each its own file.`,
      );
    refuseOverwritingInput(path, inputs);
  }
}

/** The parser stops at the first fault, so these flags are read again. A file that is also named elsewhere may be an input. */
function findAskedInRaw(args: readonly string[]): Asked[] {
  const words = args.flatMap((arg) => (arg.startsWith('--') ? arg.split(/=(.*)/s, 2) : arg));
  return Object.entries(RESULT_FILES).flatMap(([key, file]) => {
    const path = words.includes(toFlag(key)) ? words[words.indexOf(toFlag(key)) + 1] : undefined;
    if (!path || path.startsWith('-')) return [];
    return words.filter((word) => resolve(word) === resolve(path)).length > 1 ? [] : { ...file, key, path };
  });
}
