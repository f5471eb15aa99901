import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { variedClips, writeBusyCall } from './calls.js';
import { type BenchRow, CLI, limitRow, peakMegabytes, READ_AND_HASH, ratioRow, timeInTurn } from './measure.js';

export function triageSpeed(folder: string): BenchRow[] {
  const hour = writeBusyCall(join(folder, 'bad-hour.wav'), 3600, 'barge-in-defects');
  const out = ['--out', join(folder, 'output')];
  const { floor, autopsy } = timeInTurn({ floor: [READ_AND_HASH, hour], autopsy: [CLI, 'autopsy', hour, ...out] });
  const [few, many] = [100, 1000].map((count) => {
    const calls = join(folder, `${count}-calls`);
    mkdirSync(calls);
    for (const { id, wav } of variedClips(count)) writeFileSync(join(calls, `${id}.wav`), wav);
    return peakMegabytes([CLI, 'scan', calls, ...out]);
  }) as [number, number];
  return [
    ratioRow('`autopsy` of an hour of faults, with its report', autopsy.seconds, floor.seconds, 'read and hash', 3),
    limitRow('Its peak memory', autopsy.megabytes, 'MB', 150),
    limitRow(
      `Peak memory of \`scan\` on 1,000 calls (on 100: ${few.toFixed(0)} MB)`,
      many,
      'MB',
      Math.round(1.25 * few),
    ),
  ];
}
