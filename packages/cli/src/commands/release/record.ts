import { HotatoError, portablePath } from '@hotato/base';
import { noticeMissingShards, readSavedPart, type SavedFindings } from '@hotato/findings/compare';
import { type CommandDefinition, toHotatoError, toOutcome } from '../../command.js';
import { addReleaseFlags, openRun, type ReleaseFlags, toRecordedJson } from '../../flags/release.js';

interface Flags extends ReleaseFlags {
  readonly name?: string;
  readonly required?: boolean;
}

export const releaseRecord: CommandDefinition<Flags> = {
  name: 'release record',
  summary: "record results files, such as a reporter's, as one run of a release",
  exitCodes: { 0: 'it was recorded, whatever its verdicts', 2: 'bad input, or it could not be recorded' },
  schema: 'release-record.schema.json',
  configure(command) {
    command
      .argument('<results...>', 'results files, or folders of shards')
      .option('--name <name>', 'what to call the run (default: its first path)')
      .option('--required', 'make it a suite that must pass, in this release and the next');
    addReleaseFlags(command);
  },
  async run(flags, paths) {
    const { release, name = portablePath(paths[0] ?? ''), required: isRequired } = flags;
    if (release === undefined)
      throw new HotatoError('missing_input', 'Say which release these results are of, with --release ID.');
    // No later command replaces this run if it stops, since each shard's machine may give the same command line.
    const recording = await openRun(flags, release, { name, isRequired });
    const parts = paths.map((path) => readPart(path, recording.runId));
    const missing = noticeMissingShards(parts.flatMap(({ shards }) => shards));
    const findings = [...parts.flatMap((part) => part.findings), ...missing];
    const recorded = await recording.finish({ findings }, { name });
    return toOutcome({ kind: 'release-record', recorded: toRecordedJson(recorded) }, recording.describe(recorded));
  },
};

function readPart(path: string, runId: number): SavedFindings {
  try {
    const part = readSavedPart(path, { mustBeFresh: true });
    if (part.findings.length + part.shards.length > 0) return part;
    throw new HotatoError(
      'missing_input',
      `${path} is no saved run. Save one with --results FILE, or with a reporter.`,
    );
  } catch (thrown) {
    const { code, message } = toHotatoError(thrown);
    throw new HotatoError(
      code,
      `${message} This stays in the release as run ${runId}, which is not complete, until you discard it.`,
    );
  }
}
