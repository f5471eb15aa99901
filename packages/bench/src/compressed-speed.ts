import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@hotato/base';
import { writeBusyCall } from './calls.js';
import { CLI, compare, type Row, ratioRow } from './measure.js';

const ONLY_DECODE = packageFile('packages/bench/probes/only-decode.cjs');
const CALLS = 30;
const CALL_SEC = 128;
const ROUNDS = 5;

const FORMATS = [
  { name: 'MP3', extension: 'mp3', encoding: ['-c:a', 'libmp3lame', '-b:a', '64k'] },
  { name: 'Opus', extension: 'ogg', encoding: ['-c:a', 'libopus', '-b:a', '32k'] },
];

export function compressedSpeed(folder: string): Row[] {
  const sources = ['barge-in', 'barge-in-defects'].map((suite) =>
    writeBusyCall(join(folder, `${suite}.wav`), CALL_SEC, suite),
  );
  return FORMATS.map(({ name, extension, encoding }) => {
    const calls = join(folder, name);
    mkdirSync(calls);
    const paths = Array.from({ length: CALLS }, (_, index) => {
      const path = join(calls, `${index}.${extension}`);
      // A scan counts copies once, so each has a gain of its own.
      const input = ['-i', sources[index % sources.length] as string, '-af', `volume=${1 - index / 100}`];
      execFileSync('ffmpeg', ['-v', 'error', ...input, ...encoding, path]);
      return path;
    });
    const { floor, scan } = compare(
      { floor: [ONLY_DECODE, ...paths], scan: [CLI, 'scan', calls, '--out', join(folder, `${name}-output`)] },
      ROUNDS,
    );
    return ratioRow(`\`scan\` of ${CALLS} ${name} calls`, scan.seconds, floor.seconds, "ffmpeg's decoding", 1.5);
  });
}
