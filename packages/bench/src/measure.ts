import { spawnSync } from 'node:child_process';
import { packageFile, percentile } from '@hotato/base';

export interface BenchRow {
  readonly work: string;
  readonly measured: string;
  readonly target: string;
  readonly met: boolean;
}

export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

export const CLI = packageFile('dist/lib/cli/bin.js');
export const READ_AND_HASH = packageFile('packages/bench/probes/read-and-hash.cjs');
const ROUNDS = 9;
export const REPORT_MEMORY = packageFile('packages/bench/probes/report-memory.cjs');

/** Both of these slow every start of Node. */
const { NODE_EXTRA_CA_CERTS: _certificates, NODE_OPTIONS: _options, ...rest } = process.env;
export const ENV: NodeJS.ProcessEnv = rest;

export const median = (values: readonly number[]): number => percentile(values, 50) as number;

export function runNode(args: readonly string[], cwd?: string): { stdout: string; stderr: string; seconds: number } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: ENV,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && (status !== 1 || stdout === ''))
    throw new Error(`node ${args.join(' ')} exited ${status}: ${stdout}${stderr}`);
  return { stdout, stderr, seconds };
}

export const peakMegabytes = (args: readonly string[]): number =>
  Number(runNode(['--require', REPORT_MEMORY, ...args]).stderr) / 1e6;

/** Times whole processes in turn, so that a change in the machine's load reaches all of them alike. */
export function timeInTurn<Name extends string>(
  commands: Readonly<Record<Name, readonly string[]>>,
  times: number = ROUNDS,
): Record<Name, Cost> {
  const entries = Object.entries<readonly string[]>(commands);
  const memory = entries.map(([, args]) => peakMegabytes(args));
  const rounds = Array.from({ length: times }, () => entries.map(([, args]) => runNode(args).seconds));
  const costs = entries.map(([name], at) => [
    name,
    { seconds: median(rounds.map((round) => round[at] as number)), megabytes: memory[at] },
  ]);
  return Object.fromEntries(costs) as Record<Name, Cost>;
}

export function ratioRow(work: string, seconds: number, floorSeconds: number, floor: string, limit: number): BenchRow {
  const ratio = seconds / floorSeconds;
  const milliseconds = (value: number): string => `${(1000 * value).toFixed(value < 0.01 ? 2 : 0)} ms`;
  return {
    work,
    measured: `${ratio.toFixed(2)} × ${floor} (${milliseconds(seconds)} against ${milliseconds(floorSeconds)})`,
    target: `${limit} ×`,
    met: ratio <= limit,
  };
}

export function limitRow(work: string, value: number, unit: string, limit: number): BenchRow {
  return { work, measured: `${value.toPrecision(3)} ${unit}`, target: `${limit} ${unit}`, met: value <= limit };
}

export function shareRow(
  work: string,
  hits: readonly boolean[],
  bound: 'at least' | 'at most',
  percent: number,
): BenchRow {
  const count = hits.filter(Boolean).length;
  const share = (100 * count) / hits.length;
  return {
    work,
    measured: `${count} of ${hits.length}`,
    target: `${bound} ${percent} %`,
    met: bound === 'at least' ? share >= percent : share <= percent,
  };
}
