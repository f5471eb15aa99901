import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packageFile } from '@hotato/base';
import { requireRecording } from '@hotato/core';
import { inProcess, type TransportName } from '@hotato/live';
import { referenceAgent } from '@hotato/live/testing';
import { type BenchRow, limitRow, median, runNode } from './measure.js';
import { CALIBRATED, measureErrorMs, placeTimedCall, type SCRIPTS } from './timed-calls.js';

const toArguments = (program: string): string[] => [...process.execArgv, packageFile('packages/bench/src', program)];

/** It takes five minutes, since calls over a socket run in real time. */
export async function liveTiming(): Promise<BenchRow[]> {
  const agents = spawn(process.execPath, toArguments('serve-agents.mts'));
  try {
    const urls = JSON.parse(String(await once(agents.stdout, 'data')));
    const crowd = (work: string, name: TransportName, count: number, length: keyof typeof SCRIPTS): BenchRow[] => {
      const { stdout } = runNode([...toArguments('place-calls.mts'), name, urls[name], String(count), length]);
      const [errorMs, megabytes] = stdout.split(' ').map(Number) as [number, number];
      return [
        limitRow(`Timing error, ${work}`, errorMs, 'ms', 30),
        limitRow('Their peak memory', megabytes, 'MB', 500),
      ];
    };
    const listening = runNode([...toArguments('place-listening-calls.mts'), urls.twilio, '5']);
    return [
      ...crowd('100 Twilio calls at once', 'twilio', 100, 'short'),
      ...crowd('100 PCM calls at once', 'pcm', 100, 'short'),
      ...crowd('10 two-minute calls at once', 'twilio', 10, 'long'),
      limitRow('Timing error, 5 calls at once while it recognises', Number(listening.stdout), 'ms', 30),
      ...(await timeInProcess()),
    ];
  } finally {
    agents.kill();
  }
}

async function timeInProcess(): Promise<BenchRow[]> {
  const stepped = inProcess(referenceAgent(CALIBRATED));
  const speeds: number[] = [];
  for (let round = 0; round < 30; round++) {
    const start = performance.now();
    speeds.push((1000 * requireRecording(await placeTimedCall(stepped)).durationSec) / (performance.now() - start));
  }
  return [
    limitRow('Timing error in process', measureErrorMs(await placeTimedCall(stepped)), 'ms', 10),
    {
      work: 'Speed in process',
      measured: `${median(speeds).toFixed(0)} × real time`,
      target: '100 × or more',
      met: median(speeds) >= 100,
    },
  ];
}
