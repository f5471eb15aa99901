import { checkValue, HotatoError, type OptionRule, seconds } from '@hotato/base';
import type { Thresholds } from '@hotato/core';
import { type Act, Caller } from './caller.js';
import { type Clock, realClock, steppedClock } from './clock.js';
import { type Conditions, impairment, jitterBuffer } from './conditions.js';
import { CallLine } from './line.js';
import { FRAMES_PER_SEC, SAMPLE_RATE, Tape, toPcm } from './samples.js';
import type { Connection, Transport } from './transport.js';

export interface CallSettings {
  readonly conditions: Conditions;
  readonly seed: number;
  readonly timeoutSec: number;
  readonly thresholds: Thresholds;
}

/** A call that has ended. */
export interface Placed<Outcome = unknown> {
  readonly caller: Caller;
  readonly line: CallLine;
  readonly sent: Tape;
  readonly latenessSec: number;
  /** What the plan returned, unless the agent hung up first. */
  readonly outcome: Outcome | undefined;
}

export type Plan<Outcome> = (caller: Caller, connection: Connection) => Act<Outcome>;

const TRANSPORT: OptionRule = {
  accepts: (value) => typeof (value as Transport | undefined)?.connect === 'function',
  wanted: 'a transport, such as twilioStream(url)',
};

export function checkTransport(owner: string, transport: Transport): void {
  checkValue(`The transport of ${owner}`, transport, TRANSPORT);
  checkValue("The transport's sampleRate", transport.sampleRate, SAMPLE_RATE);
}

/** Connects, carries out `plan` frame by frame, and closes the connection whatever happens. */
export async function placeCall<Outcome>(
  transport: Transport,
  plan: Plan<Outcome>,
  settings: CallSettings,
): Promise<Placed<Outcome>> {
  const clock = transport.isStepped ? steppedClock() : realClock();
  const line = new CallLine(clock, transport.sampleRate);
  // In real time, for a transport that never settles.
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(timedOut(transport, settings)), 1000 * settings.timeoutSec);
  const { signal } = controller;
  const inTime = <T>(work: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      work.then(resolve, reject);
    });
  try {
    const connecting = Promise.resolve(transport.connect(line, signal));
    const connection = await inTime(connecting).catch((error: unknown) => {
      connecting.then((late) => late.close()).catch(() => {});
      throw error;
    });
    try {
      return await inTime(converse({ transport, connection, clock, line, signal }, plan, settings));
    } finally {
      line.hangUp();
      await connection.close();
    }
  } finally {
    clearTimeout(timer);
  }
}

interface Open {
  readonly transport: Transport;
  readonly connection: Connection;
  readonly clock: Clock;
  readonly line: CallLine;
  readonly signal: AbortSignal;
}

/** Each frame goes out when its last sample has been spoken, on a deadline counted from the start of the call. */
async function converse<Outcome>(
  { transport, connection, clock, line, signal }: Open,
  plan: Plan<Outcome>,
  settings: CallSettings,
): Promise<Placed<Outcome>> {
  const { conditions, seed, thresholds, timeoutSec } = settings;
  const size = transport.sampleRate / FRAMES_PER_SEC;
  const caller = new Caller(line, transport.sampleRate, thresholds);
  const [impair, release] = [impairment(conditions, seed), jitterBuffer<Int16Array>(conditions, seed)];
  const [act, sent, silence] = [plan(caller, connection), new Tape(), new Float32Array(size)];
  let latenessSec = 0;
  clock.start();
  for (; ; caller.frame++) {
    const deadlineSec = (caller.frame + 1) / FRAMES_PER_SEC;
    if (deadlineSec > timeoutSec) throw timedOut(transport, settings);
    await clock.reach(deadlineSec);
    signal.throwIfAborted();
    if (line.ending instanceof HotatoError) throw line.ending;
    if (line.ending && !caller.isDone) throw hungUp(caller.now);
    if (line.ending) {
      line.note('termination', { by: 'agent' });
      return { caller, line, sent, latenessSec, outcome: undefined };
    }
    latenessSec = Math.max(latenessSec, clock.now - deadlineSec);
    line.playback.advance(clock.now);

    const next = act.next();
    if (next.done) {
      line.note('termination', { by: 'caller' });
      return { caller, line, sent, latenessSec, outcome: next.value };
    }
    const frame = toPcm(impair(next.value ?? silence, (delaySec) => caller.agentBefore(delaySec)));
    sent.write(frame, caller.frame * size);
    caller.ear.hear(caller.agentBefore(0), deadlineSec);
    for (const due of release(frame)) await connection.send(due);
  }
}

const timedOut = ({ name }: Transport, { timeoutSec }: CallSettings): HotatoError =>
  new HotatoError(
    'call_failed',
    `The call to ${name} was not over after ${timeoutSec} s. Raise "timeout", or check that the agent answers and then falls silent.`,
  );

const hungUp = (atSec: number): HotatoError =>
  new HotatoError('call_failed', `The agent hung up at ${seconds(atSec)}, before the script was over. Check its log.`);
