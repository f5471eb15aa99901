import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile, WAV_HEADER_BYTES, wavHeader } from '@hotato/core';
import { buildSuite, type LabelledCall, renderCall } from '@hotato/corpus';
import { CLI, compare, limitRow, median, type Row, ratioRow, runNode } from './measure.js';

const CLIP_SEC = 8;
const PROBES = packageFile('packages/bench/probes');

/** An hour of busy 16 kHz stereo: an interruption every 8 s, under hiss and echo. */
function writeCalls(folder: string): { hour: string; clip: string } {
  const line = { hissDb: -30, echo: { db: -20, delaySec: 0.2 } };
  const clips = buildSuite('barge-in').map(({ script }: LabelledCall) =>
    renderCall({ ...script, durationSec: CLIP_SEC, line }),
  );
  const [hour, clip] = [join(folder, 'hour.wav'), join(folder, 'clip.wav')];
  writeFileSync(clip, clips[0] as Buffer);
  writeFileSync(hour, wavHeader({ encoding: 'pcm16', sampleRate: 16_000, channels: 2 }, 3600 * 64_000));
  for (let at = 0; at < 3600 / CLIP_SEC; at++)
    appendFileSync(hour, (clips[at % clips.length] as Buffer).subarray(WAV_HEADER_BYTES));
  return { hour, clip };
}

export function audioSpeed(folder: string): Row[] {
  const { hour, clip } = writeCalls(folder);
  const run = (...args: string[]): string[] => [CLI, 'run', '--format', 'json', '--stereo', ...args];
  const long = compare({
    floor: [join(PROBES, 'read-and-hash.cjs'), hour],
    found: run(hour),
    given: run(hour, '--onset', '1802'),
  });
  const short = compare({ floor: ['-e', '0'], clip: run(clip) });

  const jest = [
    packageFile('node_modules/jest/bin/jest.js'),
    '--config',
    JSON.stringify({ rootDir: PROBES, testMatch: ['**/matcher.cjs'], transform: {} }),
  ];
  const timeOf = (args: string[]): number => median([0, 1, 2].map(() => Number(runNode(args, folder).stdout)));
  const [inJest, inNode] = [timeOf(jest), timeOf([join(PROBES, 'matcher.cjs')])];
  return [
    ratioRow('`run` on an hour, finding the moments', long.found.seconds, long.floor.seconds, 'read and hash', 2.5),
    ratioRow('`run` on an hour, with `--onset`', long.given.seconds, long.floor.seconds, 'read and hash', 2.5),
    limitRow('Peak memory of those two', Math.max(long.found.megabytes, long.given.megabytes), 'MB', 120),
    ratioRow('`run` on an 8 s clip', short.clip.seconds, short.floor.seconds, '`node -e 0`', 3),
    limitRow('`loadCall` and `toYield` on an 8 s clip in Jest, warm', 1000 * inJest, 'ms', 5),
    ratioRow('The same, against plain Node', inJest, inNode, 'plain Node', 1.5),
  ];
}
