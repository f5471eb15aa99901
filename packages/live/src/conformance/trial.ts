import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { counted, HotatoError } from '@hotato/base';
import { resolveThresholds } from '@hotato/core';
import { uptime } from '../clock.js';
import type { CallRecord } from '../converse.js';
import { toCallSettings } from '../line-options.js';
import { type LiveCall, toLiveCall } from '../live-call.js';
import { checkTransport, placeCall } from '../place-call.js';
import { planMoves } from '../script/plan.js';
import type { Step } from '../script/steps.js';
import type { AgentEnd, Peer, StartPeer } from './peer.js';
import type { Behaviour } from './reference-agent.js';
import { prepareWitness, type Witness } from './witness.js';

const TIMEOUT_SEC = 20;
const CLOSING_SEC = 3;
const TRIES = 4;
/** With less than this, the machine cannot be the cause of a miss. */
const BUSY_SEC = 0.015;

export interface PeerScript {
  readonly script: readonly Step[];
  readonly behaviour?: Behaviour;
  readonly greeting?: boolean;
  /** What the agent does besides, once it has answered. */
  onAnswer?(agent: Witness): void;
}

interface PlacedScene {
  readonly call: LiveCall;
  readonly record: CallRecord;
  readonly agent: Witness;
}

/** One call to a peer. */
export interface PeerTrial {
  readonly peer: Peer;
  place(scene: PeerScript): Promise<PlacedScene>;
  /** Places a call that must end early, with a reason. `fault` completes "The call went on after …". */
  placeDoomed(scene: PeerScript, fault: string): Promise<void>;
}

export function demand(condition: boolean, problem: string): asserts condition {
  if (!condition) throw new HotatoError('call_failed', problem);
}

/** A call in real time on a machine that was busy shows nothing, so a miss in one is tried again. */
export async function tryPeer(start: StartPeer, check: (trial: PeerTrial) => Promise<void>): Promise<void> {
  for (let tries = 1; ; tries++) {
    const [delays, records] = [monitorEventLoopDelay({ resolution: 2 }), [] as CallRecord[]];
    delays.enable();
    try {
      return await tryOnce(start, check, records);
    } catch (error) {
      const lateSec = Math.max(delays.max / 1e9, ...records.map(({ latenessSec }) => latenessSec));
      if (tries === TRIES || lateSec < BUSY_SEC || records.every(({ clockMap }) => clockMap.isStepped)) throw error;
    } finally {
      delays.disable();
    }
  }
}

async function tryOnce(
  start: StartPeer,
  check: (trial: PeerTrial) => Promise<void>,
  records: CallRecord[],
): Promise<void> {
  let agent: Witness | undefined;
  let answer: (end: AgentEnd) => Witness;
  const peer = await start((end) => answer(end));

  async function place(given: PeerScript): Promise<PlacedScene> {
    const { transport } = peer;
    const createWitness = prepareWitness(transport, given.behaviour);
    answer = (end) => {
      agent = createWitness(end);
      given.onAnswer?.(agent);
      return agent;
    };
    const settings = toCallSettings({ timeout: TIMEOUT_SEC, greeting: given.greeting }, resolveThresholds());
    const synthesise = (): never => demand(false, 'A conformance check speaks no text.') as never;
    const moves = await planMoves(given.script, { ...settings, sampleRate: transport.sampleRate, synthesise });
    const record = await placeCall(transport, moves, settings);
    records.push(record);
    demand(agent !== undefined, 'The transport connected, but the peer never called "answer". Call it for each call.');
    await waitUntilClosed(peer);
    return { call: toLiveCall(transport, record, { ...settings, stack: 'generic' }), record, agent };
  }

  async function placeDoomed(given: PeerScript, fault: string): Promise<void> {
    const [startSec, before] = [uptime(), records.length];
    const error: unknown = await place(given).catch((thrown: unknown) => thrown);
    demand(
      records.length === before && Math.max(uptime() - startSec, agent?.heardSec ?? 0) < TIMEOUT_SEC - 1,
      `The call went on after ${fault}. Have the transport end it at once, with line.fail() or line.hangUp(), or by rejecting in connect().`,
    );
    demand(
      String(Object(error).message ?? '').trim() !== '',
      `The call ended after ${fault}, but gave no reason. Say what happened, and what to do next.`,
    );
    if (given.onAnswer && !agent) throw error;
    await waitUntilClosed(peer);
  }

  try {
    checkTransport('the peer', peer.transport);
    await check({ peer, place, placeDoomed });
  } finally {
    await peer.close();
  }
}

async function waitUntilClosed(peer: Peer): Promise<void> {
  const limitSec = uptime() + CLOSING_SEC;
  while (peer.countOpen() > 0 && uptime() < limitSec) await setTimeout(10);
  demand(
    peer.countOpen() === 0,
    `The peer still had ${counted(peer.countOpen(), 'call')} open ${CLOSING_SEC} s after the end. Have close() end the call, however it went.`,
  );
}
