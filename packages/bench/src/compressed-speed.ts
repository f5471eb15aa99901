import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@hotato/base';
import { globSync } from 'tinyglobby';
import { writeBusyCall } from './calls.js';
import { type BenchRow, CLI, ratioRow, timeInTurn } from './measure.js';

const ONLY_DECODE = packageFile('packages/bench/probes/only-decode.cjs');
const CALLS = 30;
const CALL_SEC = 128;
const ROUNDS = 5;

const MP3 = ['-c:a', 'libmp3lame', '-b:a', '64k'];
const OPUS = ['-c:a', 'libopus', '-b:a', '32k'];

/** `data` is the folder of real recordings, if there is one. */
export function compressedSpeed(folder: string, data?: string): BenchRow[] {
  const busy = ['barge-in', 'barge-in-defects'].map((suite) =>
    writeBusyCall(join(folder, `${suite}.wav`), CALL_SEC, suite),
  );
  const real = data === undefined ? [] : globSync('agent-calls/*.mp3', { cwd: data, absolute: true }).sort();
  return [
    ...(real.length > 0 ? [timeScan(folder, 'real MP3', real, 'mp3', ['-c', 'copy'])] : []),
    timeScan(folder, 'busy MP3', busy, 'mp3', MP3),
    timeScan(folder, 'busy Opus', busy, 'ogg', OPUS),
  ];
}

function timeScan(folder: string, name: string, sources: string[], extension: string, encoding: string[]): BenchRow {
  const calls = join(folder, name);
  mkdirSync(calls);
  const encoded = sources.map((source, index) => {
    const path = join(folder, `${name} ${index}.${extension}`);
    execFileSync('ffmpeg', ['-v', 'error', '-i', source, ...encoding, path]);
    return path;
  });
  const paths = Array.from({ length: CALLS }, (_, index) => {
    const path = join(calls, `${index}.${extension}`);
    // A scan counts the same bytes once, so each copy has a title of its own.
    const copy = ['-i', encoded[index % encoded.length] as string, '-c', 'copy', '-metadata', `title=${index}`];
    execFileSync('ffmpeg', ['-v', 'error', ...copy, path]);
    return path;
  });
  const { floor, scan } = timeInTurn(
    { floor: [ONLY_DECODE, ...paths], scan: [CLI, 'scan', calls, '--out', `${calls} output`] },
    ROUNDS,
  );
  return ratioRow(`\`scan\` of ${CALLS} ${name} calls`, scan.seconds, floor.seconds, "ffmpeg's decoding", 1.5);
}
