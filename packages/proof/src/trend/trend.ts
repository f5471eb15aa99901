import { join } from 'node:path';
import { HotatoError } from '@hotato/base';
import type { ExitCode } from '@hotato/core';
import type { Check, Evidence } from '@hotato/results';
import { entriesOf, readSavedRun } from '../saved/files.js';
import { EXIT_CODES } from '../verdict.js';
import { type Figures, figuresOf, type RunFigures } from './figures.js';
import { type Gate, gateOn } from './gap-gate.js';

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
  readonly latest: Check['status'];
}

export interface Trend {
  readonly root: string;
  /** Oldest first. */
  readonly runs: readonly RunFigures[];
  readonly overall: Figures;
  /** The checks that ever failed, most often first. */
  readonly recurring: readonly Recurring[];
  readonly evidence: readonly Evidence[];
  /** What is in the folder, and is no saved run. */
  readonly skipped: readonly string[];
  readonly gate?: Gate;
  readonly exitCode: ExitCode;
}

/** Each JSON file in `root` is a run, and so is each subfolder. */
export function readTrend(root: string, { order, last = Infinity, maxResponseGap }: TrendOptions): Trend {
  const entries = entriesOf(root).map((name) => ({ name, ...readSavedRun(join(root, name)) }));
  if (order === 'mtime') entries.sort((one, other) => one.savedAt - other.savedAt);
  const saved = entries.filter(({ trials }) => trials.length > 0).slice(-last);
  if (saved.length === 0)
    throw new HotatoError(
      'missing_input',
      `${root} holds no saved runs. Save one with --results ${join(root, 'run-1.json')} on "hotato run" or "hotato contract verify".`,
    );
  const checks = saved.flatMap(({ trials }) => trials);
  const runs = saved.map(({ name, trials }) => ({ name, ...figuresOf(trials) }));
  const overall = figuresOf(checks);
  const gate = maxResponseGap === undefined ? undefined : gateOn(runs, overall, maxResponseGap);
  return {
    root,
    runs,
    overall,
    recurring: recurringIn(checks),
    evidence: [...new Set(checks.map(({ evidence }) => evidence))],
    skipped: entries.filter(({ trials }) => trials.length === 0).map(({ name }) => name),
    gate,
    exitCode: gate ? EXIT_CODES[gate.status] : overall.counts.inconclusive === checks.length ? 2 : 0,
  };
}

function recurringIn(checks: readonly Check[]): Recurring[] {
  const found = new Map<string, Recurring & { readonly lastVerdict?: Check['status'] }>();
  for (const { key, id, status } of checks) {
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
