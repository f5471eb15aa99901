import { randomUUID } from 'node:crypto';
import { counted, HotatoError, oneLine, paragraphs, shellWord, tally } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Report } from '@hotato/findings';
import type { RecordedRunJson } from '@hotato/schema';
import {
  describeRunCounts,
  type RecordedRun,
  type RunSetting,
  recordRuns,
  type SuitePart,
  startRun,
  toStoreFlags,
  withStore,
} from '@hotato/workspace';
import type { Command } from 'commander';
import type { Outcome } from '../command.js';
import { toHotatoError } from '../command.js';
import { toFlag } from './option.js';
import { addStoreFlags, type StoreFlags, storeFrom } from './store.js';

/** The flags that record a run under a release. */
export interface ReleaseFlags extends Omit<StoreFlags, 'registry'> {
  readonly release?: string;
  readonly agentName?: string;
  /** `suite run` has `--no-registry` too, which makes it true or false. */
  readonly registry?: string | boolean;
}

export const RELEASE_KEYS = ['release', 'agentName', 'home', 'registry', 'workspace', 'database'] as const;

export const addReleaseFlags = (command: Command): Command =>
  addStoreFlags(
    command
      .option('--release <id>', 'record the run in the workspace, under this release')
      .option('--agent-name <name>', 'with --release, the name of the agent (default: "default")'),
  );

export function checkReleaseFlags(flags: ReleaseFlags): void {
  if (flags.release !== undefined && flags.registry === false)
    throw new HotatoError('mode_conflict', '--release records the run, and --no-registry asks not to. Leave one out.');
  const idle = RELEASE_KEYS.find((key) => typeof flags[key] === 'string');
  if (flags.release === undefined && idle)
    throw new HotatoError('usage_error', `${toFlag(idle)} is for recording a run. Add --release ID, or leave it out.`);
}

/** A run that counts against its release until it is finished. */
export interface OpenRun {
  readonly runId: number;
  finish(report: Report, setting: RunSetting, suites?: readonly SuitePart[]): Promise<RecordedRun[]>;
  describe(runs: readonly RecordedRun[]): string;
}

/** The store is closed while the checks run, since they may outlast a connection. */
export async function openRun(flags: ReleaseFlags, release: string, begun: RunSetting): Promise<OpenRun> {
  const settings = storeFrom({ ...flags, registry: typeof flags.registry === 'string' ? flags.registry : undefined });
  const about = { id: randomUUID(), startedAt: new Date().toISOString(), agent: { name: flags.agentName, release } };
  return {
    runId: await withStore({ ...settings, create: 'unless-misspelt' }, (store) => startRun(store, about, begun)),
    finish: (report, setting, suites) =>
      withStore(settings, (store) =>
        recordRuns(store, { ...report, ...about }, { ...begun, ...setting }, suites),
      ).catch((thrown) => {
        const { code, message } = toHotatoError(thrown);
        const result = describeRunCounts(tally(report.findings).counts);
        throw new HotatoError(code, `The checks (${result}) could not be recorded under ${release}. ${message}`);
      }),
    describe: (runs) => runs.flatMap((run) => describeRecorded(run, toStoreFlags(settings))).join('\n'),
  };
}

const describeRecorded = (
  { runId, agent, release, checks, overruled, breaks }: RecordedRun,
  storeFlags: string,
): string[] =>
  [
    oneLine(
      `Recorded ${counted(checks, 'check')} as run ${runId}, under the release ${release} of the agent "${agent}".`,
    ),
    breaks.length > 0 &&
      oneLine(`That run is not complete, so the release has no verdict until it is discarded. ${breaks[0]}`),
    overruled > 0 &&
      `${counted(overruled, 'check')} passed here and not in another run of this release, and the worse result stands. See its runs: ${hotatoCommand(`release show ${shellWord(release)} --agent ${shellWord(agent)}${storeFlags}`)}`,
  ].flatMap((line) => line || []);

/** Where a command makes several runs, this has the first one's number and the sums of all. */
export function toRecordedJson(runs: readonly RecordedRun[]): RecordedRunJson {
  const { runId, agent, release } = runs[0] as RecordedRun;
  const sum = (key: 'checks' | 'overruled'): number => runs.reduce((total, run) => total + run[key], 0);
  return {
    run_id: runId,
    release_id: release,
    agent_id: agent,
    checks: sum('checks'),
    overruled: sum('overruled'),
    complete: runs.every(({ breaks }) => breaks.length === 0),
  };
}

export const withRecorded = (outcome: Outcome, recording: OpenRun, runs: readonly RecordedRun[]): Outcome => ({
  ...outcome,
  text: () => paragraphs(outcome.text(), recording.describe(runs)),
  json: () => ({ ...outcome.json(), recorded: toRecordedJson(runs) }),
});
