import { join } from 'node:path';
import { type ExitCode, exitCodeFor, HotatoError, type Status, tally } from '@hotato/base';
import { type Evidence, type Finding, toPlainName } from '../finding.js';
import { shortenKeys } from '../order.js';
import { listEntries, readSavedRun } from '../saved/files.js';
import { computeFigures, type Figures, type RunFigures } from './figures.js';
import { checkResponseGap, type Gate } from './gap-gate.js';

export interface TrendOptions {
  readonly order: 'name' | 'mtime';
  /** How many of the latest runs to keep. */
  readonly last?: number;
  /** A bound on the p95. */
  readonly maxResponseGap?: number;
}

export interface Recurring {
  readonly id: string;
  readonly runs: number;
  readonly failures: number;
  /** How often it went from pass to fail, or back. */
  readonly flips: number;
  readonly latest: Status;
}

export interface Trend {
  readonly root: string;
  /** Oldest first. */
  readonly runs: readonly RunFigures[];
  readonly overall: Figures;
  /** The checks that ever failed, most often first. */
  readonly recurring: readonly Recurring[];
  readonly evidence: readonly Evidence['kind'][];
  /** What is in the folder, and is no saved run. */
  readonly skipped: readonly string[];
  readonly gate?: Gate;
  readonly exitCode: ExitCode;
}

/** Each JSON file in `root` is a run, and so is each subfolder. */
export function readTrend(root: string, { order, last = Infinity, maxResponseGap }: TrendOptions): Trend {
  const entries = listEntries(root).map((name) => ({ name, ...readSavedRun(join(root, name)) }));
  if (order === 'mtime') entries.sort((one, other) => one.savedAt - other.savedAt);
  const saved = entries.filter(({ findings }) => findings.length > 0).slice(-last);
  if (saved.length === 0)
    throw new HotatoError(
      'missing_input',
      `${root} holds no saved runs. Save one with --results ${join(root, 'run-1.json')} on "run" or "contract verify".`,
    );
  const checks = saved.flatMap(({ findings }) => findings);
  const runs = saved.map(({ name, findings }) => ({ name, ...computeFigures(findings) }));
  const overall = computeFigures(checks);
  const gate = maxResponseGap === undefined ? undefined : checkResponseGap(runs, overall, maxResponseGap);
  return {
    root,
    runs,
    overall,
    recurring: findRecurring(saved.map(({ findings }) => findings)),
    evidence: [...new Set(checks.map(({ evidence }) => evidence.kind))],
    skipped: entries.filter(({ findings }) => findings.length === 0).map(({ name }) => name),
    gate,
    exitCode: gate ? exitCodeFor(tally([gate])) : overall.counts.inconclusive === checks.length ? 2 : 0,
  };
}

function findRecurring(runs: readonly (readonly Finding[])[]): Recurring[] {
  const found = new Map<string, Recurring & { readonly lastVerdict?: Status }>();
  const checks = runs.flatMap((run) =>
    shortenKeys(run).map((key, at) => ({ ...(run[at] as Finding), key: toPlainName(key) })),
  );
  for (const {
    key,
    subject: { id },
    status,
  } of checks) {
    const { runs = 0, failures = 0, flips = 0, lastVerdict } = found.get(key) ?? {};
    const verdict = status === 'inconclusive' ? lastVerdict : status;
    found.set(key, {
      id,
      runs: runs + 1,
      failures: failures + Number(status === 'fail'),
      flips: flips + Number(lastVerdict !== undefined && verdict !== lastVerdict),
      latest: status,
      lastVerdict: verdict,
    });
  }
  return [...found.values()]
    .filter(({ failures }) => failures > 0)
    .sort((one, other) => other.failures - one.failures)
    .map(({ lastVerdict: _lastVerdict, ...recurring }) => recurring);
}
