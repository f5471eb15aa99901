import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packageFile } from '@hotato/base';
import { type Call, encodeWav, recordingOf, scoreCall, scoreResponses } from '@hotato/core';
import { VOICE_RATE } from '@hotato/corpus';
import {
  callAgent,
  inProcess,
  interrupt,
  pause,
  pcmSocket,
  type Step,
  say,
  type Transport,
  twilioStream,
} from '@hotato/live';
import { buzz, referenceAgent } from '@hotato/live/testing';
import { CALIBRATED } from './calibrated.js';
import { limitRow, median, type Row } from './measure.js';

const AT_ONCE = 20;
const SOUND = encodeWav([buzz(1.5)], VOICE_RATE);
const EXCHANGE: readonly Step[] = [say(SOUND), interrupt(SOUND, { after: 1.2 })];

const place = (transport: Transport, script = EXCHANGE): Promise<Call> =>
  callAgent(transport, { script, timeout: 300 });

/** The worst error in a time to yield or a response gap, in milliseconds. A call with no verdict has no bound. */
function errorMs(call: Call): number {
  const [score, responses] = [
    scoreCall(call, { expect: 'yield' }),
    scoreResponses(call, { withinSec: 5, percentile: 100 }),
  ];
  if (score.status === 'not-scorable' || responses.status === 'not-scorable') return Infinity;
  const errors = [
    ...score.moments.map(({ secondsToYield }) => (secondsToYield ?? Infinity) - CALIBRATED.stopAfter),
    ...responses.waits.map(({ waitedSec }) => waitedSec - CALIBRATED.answerAfter),
  ];
  return Math.round(1000 * Math.max(...errors.map(Math.abs)));
}

/** It takes three minutes, since calls over a socket run in real time. */
export async function liveTiming(): Promise<Row[]> {
  const agents = spawn(process.execPath, [...process.execArgv, packageFile('packages/bench/src/serve-agents.mts')]);
  try {
    const { twilio, pcm } = JSON.parse(String(await once(agents.stdout, 'data')));
    const sockets = [twilioStream(twilio), pcmSocket(pcm)];
    const worst = async (calls: Promise<Call>[]): Promise<number> =>
      Math.max(...(await Promise.all(calls)).map(errorMs));
    const alone = await worst(sockets.map((transport) => place(transport)));
    const late = await worst([place(twilioStream(twilio), [...EXCHANGE, pause(120), ...EXCHANGE])]);
    const crowded = await worst(Array.from({ length: AT_ONCE }, () => place(twilioStream(twilio))));

    const stepped = inProcess(referenceAgent(CALIBRATED));
    const speeds: number[] = [];
    for (let round = 0; round < 30; round++) {
      const start = performance.now();
      speeds.push((1000 * recordingOf(await place(stepped)).durationSec) / (performance.now() - start));
    }
    return [
      limitRow('Timing error over a socket', alone, 'ms', 30),
      limitRow('The same, 2 minutes into a call', late, 'ms', 30),
      limitRow(`The same, with ${AT_ONCE} calls at once`, crowded, 'ms', 30),
      limitRow('Timing error in process', errorMs(await place(stepped)), 'ms', 10),
      {
        work: 'Speed in process',
        measured: `${median(speeds).toFixed(0)} × real time`,
        target: '100 × or more',
        met: median(speeds) >= 100,
      },
    ];
  } finally {
    agents.kill();
  }
}
