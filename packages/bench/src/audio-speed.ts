import { join } from 'node:path';
import { packageFile } from '@hotato/base';
import { CLIP_SEC, writeBusyCall } from './calls.js';
import { type BenchRow, CLI, limitRow, median, READ_AND_HASH, ratioRow, runNode, timeInTurn } from './measure.js';

const PROBES = packageFile('packages/bench/probes');
const SHORT_ROUNDS = 31;

export function audioSpeed(folder: string): BenchRow[] {
  const hour = writeBusyCall(join(folder, 'hour.wav'), 3600);
  const sixMinutes = writeBusyCall(join(folder, 'six-minutes.wav'), 360);
  const clip = writeBusyCall(join(folder, 'clip.wav'), CLIP_SEC);
  const run = (...args: string[]): string[] => [CLI, 'run', '--format', 'json', '--stereo', ...args];
  const long = timeInTurn({
    floor: [READ_AND_HASH, hour],
    tenth: run(sixMinutes),
    found: run(hour),
    given: run(hour, '--onset', '1802'),
  });
  const cold = ['--require', join(PROBES, 'no-compile-cache.cjs'), ...run(clip)];
  const short = timeInTurn({ floor: ['-e', '0'], clip: run(clip), cold }, SHORT_ROUNDS);

  const jest = [
    packageFile('node_modules/jest/bin/jest.js'),
    '--config',
    JSON.stringify({ rootDir: PROBES, testMatch: ['**/matcher.cjs'], transform: {} }),
  ];
  const timeProbe = (args: string[]): number => median([0, 1, 2].map(() => Number(runNode(args, folder).stdout)));
  const [inJest, inNode] = [timeProbe(jest), timeProbe([join(PROBES, 'matcher.cjs')])];
  return [
    ratioRow('`run` on an hour, finding the moments', long.found.seconds, long.floor.seconds, 'read and hash', 1.8),
    ratioRow('`run` on an hour, with `--onset`', long.given.seconds, long.floor.seconds, 'read and hash', 1.8),
    limitRow('Peak memory of those two', Math.max(long.found.megabytes, long.given.megabytes), 'MB', 120),
    ratioRow('Ten times the length', long.found.seconds, long.tenth.seconds, 'six minutes', 10),
    ratioRow('`run` on an 8 s clip', short.clip.seconds, short.floor.seconds, '`node -e 0`', 2.5),
    {
      ...ratioRow(
        'The same, with no compiled code kept',
        short.cold.seconds,
        short.floor.seconds,
        '`node -e 0`',
        Infinity,
      ),
      target: '',
    },
    limitRow('`loadCall` and `toYield` on an 8 s clip in Jest, warm', 1000 * inJest, 'ms', 5),
    ratioRow('The same, against plain Node', inJest, inNode, 'plain Node', 1.5),
  ];
}
