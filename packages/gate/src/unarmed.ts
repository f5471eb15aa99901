import { readFileSync } from 'node:fs';
import { HotatoError } from '@hotato/base';
import { ARMED_BY } from './arm.js';
import { readRequest } from './request.js';

/** Called from a test's setup. Fails the tests when a suite was asked for and nothing is set up to run it. */
export function refuseUnarmedGate(explainArming: () => string): void {
  const runners = [process.pid, process.ppid];
  if (runners.map(String).includes(process.env[ARMED_BY] ?? '')) return;
  if (!readRequest([...process.argv, ...runners.flatMap(readArguments)], process.env)) return;
  throw new HotatoError(
    'usage_error',
    `The hotato suite gate was asked for, but nothing is set up to run it. ${explainArming()}`,
  );
}

/** A worker is not told its runner's flags. Linux shows them. */
function readArguments(pid: number): string[] {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  } catch {
    return [];
  }
}
