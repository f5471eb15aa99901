import { measureStopErrorsMs } from '@hotato/live/testing';
import { type BenchRow, limitRow } from './measure.js';

const CALLS = 20;

export async function transportTiming(): Promise<BenchRow[]> {
  // Every peer is on loopback, so nothing is billed.
  process.env.HOTATO_DRIVE_OPT_IN = '1';
  return Object.entries(await measureStopErrorsMs(CALLS)).map(([name, errors]) =>
    limitRow(`Worst error in ${CALLS} stops, ${name}`, Math.max(...errors.map(Math.abs)), 'ms', 30),
  );
}
