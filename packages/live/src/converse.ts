import { HotatoError, unlessAborted } from '@hotato/base';
import { haltOnShutdown, onShutdown } from '@hotato/base/shutdown';
import {
  describeIgnored,
  type LineFault,
  type Live,
  type MissedCue,
  type Span,
  type Stall,
  type Thresholds,
  type TraceSpan,
} from '@hotato/core';
import { impairment } from '@hotato/corpus';
import { Caller, type Played, type Sound } from './caller.js';
import { type Clock, type ClockMap, Lateness, realClock, steppedClock } from './clock.js';
import { type Conditions, jitterBuffer } from './conditions.js';
import { findEchoLoop, LOOP_SEC } from './echo-loop.js';
import type { Carried } from './evidence/reports.js';
import { checkHangUp, explainHangUp, measureUnplayed } from './hang-up.js';
import { CallLine } from './line.js';
import { LOOPED } from './misses.js';
import { listExpectations, type Miss, type Move, perform } from './moves.js';
import type { Delivery } from './playback.js';
import type { Consult } from './progress.js';
import { LINE_FRAMES_PER_SEC, Tape, toPcm } from './samples.js';
import type { Connection, Transport } from './transport.js';
import { CLOSING_MS, waitAtMost } from './waiting.js';

export interface CallSettings {
  readonly callId: string;
  /** Whether the agent's own evidence is collected, which may be stamped with the time of day. */
  readonly hasEvidence?: boolean;
  readonly conditions: Conditions;
  readonly seed: number;
  readonly timeoutSec: number;
  readonly expectsGreeting: boolean;
  /** How long the caller waits for a greeting that it expects. */
  readonly greetingWaitSec?: number;
  readonly thresholds: Thresholds;
}

/** All that is known of a call that has ended. It is plain data, so that it can come from another thread. */
export interface CallRecord extends Pick<Live, 'bursts' | 'holds' | 'unheardFromSec'> {
  readonly lengthSec: number;
  readonly sent: Tape['blocks'];
  readonly heard: Tape['blocks'];
  readonly events: readonly TraceSpan[];
  /** What the transport reported of the agent's words and deeds. */
  readonly carried: Carried;
  readonly clockMap: ClockMap;
  readonly runs: readonly Span[];
  readonly deliveries: readonly Delivery[];
  /** It is set only if the agent's audio came in packets. */
  readonly losses?: readonly Span[];
  readonly ignored: Readonly<Record<string, number>>;
  readonly sounds: readonly Sound[];
  readonly lingers: readonly Span[];
  /** The agent's speech, as the caller followed it. */
  readonly turns: readonly Span[];
  /** The level of the agent's loudest speech, or -Infinity if it never spoke. */
  readonly peakDb: number;
  /** Why its audio may never have got through, if the transport knows. */
  readonly silenceCause?: string;
  /** Whether the agent spoke before the caller did. */
  readonly hasGreeted: boolean;
  readonly played: readonly Played[];
  readonly missed: readonly MissedCue[];
  /** Why the first of those was missed, unless a fault of the line ended the call. */
  readonly miss?: Miss;
  readonly fault?: LineFault;
  /** The agent's speech that was still waiting when the caller hung up. It is not set if the agent did. */
  readonly unplayedSec?: number;
  readonly latenessSec: number;
  readonly stalls: readonly Stall[];
}

/** Connects, carries out the moves frame by frame on this thread, and closes the connection whatever happens. */
export async function converse(
  transport: Transport,
  moves: readonly Move[],
  settings: CallSettings,
  consult?: Consult,
): Promise<CallRecord> {
  const controller = new AbortController();
  const { signal } = controller;
  // In real time, for a transport that never settles.
  const timer = setTimeout(() => controller.abort(timedOut(transport, settings)), 1000 * settings.timeoutSec);
  const interrupt = (): void => controller.abort(new HotatoError('call_failed', 'The process is ending.'));
  const stop = (): Promise<void> => {
    interrupt();
    return waitForClosing(call);
  };
  // A stepped call may never let the event loop turn, and a listener would then only keep Ctrl-C from working.
  const release = transport.isStepped ? undefined : onShutdown({ stop, stopNow: interrupt });
  const call = connectAndPace({ transport, signal, consult }, moves, settings);
  try {
    return await call;
  } finally {
    clearTimeout(timer);
    release?.();
    await haltOnShutdown();
  }
}

async function connectAndPace(
  about: Pick<Open, 'transport' | 'signal' | 'consult'>,
  moves: readonly Move[],
  settings: CallSettings,
): Promise<CallRecord> {
  const { transport, signal } = about;
  const clock = transport.isStepped ? steppedClock(settings.hasEvidence) : realClock();
  const line = new CallLine(clock, transport, settings.callId);
  const connecting = Promise.resolve(transport.connect(line, signal));
  const connection = await unlessAborted(connecting, signal).catch(async (error: unknown) => {
    const givingUp = connecting.then((late) => late.close());
    await waitForClosing(givingUp);
    throw error;
  });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    line.hangUp();
    closing ??= new Promise((resolve) => resolve(connection.close()));
    return closing;
  };
  // At once, since a process that is exiting will not come back to it. A failure is met below.
  signal.addEventListener('abort', () => close().catch(() => {}));
  try {
    return await unlessAborted(pace({ ...about, connection, clock, line }, [...moves], settings), signal);
  } finally {
    await close();
  }
}

interface Open {
  readonly transport: Transport;
  readonly connection: Connection;
  readonly clock: Clock;
  readonly line: CallLine;
  readonly signal: AbortSignal;
  readonly consult?: Consult;
}

/** Each frame goes out when its last sample has been spoken, on a deadline counted from the start of the call. */
async function pace(open: Open, movesLeft: Move[], settings: CallSettings): Promise<CallRecord> {
  const { transport, connection, clock, line, signal } = open;
  const { conditions, seed, timeoutSec } = settings;
  const [{ sampleRate }, hasEcho] = [transport, conditions.echo !== undefined];
  const size = sampleRate / LINE_FRAMES_PER_SEC;
  const caller = new Caller(line, { ...settings, sampleRate, hasEcho });
  const [impair, release] = [impairment(conditions, seed, sampleRate), jitterBuffer<Int16Array>(conditions, seed)];
  const [act, sent, silence] = [perform(movesLeft, { ...open, caller }), new Tape(), new Float32Array(size)];
  const lateness = new Lateness();
  const end = (by: 'agent' | 'caller', miss?: Miss, fault?: LineFault): CallRecord => {
    line.note('termination', { by });
    const { events, playback } = line;
    const ignored = Object.fromEntries(line.ignored);
    const why = miss ?? (fault?.kind === 'echo-loop' ? LOOPED : undefined);
    const silenceCause = connection.explainSilence?.();
    const reason = [why?.reason, silenceCause, ...describeIgnored({ ignored })].filter(Boolean).join(' ');
    return {
      ...{ lengthSec: caller.now, sent: sent.blocks, heard: playback.tape.blocks },
      ...{ events, ignored, runs: playback.runs, deliveries: playback.deliveries, losses: playback.losses },
      ...{ bursts: playback.bursts, unheardFromSec: playback.unheardFromSec, holds: connection.listHolds?.() },
      ...{ carried: line.reports.carried, clockMap: clock.map },
      ...{ sounds: caller.sounds, lingers: caller.lingers, turns: caller.ear.turns },
      ...{ peakDb: caller.ear.peakDb, played: caller.played, silenceCause },
      hasGreeted: (caller.ear.turns[0]?.start ?? Infinity) < (caller.sounds[0]?.start ?? Infinity),
      missed: why ? listExpectations(movesLeft).map((expect) => ({ expect, reason, nextStep: why.nextStep })) : [],
      miss: miss && { ...miss, reason },
      fault,
      unplayedSec: by === 'caller' ? measureUnplayed(line, sampleRate) : undefined,
      latenessSec: lateness.worstSec,
      stalls: lateness.stalls,
    };
  };
  clock.start();
  for (; ; caller.frame++) {
    const deadlineSec = (caller.frame + 1) / LINE_FRAMES_PER_SEC;
    if (deadlineSec > timeoutSec) throw timedOut(transport, settings);
    await clock.reach(deadlineSec);
    signal.throwIfAborted();
    if (line.ending instanceof HotatoError) throw line.ending;
    if (line.ending)
      return end('agent', explainHangUp(caller, movesLeft), checkHangUp(caller, line, movesLeft, sampleRate));
    lateness.note(deadlineSec, clock.now);
    line.playback.advance(clock.now);

    let next = act.next();
    while (transport.isStepped && !next.done && next.value && 'then' in next.value) {
      await next.value;
      next = act.next();
    }
    const loopSec = next.done ? LOOP_SEC.atTheEnd : caller.frame % LINE_FRAMES_PER_SEC === 0 && LOOP_SEC.whileItGoesOn;
    const loop = hasEcho && loopSec ? findEchoLoop(caller, line, loopSec) : undefined;
    if (next.done || loop) return end('caller', next.done ? next.value : undefined, loop);
    const sound = ArrayBuffer.isView(next.value) ? next.value : silence;
    const frame = toPcm(impair(caller.isSignalling ? silence : sound, (delaySec) => caller.agentBefore(delaySec)));
    sent.write(caller.isSignalling ? toPcm(sound) : frame, caller.frame * size);
    const { lagSec } = line.playback;
    caller.ear.hear(caller.agentBefore(lagSec), deadlineSec - lagSec);
    for (const due of release(frame)) await connection.send(due);
  }
}

/** Whatever goes wrong as a call closes, there is an earlier error to report. */
const waitForClosing = async (closing: Promise<unknown>): Promise<void> =>
  void (await waitAtMost(closing, CLOSING_MS).catch(() => {}));

const timedOut = ({ name }: Pick<Transport, 'name'>, { timeoutSec }: CallSettings): HotatoError =>
  new HotatoError(
    'call_failed',
    `The call to ${name} was not over after ${timeoutSec} s. Raise "timeout", or check that the agent answers and then falls silent.`,
  );
